// Dialogs, menus and the enlarged QR code: what opens over a page, and what closes it.
import { closest, find } from "../dom.js";

document.addEventListener("click", (event) => {
  const opener = closest(event, "[data-open]");
  if (opener) {
    const dialog = find(document, `#${opener.dataset.open}`, HTMLDialogElement);
    dialog.showModal();
    dialog.dispatchEvent(new Event("opened"));
  }
  closest(event, '[data-do="enlarge"]')?.classList.toggle("enlarged");
  closest(event, '[data-do="close"]')?.closest("dialog")?.close();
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
