// A maze, and the changes that can be made to one. Each change returns a new maze.

/**
 * @typedef {object} Maze A cell is `row * cols + col`.
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} cells 0 is wall, and 1 to 9 the cost of entering
 * @property {number} start
 * @property {number} exit
 * @property {string} [source] the link parameters that name it, once the server has given them
 */

export const WALL = 0;
export const OPEN = 1;

/** What is on a board before its maze has arrived. @type {Maze} */
export const NO_MAZE = { rows: 1, cols: 1, cells: new Uint8Array(), start: -1, exit: -1 };

/** Clockwise from up, as in webapp/search/conventions.py. */
export const ROW_STEP = [-1, -1, 0, 1, 1, 1, 0, -1];
export const COL_STEP = [0, 1, 1, 1, 0, -1, -1, -1];
export const ARROWS = "↑↗→↘↓↙←↖";

/** @param {Maze} maze @param {number} cell @returns {[number, number]} */
export const place = (maze, cell) => [Math.floor(cell / maze.cols), cell % maze.cols];

/** The cell there, or -1 outside. @param {Maze} maze @param {number} row @param {number} col */
export const cellAt = (maze, row, col) =>
  row >= 0 && row < maze.rows && col >= 0 && col < maze.cols ? row * maze.cols + col : -1;

/** @param {Maze} maze @param {number} cell @param {number} way */
export function neighbour(maze, cell, way) {
  const [row, col] = place(maze, cell);
  return cellAt(maze, row + ROW_STEP[way], col + COL_STEP[way]);
}

/** @param {Maze} maze @param {number} from @param {number} to */
export const wayBetween = (maze, from, to) =>
  ROW_STEP.findIndex((_, way) => neighbour(maze, from, way) === to);

/** A faulty solver's path may leap. @param {Maze} maze @param {number} from @param {number} to */
export const arrowBetween = (maze, from, to) => ARROWS[wayBetween(maze, from, to)] ?? "⇢";

/** @param {Maze} maze */
export const isWeighted = (maze) => maze.cells.some((cost) => cost > OPEN);

/** @param {Maze} maze @param {Partial<Maze>} changes @returns {Maze} */
export const changed = (maze, changes) => ({ ...maze, source: undefined, ...changes });

/** @param {Maze} maze @param {number[]} cells @param {number} value */
export function painted(maze, cells, value) {
  const due = cells.filter(
    (cell) => cell >= 0 && cell !== maze.start && cell !== maze.exit && maze.cells[cell] !== value,
  );
  if (!due.length) return maze;
  const copy = maze.cells.slice();
  for (const cell of due) copy[cell] = value;
  return changed(maze, { cells: copy });
}

/** @param {Maze} maze @param {"start" | "exit"} end @param {number} cell */
export const moved = (maze, end, cell) =>
  cell < 0 || cell === maze[end] || maze.cells[cell] === WALL
    ? maze
    : changed(maze, { [end]: cell });

/** @param {Maze} maze */
export const cleared = (maze) => changed(maze, { cells: maze.cells.map(() => OPEN) });

/** New cells are open, and an end that falls off moves in. @param {Maze} maze @param {number} rows @param {number} cols */
export function resized(maze, rows, cols) {
  const cells = new Uint8Array(rows * cols).fill(OPEN);
  for (let row = 0; row < Math.min(rows, maze.rows); row++) {
    const from = row * maze.cols;
    cells.set(maze.cells.subarray(from, from + Math.min(cols, maze.cols)), row * cols);
  }
  const [start, exit] = [maze.start, maze.exit].map((end) => {
    const [row, col] = place(maze, end);
    const cell = Math.min(row, rows - 1) * cols + Math.min(col, cols - 1);
    cells[cell] ||= OPEN;
    return cell;
  });
  return { rows, cols, cells, start, exit };
}

/** A maze as a form's fields (webapp/maze/drawing.py). @param {Maze} maze */
export function fields(maze) {
  return new URLSearchParams({
    size: `${maze.rows}x${maze.cols}`,
    start: place(maze, maze.start).join(),
    exit: place(maze, maze.exit).join(),
    cells: new TextDecoder().decode(maze.cells.map((cost) => cost + 48)),
  });
}

/** The reverse of `fields`. @param {Record<string, string | undefined>} data @returns {Maze} */
export function fromFields({ size = "", cells = "", start, exit }) {
  const [rows, cols] = size.split("x").map(Number);
  const [first, last] = [start, exit].map((text) => {
    const [row, col] = (text || "0,-1").split(",").map(Number);
    return row * cols + col;
  });
  const costs = new TextEncoder().encode(cells).map((digit) => digit - 48);
  return { rows, cols, cells: costs, start: first, exit: last };
}
