// A run's keys, worked out as in webapp/search/ranking.py, to save sending them.
import { place } from "../maze.js";

const UNIT = 1e6;

/** @type {Record<string, (rows: number, cols: number) => number>} */
const DISTANCES = {
  manhattan: (rows, cols) => rows + cols,
  chebyshev: Math.max,
  euclidean: (rows, cols) => Math.sqrt(rows * rows + cols * cols),
  zero: () => 0,
};

/** @param {number} value @param {number} [other] from which it must be seen to differ */
export function showKey(value, other = value) {
  let scale = 100;
  while (other !== value && scale < UNIT && Math.round(scale * other) === Math.round(scale * value))
    scale *= 10;
  return `${Math.round(scale * value) / scale}`;
}

export class Ranking {
  /** @param {import("../maze.js").Maze} maze @param {import("../run.js").RankingRules} rules */
  constructor(maze, rules) {
    this.rules = rules;
    this.maze = maze;
    this.exit = place(maze, maze.exit);
    this.distance = DISTANCES[rules.heuristic];
  }

  /** @param {number} cell */
  h(cell) {
    const { cols } = this.maze;
    const rows = Math.abs(Math.floor(cell / cols) - this.exit[0]);
    return this.distance(rows, Math.abs((cell % cols) - this.exit[1]));
  }

  /** @param {number} g @param {number} cell */
  key(g, cell) {
    const { counts_g, weight } = this.rules;
    return ((counts_g ? g * UNIT : 0) + Math.floor(weight * UNIT * this.h(cell) + 0.5)) / UNIT;
  }

  /** What it costs to enter a cell. @param {number} cell */
  toll(cell) {
    return this.rules.weighs ? this.maze.cells[cell] : 1;
  }

  /** For a template. @param {number} g @param {number} cell @param {number} [bound] that its key is set beside */
  values(g, cell, bound) {
    const [h, key] = [showKey(this.h(cell)), showKey(this.key(g, cell), bound)];
    return { g: `${g}`, h, key, weight: `${this.rules.weight}` };
  }

  /** The test of which of two entries leaves first. @param {Float64Array} key @param {Int32Array} cell of each */
  order(key, cell) {
    const { ties } = this.rules;
    return (/** @type {number} */ a, /** @type {number} */ b) => {
      const gap = key[a] - key[b] || (ties === "near" && this.h(cell[a]) - this.h(cell[b]));
      return gap ? gap < 0 : a < b === (ties !== "last");
    };
  }
}
