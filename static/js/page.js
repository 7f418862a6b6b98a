// What every page does: dialogs, copy buttons, and word of a request that failed.
import { closest, find, make, toast } from "./dom.js";

document.addEventListener("click", (event) => {
  const opener = closest(event, "[data-open]");
  if (opener) {
    const dialog = find(document, `#${opener.dataset.open}`, HTMLDialogElement);
    dialog.showModal();
    dialog.dispatchEvent(new Event("opened"));
  }
  const question = closest(event, "[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (closest(event, '[data-do="print"]')) print();
  closest(event, '[data-do="enlarge"]')?.classList.toggle("enlarged");
  closest(event, '[data-do="close"]')?.closest("dialog")?.close();
  const copier = closest(event, "[data-copy]");
  if (copier) copy(copier);
});

const zones = document.querySelector("[data-guess-zone]");
if (zones instanceof HTMLSelectElement) {
  zones.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  zones.value ||= "UTC";
}

document.addEventListener("htmx:error", (event) => {
  const { error } = /** @type {CustomEvent} */ (event).detail;
  const offline = find(document, "#toast", HTMLElement).dataset.offline ?? "";
  if (error?.name !== "AbortError") toast(offline);
});

document.addEventListener("htmx:before:response", () => toast(""));

/** The clipboard API is missing over plain HTTP, as on a classroom network. @param {HTMLElement} source */
function copy(source) {
  const field = make("textarea", { value: source.dataset.copy || location.href });
  source.after(field);
  field.select();
  document.execCommand("copy");
  field.remove();
  source.focus();
  source.dataset.label ??= source.textContent;
  source.textContent = source.dataset.copied ?? "";
  setTimeout(() => {
    source.textContent = source.dataset.label ?? "";
  }, 1500);
}
