// Presenting: the whole screen, large type, and only the chosen panels.
import { find, make } from "../dom.js";

const page = document.documentElement;
const href = new URL("../../css/present.css", import.meta.url).href;
await new Promise((onload) =>
  document.head.append(make("link", { rel: "stylesheet", href, onload })),
);

/** @param {boolean} on */
function show(on) {
  page.classList.toggle("present", on);
  find(document, ".presenting", HTMLElement).hidden = !on;
  dispatchEvent(new Event("restyled"));
}

export function toggle() {
  const on = !page.classList.contains("present");
  show(on);
  // Browsers grant the whole screen only to a click or a key, and some phones never.
  if (on && navigator.userActivation.isActive) page.requestFullscreen?.().catch(() => {});
  if (!on && document.fullscreenElement) document.exitFullscreen();
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || show(false));
