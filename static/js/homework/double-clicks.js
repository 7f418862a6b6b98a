// The second half of a double click does nothing, on this page or on the one that the first half opened.
import { closest } from "../dom.js";

// In milliseconds.
const GAP = 600;
const BUSY = 2000; // a form may also give a download, and stay

/** The last press of a button on the page before. @type {number[]} */
const [time, x, y] = JSON.parse(sessionStorage.getItem("pressed") ?? "[]");

document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || !closest(event, "form[method=post] button")) return;
    if (Date.now() - time < GAP && Math.hypot(event.x - x, event.y - y) < 8) {
      event.preventDefault();
      event.stopPropagation();
    }
    sessionStorage.setItem("pressed", JSON.stringify([Date.now(), event.x, event.y]));
  },
  true,
);

// The server acts on a form once, but a second request would lose the reply to the first.
document.addEventListener("submit", (event) => {
  const form = closest(event, "form[method=post]");
  if (!form || event.defaultPrevented) return;
  const button = event.submitter ?? form;
  if (button.ariaBusy === "true") return event.preventDefault();
  button.ariaBusy = "true";
  setTimeout(() => button.removeAttribute("aria-busy"), BUSY);
});
