// How cells are written on the page.
import { place } from "./maze.js";

/** @typedef {import("./maze.js").Maze} Maze */

/** @param {Maze} maze @param {number} cell */
export const showCell = (maze, cell) => `(${place(maze, cell)})`;
