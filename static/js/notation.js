// How cells are written on this page (webapp/search/notation.py).
import { place } from "./maze.js";

/**
 * @typedef {import("./maze.js").Maze} Maze
 * @typedef {{base: number, is_xy: boolean, counts_cells: boolean, counts_expanded: boolean}} Notation
 */

/** One for the whole page, which each run brings up to date. @type {Notation} */
export const notation = { base: 0, is_xy: false, counts_cells: false, counts_expanded: false };

/** @param {number} row @param {number} rows */
export const rowLabel = (row, rows) => notation.base + (notation.is_xy ? rows - 1 - row : row);

/** @param {number} col */
export const colLabel = (col) => notation.base + col;

/** @param {Maze} maze @param {number} cell */
export function showCell(maze, cell) {
  const [row, col] = place(maze, cell);
  const labels = [rowLabel(row, maze.rows), colLabel(col)];
  return `(${notation.is_xy ? labels.reverse() : labels})`;
}
