// A trace that can be wound to any step. It knows nothing of the page, and searches nothing.
import { COL_STEP, ROW_STEP } from "../maze.js";

/** @typedef {import("../client.js").Run} Run */

// A cell's look is one byte: a state, plus 8 times (1 + the direction in which it was entered).
export const HELD = 1;
export const VISITED = 2;
export const DEAD = 3;
export const PATH = 4;

/**
 * Steps are indexed from 0, and `position` counts those done. An entry of the container is known
 * by the index of the step that pushed it.
 */
export class Replay {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.maze = run.maze;
    this.length = run.codes.length;
    this.position = 0;
    this.isStack = run.container !== "queue" && run.container !== "priority";
    /** A priority queue's entries, counted by push, in the order that they leave. */
    this.leaving = run.leaving.slice();
    for (let at = 1; at < this.leaving.length; at++) this.leaving[at] += this.leaving[at - 1];
    /** Its entries at one position. @type {{position: number, entries: number[]}} */
    this.waiting = { position: -1, entries: [] };
    /** For a push, the cost so far in a priority queue, or else the moves so far. */
    this.cost = new Int32Array(run.holdsPath ? 0 : this.length);
    /** Each cell's `cost` when first pushed. */
    this.distances = new Int32Array(run.container === "queue" ? run.maze.cells.length : 0);
    this.looks = new Uint8Array(run.maze.cells.length);
    this.cell = new Int32Array(this.length);
    /** For a push, the entry that it was reached from. For any other step, the entry concerned. */
    this.link = new Int32Array(this.length);
    this.sizeAfter = new Int32Array(this.length);
    this.lookBefore = new Uint8Array(this.length);
    this.lookAfter = new Uint8Array(this.length);
    /** A stack's entries now, or all that a queue will ever hold. */
    this.slots = new Int32Array(this.isStack ? run.peak : this.length);
    this.pushes = 0;
    this.ordinals = new Int32Array(run.container === "frames" ? this.looks.length : 0);
    /** The steps that complete a path. @type {number[]} */
    this.finds = [];
    this.decode();
  }

  /** Follow the container's rule once, to learn each step's cell and what it changes. */
  decode() {
    const { codes, actions, holdsPath, cells: given } = this.run;
    const { cell, link, looks, slots, ordinals, isStack, leaving, cost, distances } = this;
    const offsets = ROW_STEP.map((rows, way) => rows * this.maze.cols + COL_STEP[way]);
    const kinds = actions.map(({ name, op, mark }) => ({
      pushes: op === "push",
      pops: op === "pop",
      moves: name === "push",
      marks: mark === "visited",
      walks: name === "walk",
      finds: name === "found" || name === "report",
      state: op === "push" ? HELD : mark === "dead-end" ? DEAD : mark === "unmarked" ? 0 : VISITED,
    }));
    const cameBy = (/** @type {number} */ entry) => (entry ? 8 * ((codes[entry] & 7) + 1) : 0);
    let [front, rear, inHand, latest, discovered] = [0, 0, -1, -1, 0];
    for (let step = 0; step < codes.length; step++) {
      const kind = kinds[codes[step] >> 3];
      const way = codes[step] & 7;
      let at = latest < 0 ? this.maze.start : cell[latest];
      let look = looks[at];
      if (kind.pushes) {
        if (kind.moves) at = given[step] ?? cell[inHand] + offsets[way];
        look = kind.moves ? HELD + 8 * (way + 1) : (look & ~7) + HELD;
        if (ordinals.length) ordinals[at] ||= ++discovered;
        if (kind.moves && !holdsPath)
          cost[step] = cost[inHand] + (leaving.length ? this.maze.cells[at] : 1);
        if (distances.length && !looks[at]) distances[at] = cost[step];
        link[step] = inHand;
        slots[rear++] = latest = step;
      } else if (kind.pops) {
        latest = isStack ? slots[--rear] : slots[leaving.length ? leaving[front++] : front++];
        link[step] = inHand = latest;
        at = given[step] ?? cell[latest];
        // Of a cell's several copies, it is the one expanded that gives it its predecessor.
        const came = kind.marks ? cameBy(latest) : looks[at] & ~7;
        look = kind.state && came + kind.state;
      } else if (kind.walks) {
        if (codes[step - 1] === codes[step]) latest = link[latest];
        link[step] = latest;
        at = cell[latest];
        look = cameBy(latest) + PATH;
        if (step === codes.length - 1) this.finds.push(step);
      } else {
        link[step] = inHand;
        if (kind.finds) this.finds.push(step);
        if (!kind.state) [at, look] = [given[step], 0];
      }
      if (holdsPath) inHand = rear ? slots[rear - 1] : -1;
      cell[step] = at;
      this.sizeAfter[step] = rear - front;
      this.lookBefore[step] = looks[at];
      this.lookAfter[step] = looks[at] = look;
    }
    this.pushes = rear;
    this.position = this.length;
  }

  /** @param {number} target */
  seek(target) {
    const { cell, link, looks, slots, sizeAfter, lookAfter, lookBefore, isStack } = this;
    let { position, pushes } = this;
    for (; position < target; position++) {
      looks[cell[position]] = lookAfter[position];
      const size = sizeAfter[position];
      if (position && size <= sizeAfter[position - 1]) continue;
      if (isStack) slots[size - 1] = position;
      else pushes++;
    }
    while (position > target) {
      looks[cell[--position]] = lookBefore[position];
      const growth = position ? sizeAfter[position] - sizeAfter[position - 1] : 1;
      if (growth < 0 && isStack) slots[sizeAfter[position]] = link[position];
      else if (growth > 0 && !isStack) pushes--;
    }
    this.position = position;
    this.pushes = pushes;
  }

  get size() {
    return this.position ? this.sizeAfter[this.position - 1] : 0;
  }

  /** The entry that is `place` behind the next to leave. @param {number} place */
  entry(place) {
    if (this.leaving.length) return this.inLeavingOrder()[place];
    return this.slots[this.isStack ? this.size - 1 - place : this.pushes - this.size + place];
  }

  inLeavingOrder() {
    const { position, pushes, size, leaving, slots } = this;
    if (this.waiting.position !== position) {
      const entries = [];
      for (let at = pushes - size; entries.length < size; at++) {
        if (leaving[at] < pushes) entries.push(slots[leaving[at]]);
      }
      this.waiting = { position, entries };
    }
    return this.waiting.entries;
  }

  /** @param {number} step @returns {import("../client.js").Action} */
  action(step) {
    if (step < 0 || step >= this.length) return { name: "ready", op: null, mark: null };
    return this.run.actions[this.run.codes[step] >> 3];
  }

  /** @param {number} step */
  way(step) {
    return this.run.codes[step] & 7;
  }

  /** The direction that a footprint frame will try. @param {number} entry */
  facing(entry) {
    return this.action(entry).name === "turn" ? this.way(entry) : this.run.order[0];
  }

  /** The cell of the latest step, or -1. */
  get current() {
    const { op, mark } = this.action(this.position - 1);
    return op || mark ? this.cell[this.position - 1] : -1;
  }

  /** Whether the stack is, just now, a whole path. */
  get isPath() {
    return this.run.holdsPath && this.action(this.position - 1).mark === "path";
  }

  /** How many paths have been found by now. */
  get found() {
    return this.finds.findLastIndex((step) => step < this.position) + 1;
  }

  /** A path's cells, from the start. @param {number} number counted from 0 */
  path(number) {
    let step = this.finds[number];
    while (this.action(step - 1).name === "walk") step--;
    const cells = [];
    for (let entry = this.link[step]; entry >= 0; entry = this.link[entry]) {
      cells.push(this.cell[entry]);
    }
    return cells.reverse();
  }
}
