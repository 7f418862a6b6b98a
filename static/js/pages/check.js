// Check my work: choosing the answer's lines, and keeping the form through a reload.
import { fieldsOf, find } from "../dom.js";
import { Hints, TYPED } from "../hints.js";

const KEY = "check";

const form = find(document, "#check", HTMLFormElement);
const answer = find(form, "[name=answer]", HTMLTextAreaElement);
const selection = find(form, "[data-part=selection]", HTMLButtonElement);
const details = find(form, "details", HTMLDetailsElement);
const [hints, verdict] = [new Hints(form), find(document, "#verdict", HTMLElement)];

verdict.addEventListener("click", (event) => hints.takes(event) && form.requestSubmit());
form.addEventListener("htmx:after:swap", () => {
  if (verdict.querySelector("[data-part=question]")) details.open = true;
});

/** @param {number} at */
const lineAt = (at) => answer.value.slice(0, at).split("\n").length;

function offerSelection() {
  const { selectionStart: begin, selectionEnd: end } = answer;
  selection.hidden = begin === end || end - begin === answer.value.length;
  if (!selection.hidden) selection.value = `${lineAt(begin)}-${lineAt(end - 1)}`;
}

for (const name of ["select", "input", "keyup", "pointerup"]) {
  answer.addEventListener(name, offerSelection);
}

// Changing language reloads. This tab alone keeps the text, and never sends it by itself.
addEventListener("pagehide", () => {
  const wasChecked = Boolean(verdict.querySelector("section")) && !hints.file.value; // a file cannot be kept
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ wasChecked, fields: [...fieldsOf(form)] }));
  } catch {
    sessionStorage.removeItem(KEY); // it is too long to keep, and older text would mislead
  }
});

function restore() {
  /** @type {{wasChecked: boolean, fields: [string, string][]} | null} */
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  for (const [name, value] of kept?.fields ?? []) {
    const field = form.querySelector(`[name="${name}"]:not([type=file])`);
    if (field && "value" in field) field.value = value;
  }
  details.open = TYPED.some((name) => hints.field(name).value);
  if (!kept?.wasChecked) return;
  const outputs = kept.fields.filter(([name]) => name === "test_answer");
  const refill = () =>
    verdict.querySelectorAll("textarea").forEach((field, at) => {
      field.value = outputs[at]?.[1] ?? "";
    });
  form.addEventListener("htmx:after:swap", refill, { once: true });
  form.requestSubmit();
}

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
// A page that a form opened would otherwise send that form again on a reload.
history.replaceState(null, "", form.action);
if (arrival?.type !== "navigate") addEventListener("load", restore);
