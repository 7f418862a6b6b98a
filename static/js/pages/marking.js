// Marking one answer: its replay, the rubric's arithmetic, and the keys.
import { button, clamp, find } from "../dom.js";
import { addShortcuts, isTyping } from "../keys.js";
import { Loader } from "../player/loader.js";
import { Player } from "../player/player.js";

const form = find(document, "#mark", HTMLFormElement);
const points = find(form, "[name=points]", HTMLInputElement);
const lines = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-cost]")]);

const DOUBLE_PRESS = 250; // milliseconds
const [most, start] = [Number(points.max), Number(points.dataset.start)];
let isTyped = Boolean(points.value);
let owed = 0; // what the ticked lines would take below zero

/** @param {number | string} value */
function setPoints(value) {
  points.value = String(value);
  points.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A tick comes off the points as they stand, and unticking puts it back. @param {HTMLInputElement} line */
function count(line) {
  const change = Number(line.dataset.cost) * (line.checked ? -1 : 1);
  const exact = (points.value ? Number(points.value) : start) - owed + change;
  const value = clamp(Math.round(100 * exact) / 100, 0, most);
  owed = Math.max(0, -exact);
  // An empty box leaves the grade alone, so that an automatic one stays automatic.
  const isNeeded = "needed" in points.dataset && lines.some(({ checked }) => checked);
  setPoints(Math.abs(value - start) < 0.005 && !isTyped && !isNeeded ? "" : value);
}

function save() {
  sessionStorage.setItem("marked", String(Date.now()));
  button(form, "save").click();
}

function giveFullMarks() {
  for (const line of lines) if (line.checked && Number(line.dataset.cost)) line.click();
  setPoints(most);
  save();
}

points.addEventListener("input", ({ isTrusted }) => {
  if (isTrusted) [isTyped, owed] = [Boolean(points.value), 0];
});
for (const line of lines) line.addEventListener("change", () => count(line));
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
    // A key that is held down or bounces must not mark the answers that follow, unread.
    const isEcho =
      event.repeat || Date.now() - Number(sessionStorage.getItem("marked")) < DOUBLE_PRESS;
    if (isEcho && !isInField && (line || /^(f|s|Enter)$/i.test(event.key))) event.preventDefault();
    else if (event.key === "Escape" && isInField) /** @type {HTMLElement} */ (event.target).blur();
    else if (event.key === "Enter" && isModified) save();
    else if (line && !isInField && !isModified) {
      if (!(event.shiftKey && line.checked)) line.click();
      if (event.shiftKey) save();
    }
  },
  true,
);

// On a phone the form is below the replay, where a refusal would pass unseen.
form.querySelector("[role=alert]")?.scrollIntoView();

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
