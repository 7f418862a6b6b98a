import "./site.js";
import { closest, find } from "../dom.js";
import { setUpImport } from "../editor/importer.js";
import { addShortcuts } from "../keys.js";
import { setUpExport, setUpGenerate } from "../lab/dialogs.js";
import { Lab } from "../lab/lab.js";
import { setUpRunTo } from "../lab/run-to.js";
import { setUpShare } from "../player/share.js";

export const lab = new Lab();

setUpImport((maze) => lab.import(maze));
setUpGenerate(lab);
setUpExport(lab);
setUpShare(lab.player);
setUpRunTo(lab);
addShortcuts({ "?": () => find(document, '[data-open="keys"]', HTMLElement).click() });
// On a narrow screen the tree is below the fold.
document.addEventListener("change", (event) => {
  if (!closest(event, '[data-view="tree"]:checked')) return;
  find(document, ".tree", HTMLElement).scrollIntoView({ block: "nearest" });
});
addEventListener("pageshow", () => {
  const href = sessionStorage.getItem("open poll");
  Object.assign(find(document, "#open-poll", HTMLElement), { href, hidden: !href });
});
addEventListener("popstate", () => lab.openAddress());
lab.openAddress();
