// How a course writes cells (webapp/search/notation.py).
import { place } from "./maze.js";

/**
 * @typedef {import("./maze.js").Maze} Maze
 * @typedef {{base: number, is_xy: boolean, counts_cells: boolean, counts_expanded: boolean}} Notation
 */

/** @type {Notation} */
export const FROM_ZERO = { base: 0, is_xy: false, counts_cells: false, counts_expanded: false };

/** @param {Notation} notation @param {number} row @param {number} rows */
export const rowLabel = ({ base, is_xy }, row, rows) => base + (is_xy ? rows - 1 - row : row);

/** @param {{maze: Maze, notation: Notation}} on a run, or a board's scene @param {number} cell */
export const showCell = (on, cell) => showPlace(on, place(on.maze, cell));

/** @param {{maze: Maze, notation: Notation}} on @param {[number, number]} place which may be off the grid */
export function showPlace({ maze, notation }, [row, col]) {
  const labels = [rowLabel(notation, row, maze.rows), notation.base + col];
  return `(${notation.is_xy ? labels.reverse() : labels})`;
}

/** The label with the most digits. @param {{maze: Maze, notation: Notation}} on */
export const widestCell = (on) =>
  showCell(on, on.notation.is_xy ? on.maze.cols - 1 : on.maze.cells.length - 1);
