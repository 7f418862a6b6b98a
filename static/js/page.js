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

// A menu closes on a choice from its list, on a click elsewhere, and on Escape.
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, (event) => {
    if (event instanceof KeyboardEvent && event.key !== "Escape") return;
    const isChoice =
      closest(event, ".list :is(a, button, label)") && /** @type {UIEvent} */ (event).detail;
    const kept = type === "click" && !isChoice ? closest(event, ".menu") : null;
    for (const menu of document.querySelectorAll(".menu[open]"))
      menu.toggleAttribute("open", menu === kept);
  });
}

document.querySelector("#language")?.addEventListener("change", (event) => {
  const { value } = /** @type {HTMLSelectElement} */ (event.target);
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing over plain HTTP
  document.cookie = `language=${value}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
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
