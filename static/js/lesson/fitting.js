// Beside the maze, a scene's words have a column of fixed height. A lecture should not have to scroll it.

const SMALLEST = 13; // pixels

/** @param {HTMLElement} root */
export function fitWords(root) {
  const boxes = [...root.querySelectorAll(".story, .ask")];
  const overflows = () => boxes.some((box) => box.scrollHeight > box.clientHeight + 1);
  const size = () => parseFloat(getComputedStyle(boxes[0]).fontSize);
  // On a phone, a question that is further down shows at the foot of the screen, but for this much.
  const rest = root.querySelector(".ask .answering")?.getBoundingClientRect().top;
  const hidden = rest ? boxes[1].getBoundingClientRect().bottom - rest : 0;
  root.style.setProperty("--below", `${hidden}px`);
  root.style.removeProperty("--fitted");
  for (let share = 0.95; share > 0.5 && overflows() && size() > SMALLEST; share -= 0.05) {
    root.style.setProperty("--fitted", `${share}`);
  }
}
