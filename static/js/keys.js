// Every page's shortcuts, and the one rule for when a key belongs to a control instead.
import { closest } from "./dom.js";

const TEXT = "textarea, input:not([type=range], [type=radio], [type=checkbox], [type=number])";
const CONTROL = "button, summary, select, input, label";

/** @type {Record<string, () => void>} */
const shortcuts = {};
/** Controls that have the focus only because they were clicked. They leave the keys to the page. */
const clicked = new WeakSet();
let lastKey = "";

/** @param {Record<string, () => void>} keys named like "p", "Shift+ArrowLeft" or "Ctrl+z" */
export const addShortcuts = (keys) => Object.assign(shortcuts, keys);

/** @param {Event} event */
export const isTyping = (event) => Boolean(closest(event, TEXT));

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const held = { "Ctrl+": ctrlKey || metaKey, "Alt+": altKey, "Shift+": shiftKey };
  const isCharacter = key.length === 1;
  if (isCharacter && !held["Ctrl+"]) held["Shift+"] = false; // Shift made the character
  const prefixes = Object.entries(held).flatMap(([name, isDown]) => (isDown ? name : []));
  return prefixes.join("") + (isCharacter ? key.toLowerCase() : key);
}

/** @param {KeyboardEvent} event @param {string} name */
function isForControl(event, name) {
  if (isTyping(event) || document.querySelector("dialog[open]")) return true;
  if (closest(event, "[type=number]")) return !/^( |Page|Ctrl)/.test(name);
  if (clicked.has(event.target ?? document) || /^(Ctrl|Escape)/.test(name)) return false;
  if (closest(event, "select")) return true;
  if (closest(event, "[type=radio]") && name.startsWith("Arrow")) return true;
  if (closest(event, '[type=range]:not([data-part="scrub"])') && name.length > 1) return true;
  if (name === "Enter") return Boolean(closest(event, "a, button, summary"));
  return name === " " && Boolean(closest(event, "button, summary, [type=checkbox], .ask input"));
}

document.addEventListener("keydown", (event) => {
  lastKey = event.key ?? ""; // autofill sends events with no key
  const name = lastKey && nameOf(event);
  if (!shortcuts[name] || event.defaultPrevented || isForControl(event, name)) return;
  event.preventDefault();
  const control = closest(event, CONTROL);
  if (control && clicked.has(control)) control.blur(); // or Space would press it on release
  shortcuts[name]();
});

document.addEventListener("pointerdown", (event) => {
  const control = closest(event, CONTROL);
  lastKey = "";
  if (control) clicked.add((control instanceof HTMLLabelElement && control.control) || control);
});

document.addEventListener("focusin", (event) => {
  if (/^(Tab|Arrow)/.test(lastKey)) clicked.delete(event.target ?? document);
});

// A number that was stepped with the mouse, or typed and entered, is finished with.
document.addEventListener("change", (event) => {
  const field = closest(event, "[type=number]");
  if (field && clicked.has(field) && ["", "Enter"].includes(lastKey)) field.blur();
});
