// The second half of a double click does nothing, on this page or on the one that the first half opened.
import { closest } from "../dom.js";

const GAP = 600; // milliseconds

/** The last press of a button on the page before. @type {number[]} */
const [time, x, y] = JSON.parse(sessionStorage.getItem("pressed") ?? "[]");

// Nobody types between the two halves.
let hasTyped = false;
document.addEventListener("input", () => {
  hasTyped = true;
});

document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || !closest(event, "form[method=post] button")) return;
    if (!hasTyped && Date.now() - time < GAP && Math.hypot(event.x - x, event.y - y) < 8) {
      event.preventDefault();
      event.stopPropagation();
    }
    sessionStorage.setItem("pressed", JSON.stringify([Date.now(), event.x, event.y]));
  },
  true,
);
