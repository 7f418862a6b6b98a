// What every page behind a sign-in does.
import "../homework/double-clicks.js";
import "../homework/keeping.js";
import "../homework/signing-out.js";
import { find } from "../dom.js";

document.addEventListener("change", (event) => {
  const box = event.target;
  if (!(box instanceof HTMLInputElement || box instanceof HTMLSelectElement)) return;
  if (box.type !== "search" && box.form?.matches("[data-auto]")) box.form.requestSubmit();
  if (!(box instanceof HTMLInputElement) || !box.dataset.ticks) return;
  for (const other of box.closest("table")?.querySelectorAll("input") ?? []) {
    other.checked = box.checked;
  }
});

for (const table of document.querySelectorAll("table:has([data-ticks])")) {
  find(table, "[data-ticks]", HTMLInputElement).checked = !table.querySelector(
    "tbody input:not(:checked)",
  );
}

// A job that finishes while its page is open goes on to its result.
document.addEventListener("htmx:after:swap", () => {
  const result = document.querySelector("a[data-result]");
  if (result instanceof HTMLAnchorElement) location.replace(result.href);
});
