// A number for each cell: its g, h or f, or its distance. It is written there, or shown as a shade.
import { make } from "../dom.js";
import { WALL } from "../maze.js";
import { showKey } from "../player/ranking.js";
import { BARE, HELD, PATH, stateOf } from "../player/timeline.js";
import { say } from "../say.js";
import { disc } from "./figure.js";

/** @typedef {import("../player/replay.js").Replay} Replay */

const BANDS = 12; // at most: a contour runs between two
const SMALLEST_NUMBERED_CELL = 16; // pixels

/** @param {Replay | null} replay @param {{show: string, distances: boolean}} views */
export function fieldFor(replay, { show, distances }) {
  const [name, manner] = show.split("-");
  if (replay?.ranking && /^[ghf]$/.test(name)) return new Field(replay, name, manner === "shaded");
  if (!replay?.hasDistances || !distances) return;
  return new Field(replay, replay.containers[1] ? "distances" : "distance", false);
}

export class Field {
  position = 0;

  /** @param {Replay} replay @param {string} name @param {boolean} isShaded */
  constructor(replay, name, isShaded) {
    this.replay = replay;
    this.name = name;
    this.isShaded = isShaded;
    /** The entry whose numbers each cell shows. */
    this.shown = new Int32Array(replay.maze.cells.length);
    const [low, high] = this.range();
    this.low = low;
    this.high = high;
    /** Of a band. Whole numbers are not split into more bands than there are of them. */
    this.width = Math.max(1, Math.ceil((this.high - this.low + 1) / BANDS));
    const last = Math.floor((this.high - this.low) / this.width);
    this.shades = Array.from({ length: last + 1 }, (_, at) => `low high ${at / (last || 1)}`);
  }

  /** Over the whole run, so that a shade keeps its meaning as the run plays. */
  range() {
    const { maze, entries, ranking } = this.replay;
    let [low, high] = [Infinity, 0];
    /** @param {number} value */
    const meet = (value) => {
      if (value < low) low = value;
      if (value > high) high = value;
    };
    if (this.name !== "h") (this.name === "f" ? entries.key : entries.cost).forEach(meet);
    else maze.cells.forEach((cost, cell) => void (cost && meet(ranking?.h(cell) ?? 0)));
    return [low, high];
  }

  /** A cell shows the copy that will leave first, and then the one that did. */
  catchUp() {
    const { replay, shown } = this;
    const { steps, containers } = replay;
    const first = replay.position < this.position ? 0 : this.position;
    for (let step = first; step < replay.position; step++) {
      if (replay.growth[replay.run.codes[step]] <= 0) continue;
      const [cell, entry] = [steps.cell[step], steps.entry[step]];
      const isWaiting = stateOf(steps.lookBefore[step]) === HELD;
      if (!isWaiting || containers[0].leavesFirst(entry, shown[cell])) shown[cell] = entry;
    }
    this.position = replay.position;
  }

  /** h is known from the first, and the others once a cell is reached. @param {number} cell */
  value(cell) {
    const { maze, looks, entries, ranking } = this.replay;
    if (this.name === "h") return maze.cells[cell] === WALL ? undefined : ranking?.h(cell);
    if (looks[cell] === BARE) return;
    return (this.name === "f" ? entries.key : entries.cost)[this.shown[cell]];
  }

  /** Its band, or -1. @param {number} cell */
  level(cell) {
    const value = this.value(cell);
    return value === undefined ? -1 : Math.floor((value - this.low) / this.width);
  }

  /** @param {number} cell @returns {string | undefined} */
  shade(cell) {
    return this.isShaded ? this.shades[this.level(cell)] : undefined;
  }

  /** The exit's badge hides its cell. */
  get atExit() {
    const value = this.isShaded || this.name === "h" ? 0 : this.value(this.replay.maze.exit);
    return value ? brief(value) : undefined;
  }

  /** What is drawn under the walls and marks, and what over them. @param {import("./view.js").View} view */
  shapes(view) {
    if (this.isShaded) return { under: [this.contours(view)], over: [] };
    return { under: [], over: view.scale < SMALLEST_NUMBERED_CELL ? [] : this.numbers(view) };
  }

  /** @param {import("./view.js").View} view */
  *inSight({ window: { top, left, bottom, right }, cols }) {
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) yield { row, col, cell: row * cols + col };
    }
  }

  /** @param {import("./view.js").View} view */
  contours(view) {
    let d = "";
    for (const { row, col, cell } of this.inSight(view)) {
      const level = this.level(cell);
      /** @param {number} other */
      const differs = (other) => level >= 0 && ![level, -1].includes(this.level(other));
      if (col && differs(cell - 1)) d += `M${col} ${row}v1`;
      if (row && differs(cell - view.cols)) d += `M${col} ${row}h1`;
    }
    return { d, colour: "high ink 0.35", width: Math.min(0.06, 1 / view.scale) };
  }

  /** Where the path runs through a number, that stands on a bead. @param {import("./view.js").View} view */
  numbers(view) {
    const { looks, holdsPath } = this.replay;
    const texts = [];
    let beads = "";
    for (const { row, col, cell } of this.inSight(view)) {
      const [value, x, y] = [this.value(cell), col + 0.5, row + 0.5];
      if (value === undefined) continue;
      const text = brief(value);
      if (stateOf(looks[cell]) === (holdsPath ? HELD : PATH)) beads += disc(x, y, 0.31);
      texts.push({ text, x, y, size: 0, colour: "ink" });
    }
    const longest = texts.reduce((most, { text }) => Math.max(most, text.length), 1);
    for (const text of texts) text.size = Math.min(0.4, 0.96 / longest);
    const edge = holdsPath && !this.replay.isPath ? "held-edge" : "path";
    return [{ d: beads, colour: "panel" }, { d: beads, colour: edge, width: 0.05 }, ...texts];
  }

  legendItem() {
    const name = say(`field.${this.name}`);
    return this.isShaded
      ? make("li", { className: "shades" }, `${name} ${showKey(this.low)}–${showKey(this.high)}`)
      : make("li", { className: "number" }, say("field.numbers", { name }));
  }
}

/** A cell has room for one decimal. @param {number} value */
const brief = (value) => `${Math.round(10 * value) / 10}`;
