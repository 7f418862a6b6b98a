// Marking one answer: its replay, the rubric's arithmetic, and the keys.
import { button, find } from "../dom.js";
import { addShortcuts, isTyping } from "../keys.js";
import { Loader } from "../player/loader.js";
import { Player } from "../player/player.js";

const form = find(document, "#mark", HTMLFormElement);
const points = find(form, "[name=points]", HTMLInputElement);
const lines = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-cost]")]);

/** @param {number} value */
function setPoints(value) {
  points.value = String(value);
  points.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The ticked lines come off what the attempt earned. One that costs nothing moves no grade.
 * @param {HTMLInputElement} changed */
function addUp(changed) {
  const isWanting = "needed" in points.dataset && !points.value;
  if (!Number(changed.dataset.cost) && !isWanting) return;
  const off = lines.reduce((sum, line) => sum + (line.checked ? Number(line.dataset.cost) : 0), 0);
  const earned = Number(points.dataset.earned);
  setPoints(off ? Math.max(0, Math.round(100 * (earned - off)) / 100) : earned);
}

const save = () => button(form, "save").click();

function giveFullMarks() {
  for (const line of lines) if (line.checked && Number(line.dataset.cost)) line.click();
  setPoints(Number(points.max));
  save();
}

for (const line of lines) line.addEventListener("change", () => addUp(line));
button(form, "full").addEventListener("click", giveFullMarks);
addShortcuts({
  f: giveFullMarks,
  p: () => points.select(),
  c: () => form.comment.focus(),
  s: () => form.skip?.click(),
  Enter: save,
});

document.addEventListener(
  "keydown",
  (event) => {
    const isInField =
      isTyping(event) ||
      (event.target instanceof HTMLInputElement && event.target.type === "number");
    // By its place on the keyboard, since Shift makes another character of a digit.
    const line = lines[Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1]) - 1];
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    // A key that is held down must not mark the answers that follow, unread.
    if (event.repeat && !isInField && (line || /^(f|s|Enter)$/i.test(event.key)))
      event.preventDefault();
    else if (event.key === "Escape" && isInField) /** @type {HTMLElement} */ (event.target).blur();
    else if (event.key === "Enter" && isModified) save();
    else if (line && !isInField && !isModified) {
      if (!(event.shiftKey && line.checked)) line.click();
      if (event.shiftKey) save();
    }
  },
  true,
);

/** @param {string} link */
async function replay(link) {
  const player = new Player();
  const run = await new Loader().load(player.open(new URLSearchParams(link)), (cause) =>
    player.refuse(cause),
  );
  if (run) player.load([run]);
}

const { link } = find(document, "#marked", HTMLElement).dataset;
if (link) replay(link);
else find(document, ".player", HTMLElement).ariaBusy = "false";
