// The presenter's second window. It follows the lesson's page, and passes the clicker on to it.
import { closest, find, part } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { openChannel } from "../lesson/notes-link.js";

const channel = openChannel(location.hash.slice(1));
const root = find(document, "#notes", HTMLElement);

channel.addEventListener("message", ({ data }) => {
  /** @type {import("../lesson/notes-link.js").Place} */
  const { at, position, votes } = data;
  root.classList.add("following");
  root.querySelectorAll("[data-at]").forEach((section, place) => {
    section.classList.toggle("now", place === at);
    section.classList.toggle("next", place === at + 1);
  });
  part(root, "position").textContent = position;
  part(root, "votes").textContent = votes;
});

const [advance, retreat] = ["advance", "retreat"].map((word) => () => channel.postMessage(word));
addShortcuts({ PageDown: advance, ArrowRight: advance, PageUp: retreat, ArrowLeft: retreat });
root.addEventListener("click", (event) => {
  const word = closest(event, "[data-send]")?.dataset.send;
  if (word) channel.postMessage(word);
});
channel.postMessage("hello");
