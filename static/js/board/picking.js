// Choosing a cell on a board that cannot be drawn on.
import { addCursor, isPress } from "./cursor.js";

/** @param {import("./board.js").Board} board @param {(cell: number) => void} onPick */
export function pickCells(board, onPick) {
  board.canvas.addEventListener("mousedown", (event) => event.preventDefault());
  board.canvas.addEventListener("click", (event) => {
    const cell = board.cellUnder(event);
    if (cell >= 0) onPick(cell);
  });
  addCursor(board, (event, cell) => {
    if (isPress(event)) onPick(cell);
    return isPress(event);
  });
}

/** On a large maze, close in on a cell so that its neighbours can be hit, or read.
 * @param {import("./board.js").Board} board @param {number} cell @param {number} [pixels] for a cell */
export function closeIn({ view }, cell, pixels = 22) {
  if (view.fittedScale >= pixels / 1.5 || cell < 0) return;
  view.zoom(pixels / view.scale);
  const [x, y] = [cell % view.cols, Math.floor(cell / view.cols)].map(
    (n) => (n + 0.5) * view.scale,
  );
  view.pan(view.width / 2 - x - view.x, view.height / 2 - y - view.y);
}
