// What every page does: dialogs, copy buttons, and word of a request that failed.
import "htmx.org";
import { clearToast, closest, find, make, toast } from "../dom.js";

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

/** @param {Element | null} [kept] */
function closeMenus(kept) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    menu.toggleAttribute("open", menu === kept);
  }
}

// A menu closes on a choice from its list, and on a click elsewhere.
document.addEventListener("click", (event) => {
  // The arrow keys click too, as they move along radio buttons, but they have no `detail`.
  const isChoice =
    closest(event, ".list :is(a, button)") || (closest(event, ".list label") && event.detail);
  closeMenus(isChoice ? null : closest(event, ".menu"));
});

// The second half of a double click must not draw on a maze that the first half uncovered.
/** @type {PointerEvent | undefined} */
let lastPress;
let isStray = false;
document.addEventListener(
  "pointerdown",
  (event) => {
    const first = lastPress ?? event;
    const isNear = Math.hypot(first.x - event.x, first.y - event.y) < 8;
    const isSoon = event.timeStamp - first.timeStamp < 500;
    isStray =
      isNear && isSoon && first.target !== event.target && Boolean(closest(event, "canvas"));
    lastPress = event;
  },
  true,
);
for (const type of ["pointerdown", "click"]) {
  document.addEventListener(
    type,
    (event) => isStray && closest(event, "canvas") && event.stopPropagation(),
    true,
  );
}

// Escape closes the uppermost thing, and no more.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  const [enlarged, menu] = [".enlarged", ".menu[open]"].map((open) => document.querySelector(open));
  if (enlarged || menu) event.preventDefault();
  if (menu?.contains(document.activeElement)) menu.querySelector("summary")?.focus();
  enlarged?.classList.remove("enlarged");
  closeMenus();
});

// A message outlasts the dialog that it was shown in.
const notice = find(document, "#toast", HTMLElement);
document.addEventListener("close", () => document.body.append(notice), true);

document.querySelector("#language")?.addEventListener("change", (event) => {
  const { value } = /** @type {HTMLSelectElement} */ (event.target);
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing over plain HTTP
  document.cookie = `language=${value}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
});

// The menu's link to the lab goes back to what this tab last had there. The logo starts afresh.
const toLab = document.querySelector('.site nav a[href="/"]');
const noteLab = () =>
  document.querySelector(".lab:not([hidden])") && sessionStorage.setItem("lab", location.href);
addEventListener("pagehide", noteLab);
toLab?.addEventListener("click", () => {
  noteLab();
  toLab.setAttribute("href", sessionStorage.getItem("lab") ?? "/");
});

const zones = document.querySelector("[data-guess-zone]");
if (zones instanceof HTMLSelectElement) {
  zones.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  zones.value ||= "UTC";
}

const offline = notice.dataset.offline ?? "";

document.addEventListener("htmx:error", (event) => {
  const { error } = /** @type {CustomEvent} */ (event).detail;
  if (error?.name !== "AbortError" && !closest(event, "[data-tells-failure]")) toast(offline);
});

document.addEventListener("htmx:before:response", () => clearToast(offline));

/** The clipboard API is missing over plain HTTP, as on a classroom network. @param {HTMLElement | SVGElement} source */
function copy(source) {
  const shown = source.closest(".copyable")?.querySelector("input");
  const field = make("textarea", {
    className: "unseen",
    value: shown?.value ?? source.dataset.copy,
  });
  source.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (!isCopied) return shown?.select();
  source.focus();
  source.dataset.label ??= source.textContent;
  source.textContent = source.dataset.copied ?? "";
  setTimeout(() => {
    source.textContent = source.dataset.label ?? "";
  }, 1500);
}
