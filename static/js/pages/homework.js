// What every page behind a sign-in does.
import "../homework/keeping.js";
import "../homework/signing-out.js";
import { closest } from "../dom.js";

const DOUBLE_CLICK = 2000; // milliseconds. A form may also give a download, and stay.

// The server acts on a form once, but a second request would lose the reply to the first.
document.addEventListener("submit", (event) => {
  const form = closest(event, "form[method=post]");
  if (!form || event.defaultPrevented) return;
  const button = event.submitter ?? form;
  if (button.ariaBusy === "true") return event.preventDefault();
  button.ariaBusy = "true";
  setTimeout(() => button.removeAttribute("aria-busy"), DOUBLE_CLICK);
});

document.addEventListener("change", (event) => {
  const box = event.target;
  if (!(box instanceof HTMLInputElement || box instanceof HTMLSelectElement)) return;
  if (box.type !== "search" && box.form?.matches("[data-auto]")) box.form.requestSubmit();
  if (!(box instanceof HTMLInputElement) || !box.dataset.ticks) return;
  for (const other of box.closest("table")?.querySelectorAll("input") ?? []) {
    other.checked = box.checked;
  }
});
