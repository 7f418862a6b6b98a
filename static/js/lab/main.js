import { closest, find } from "../dom.js";
import { setUpImport } from "../editor/importer.js";
import { setUpDialogs } from "./dialogs.js";
import { setUpExtras } from "./extras.js";
import { Lab } from "./lab.js";

const root = find(document, "#lab", HTMLElement);
export const lab = new Lab(root);

setUpImport((source) => lab.open(new URLSearchParams(source)));
setUpDialogs(lab);
setUpExtras(lab);
addEventListener("popstate", () => lab.openAddress());
document.addEventListener(
  "click",
  (event) => closest(event, "[data-copy]") && lab.saveAddress(),
  true,
);

// A control that was used with the pointer gives the keys back to the player.
let byPointer = false;
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => {
    byPointer = type === "pointerdown";
  });
}
for (const [type, controls] of Object.entries({
  change: "select, [type=radio], [type=checkbox]",
  click: "button",
})) {
  document.addEventListener(type, (event) => {
    if (byPointer && !closest(event, "dialog")) closest(event, controls)?.blur();
  });
}

lab.openAddress();
