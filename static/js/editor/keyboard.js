// Drawing with the keys, while the board has the focus.
import { part } from "../dom.js";
import { moved, neighbour, OPEN, painted, place, WALL } from "../maze.js";
import { showCell } from "../notation.js";
import { say } from "../say.js";

/** @type {Record<string, number>} */
const WAYS = { ArrowUp: 0, ArrowRight: 2, ArrowDown: 4, ArrowLeft: 6 };

/** @param {import("./editor.js").Editor} editor */
export function drawByKeyboard(editor) {
  const { board } = editor;
  let cursor = -1;

  function announce() {
    const { maze } = editor;
    if (cursor < 0 || cursor >= maze.cells.length) cursor = maze.start;
    const ground = maze.cells[cursor] === WALL ? "wall" : "open";
    const kind = cursor === maze.start ? "start" : cursor === maze.exit ? "exit" : ground;
    part(editor.root, "cursor").textContent = say(`cell.${kind}`, { cell: showCell(maze, cursor) });
    board.view.reveal(...place(maze, cursor));
    board.update({ pointed: cursor });
  }

  /** @param {number} way @param {boolean} carries whether to paint the next cell like this one */
  function move(way, carries) {
    const [ink, next] = [editor.maze.cells[cursor], neighbour(editor.maze, cursor, way)];
    if (next >= 0) cursor = next;
    if (carries) editor.apply(painted(editor.maze, [cursor], ink));
  }

  /** @param {"start" | "exit"} end */
  function placeEnd(end) {
    const { maze } = editor;
    editor.apply(moved(maze.cells[cursor] ? maze : painted(maze, [cursor], OPEN), end, cursor));
  }

  board.canvas.addEventListener("focus", announce);
  board.canvas.addEventListener("blur", () => board.update({ pointed: -1 }));
  board.canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in WAYS) move(WAYS[key], event.shiftKey);
    else if (key === " " || key === "Enter")
      editor.apply(painted(editor.maze, [cursor], editor.inkFor(cursor)));
    else if (/^[se]$/i.test(key)) placeEnd(key.toLowerCase() === "s" ? "start" : "exit");
    else return;
    event.preventDefault();
    announce();
  });
}
