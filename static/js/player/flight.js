// An entry travelling between its cell and the container.

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {HTMLElement} entry as it stands in the container
 * @param {[number, number]} cell the centre of its cell on the screen
 * @param {boolean} arriving
 * @param {number} duration in milliseconds
 */
export function fly(entry, [x, y], arriving, duration) {
  if (stillness.matches) return;
  const { left, top, width, height } = entry.getBoundingClientRect();
  const ghost = /** @type {HTMLElement} */ (entry.cloneNode(true));
  ghost.classList.add("flying");
  ghost.inert = true;
  for (const [name, pixels] of Object.entries({ left, top, width, height })) {
    ghost.style.setProperty(name, `${pixels}px`);
  }
  entry.closest(".container")?.append(ghost);
  const translate = `${x - left - width / 2}px ${y - top - height / 2}px`;
  const direction = arriving ? "normal" : "reverse";
  const frames = [{ translate, scale: 0.4, opacity: 0.5 }, {}];
  ghost.animate(frames, { duration, direction, easing: "ease-in-out" }).onfinish = () =>
    ghost.remove();
  if (arriving) entry.animate({ opacity: [0.15, 0.15] }, duration);
}

/** The rest of a queue moving up by one. @param {HTMLElement} list @param {number} duration */
export function shuffleUp(list, duration) {
  if (stillness.matches) return;
  for (const item of list.children) {
    item.animate({ translate: ["100% 0", "0 0"] }, { duration, easing: "ease-in-out" });
  }
}
