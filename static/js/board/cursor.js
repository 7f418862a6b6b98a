// A cursor that the arrow keys move over a focused board, and that screen readers hear.
import { part } from "../dom.js";
import { neighbour, place } from "../maze.js";
import { showCell } from "../notation.js";
import { say } from "../say.js";

/** @type {Record<string, number>} */
const WAYS = { ArrowUp: 0, ArrowRight: 2, ArrowDown: 4, ArrowLeft: 6 };

/**
 * @param {import("./board.js").Board} board
 * @param {(event: KeyboardEvent, cell: number, from: number) => boolean} onKey says whether it used the key
 */
export function addCursor(board, onKey) {
  let cursor = -1;
  board.canvas.addEventListener("renewed", () => {
    cursor = -1;
  });

  function announce() {
    const { maze } = board.scene;
    if (cursor < 0 || cursor >= maze.cells.length) cursor = maze.start;
    const ground = ["wall", "open"][maze.cells[cursor]] ?? "cost";
    const kind = cursor === maze.start ? "start" : cursor === maze.exit ? "exit" : ground;
    const label = part(board.canvas.parentElement ?? document, "cursor");
    label.textContent = say(`cell.${kind}`, {
      cell: showCell(board.scene, cursor),
      cost: maze.cells[cursor],
    });
    board.view.reveal(...place(maze, cursor));
    board.update({ pointed: cursor });
  }

  board.canvas.addEventListener("focus", announce);
  board.canvas.addEventListener("blur", () => board.update({ pointed: -1 }));
  board.canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [from, moves] = [cursor, event.key in WAYS];
    const next = moves ? neighbour(board.scene.maze, cursor, WAYS[event.key]) : -1;
    if (next >= 0) cursor = next;
    if (!onKey(event, cursor, from) && !moves) return;
    event.preventDefault();
    announce();
  });
}

/** @param {KeyboardEvent} event */
export const isPress = (event) => event.key === " " || event.key === "Enter";
