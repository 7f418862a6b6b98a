// The lab's other views. The code for each arrives when it is first used.
import { readAddress } from "../address.js";
import { closest, find, isTyping } from "../dom.js";

/** @type {Record<string, string>} */
const KEYS = {
  "?": '[data-open="keys"]',
  p: '[data-do="present"]',
  b: '[data-run-to="backtrack"]',
  n: '[data-run-to="path"]',
  c: '[data-run-to="cell"]',
};

/** @param {import("./lab.js").Lab} lab */
export function setUpExtras(lab) {
  const present = async () => (await import("./present.js")).toggle();
  let hasTree = false;

  document.addEventListener("click", async (event) => {
    const link = closest(event, "[data-onward]");
    const target = closest(event, "[data-run-to]")?.dataset.runTo;
    if (link) link.setAttribute("href", `${link.dataset.onward}#${lab.query}`);
    find(document, "#to-check input", HTMLInputElement).value = lab.link;
    if (target) (await import("./run-to.js")).runTo(lab, target);
    if (closest(event, KEYS.p)) present();
  });
  document.addEventListener("change", (event) => {
    const box = closest(event, "[data-show]");
    if (!(box instanceof HTMLInputElement)) return;
    if (box.dataset.show === "distances") return lab.stage.board.update({ distances: box.checked });
    find(lab.root, ".tree", HTMLElement).hidden = !box.checked;
    find(lab.root, ".listing", HTMLElement).hidden = box.checked;
    if (!hasTree) import("./tree.js").then(({ Tree }) => new Tree(lab));
    hasTree = true;
  });
  document.addEventListener("keydown", (event) => {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (KEYS[event.key]) find(document, KEYS[event.key], HTMLElement).click();
  });
  if (readAddress().has("present")) present();
}
