// All that happened in a run, worked out once by following its containers' rules. It searches nothing.
import { COL_STEP, ROW_STEP } from "../maze.js";
import { Contents } from "./contents.js";
import { Heap } from "./heap.js";
import { Ranking } from "./ranking.js";

/** @typedef {import("../run.js").Action} Action */

// A cell's look is one byte: a state, plus 8 times (1 + the direction in which it was entered),
// plus SECOND if it belongs to the second container.
export const SECOND = 128;
export const BARE = 0;
export const HELD = 1;
export const VISITED = 2;
export const DEAD = 3;
export const PATH = 4;

/** @param {number} look */
export const stateOf = (look) => look & 7;

/** The direction in which the cell was entered, or -1. @param {number} look */
export const wayOf = (look) => ((look & ~SECOND) >> 3) - 1;

/** @type {Record<string, number>} */
const MARKED = { visited: VISITED, "dead-end": DEAD, path: PATH, unmarked: BARE };

export class Timeline {
  /** The steps that complete a path. @type {number[]} */
  finds = [];
  /** The steps that begin a round of deepening. @type {number[]} */
  rounds = [];
  /** Each side's entry, where the two met. */
  meeting = [-1, -1];
  peak = 0;
  pushed = 0;
  discovered = 0;

  /** @param {import("../run.js").Run} run */
  constructor(run) {
    const { maze, codes, actions } = run;
    this.run = run;
    /** What each code does to the size of its container. */
    this.growth = Int8Array.from({ length: 256 }, (_, code) => growthOf(actions[code >> 3]));
    let count = 0;
    for (let step = 0; step < codes.length; step++) if (this.growth[codes[step]] > 0) count++;
    this.ranking = run.ranking && new Ranking(maze, run.ranking);
    this.steps = {
      cell: new Int32Array(codes.length),
      /** That it pushed, popped or walked back over; or else the one in hand. */
      entry: new Int32Array(codes.length),
      sizeAfter: new Int32Array(codes.length),
      lookBefore: new Uint8Array(codes.length),
      lookAfter: new Uint8Array(codes.length),
    };
    this.entries = {
      step: new Int32Array(count),
      cell: new Int32Array(count),
      parent: new Int32Array(count),
      /** The part of a look that gives its container, and the direction in which it was entered. */
      arrow: new Uint8Array(count),
      /** Its cost so far where that is weighed, and elsewhere its moves so far. */
      cost: new Int32Array(count),
      /** Its place among the cells discovered, which a frame keeps when it is pushed back. */
      ordinal: new Int32Array(count),
      key: new Float64Array(this.ranking ? count : 0),
    };
    const isBefore = this.ranking?.order(this.entries.key, this.entries.cell) ?? (() => false);
    this.containers = run.containers.map((each) => new Contents(each, count, isBefore));
    this.heaps = run.containers.map(() => new Heap(isBefore));
    this.lastPopped = run.containers.map(() => -1);
    this.offsets = ROW_STEP.map((rows, way) => rows * maze.cols + COL_STEP[way]);
    this.looks = new Uint8Array(maze.cells.length);
    /** For each cell: how many entries hold it, and which of them it shows. */
    this.copies = new Int32Array(maze.cells.length);
    this.shown = new Int32Array(maze.cells.length);
    /** Whether a cell ever takes each state. */
    this.uses = new Uint8Array(PATH + 1);
    this.follow();
  }

  follow() {
    const { codes, actions, columns } = this.run;
    for (let step = 0, size = 0; step < codes.length; step++) {
      const [action, side] = [actions[codes[step] >> 3], columns.sides?.[step] ?? 0];
      const growth = this.growth[codes[step]];
      if (growth > 0) this.push(step, action, side);
      else if (growth < 0) this.pop(step, action, side);
      else if (action.name === "walk") this.walk(step, side);
      else this.mark(step, action, side);
      size += growth;
      this.steps.sizeAfter[step] = size;
      if (size > this.peak) this.peak = size;
    }
    this.heaps.forEach((heap, side) => {
      const { leaving, front } = this.containers[side];
      for (let rank = front; heap.items.length; rank++) leaving[rank] = heap.pop();
    });
  }

  /** @param {number} step @param {Action} action @param {number} side */
  push(step, { name }, side) {
    const { entries, shown, run } = this;
    const contents = this.containers[side];
    const entry = this.pushed++;
    const parent = this.inHand(side);
    const way = run.codes[step] & 7;
    let cell = side ? run.maze.exit : run.maze.start;
    if (name === "turn") {
      const popped = this.lastPopped[side];
      cell = entries.cell[popped];
      entries.arrow[entry] = entries.arrow[popped];
      entries.ordinal[entry] = entries.ordinal[popped];
    } else {
      if (name === "push") cell = entries.cell[parent] + this.offsets[way];
      entries.arrow[entry] = (name === "push" ? 8 * (way + 1) : 0) + side * SECOND;
      entries.ordinal[entry] = ++this.discovered;
    }
    cell = run.columns.cells?.[step] ?? cell;
    const toll = this.ranking?.toll(cell) ?? 1;
    entries.cost[entry] =
      run.columns.costs?.[entry] ?? (parent < 0 ? 0 : entries.cost[parent] + toll);
    entries.step[entry] = step;
    entries.cell[entry] = cell;
    entries.parent[entry] = parent;
    if (this.ranking) entries.key[entry] = this.ranking.key(entries.cost[entry], cell);
    if (contents.isRanked) this.heaps[side].push(entry);
    contents.push(entry);
    // Of a cell's waiting copies, it shows the one that will leave first.
    if (!this.copies[cell]++ || contents.leavesFirst(entry, shown[cell])) shown[cell] = entry;
    this.note(step, entry, cell, HELD);
  }

  /** @param {number} step @param {Action} action @param {number} side */
  pop(step, { name, mark }, side) {
    const { entries, shown } = this;
    const contents = this.containers[side];
    if (contents.isRanked) contents.leaving[contents.front] = this.heaps[side].pop();
    const entry = contents.pop();
    const cell = this.run.columns.cells?.[step] ?? entries.cell[entry];
    const isStillHeld = --this.copies[cell] > 0 && mark !== "visited";
    this.lastPopped[side] = entry;
    if (name === "drop") return this.note(step, entry, cell, stateOf(this.looks[cell]));
    const isLowerDown = isStillHeld && contents.container.holdsPath;
    shown[cell] = isLowerDown ? this.ancestorAt(cell, entries.parent[entry]) : entry;
    this.note(step, entry, cell, isStillHeld ? HELD : MARKED[mark ?? "visited"]);
  }

  /** @param {number} step @param {number} side */
  walk(step, side) {
    const { steps, entries, shown, run } = this;
    const latest = steps.entry[step - 1];
    const goesOn =
      run.codes[step - 1] === run.codes[step] && side === (run.columns.sides?.[step - 1] ?? 0);
    const first = this.meeting[side] < 0 ? latest : this.meeting[side];
    const expected = goesOn ? entries.parent[latest] : first;
    const cell = run.columns.cells?.[step] ?? entries.cell[expected];
    if (entries.cell[expected] === cell) shown[cell] = expected;
    if (run.codes[step + 1] !== run.codes[step]) this.finds.push(step);
    this.note(step, shown[cell], cell, PATH);
  }

  /** A step that changes no container. @param {number} step @param {Action} action @param {number} side */
  mark(step, { name, mark }, side) {
    const entry = this.inHand(side);
    const { columns, codes, maze } = this.run;
    const offset = name === "meet" || name === "cut-off" ? this.offsets[codes[step] & 7] : 0;
    const cell = columns.cells?.[step] ?? (this.entries.cell[entry] ?? maze.start) + offset;
    if (name === "bound") this.rounds.push(step);
    if (name === "meet") [this.meeting[side], this.meeting[1 - side]] = [entry, this.shown[cell]];
    const isFind = name === "found" || name === "report";
    if (isFind) this.finds.push(step);
    if (mark === "unmarked") this.copies[cell] = 0;
    this.note(step, entry, cell, mark && !isFind ? MARKED[mark] : stateOf(this.looks[cell]));
  }

  /** @param {number} step @param {number} entry @param {number} cell @param {number} state */
  note(step, entry, cell, state) {
    const { steps, looks } = this;
    steps.cell[step] = cell;
    steps.entry[step] = entry;
    steps.lookBefore[step] = looks[cell];
    looks[cell] = state === BARE ? BARE : state + this.entries.arrow[this.shown[cell]];
    steps.lookAfter[step] = looks[cell];
    this.uses[state] = 1;
  }

  /** The entry whose neighbours are being tried, or -1. @param {number} side */
  inHand(side) {
    const contents = this.containers[side];
    return contents.container.holdsPath ? contents.newest : this.lastPopped[side];
  }

  /** @param {number} cell @param {number} from an entry */
  ancestorAt(cell, from) {
    let entry = from;
    while (entry > 0 && this.entries.cell[entry] !== cell) entry = this.entries.parent[entry];
    return entry;
  }
}

/** @param {Action | undefined} action */
const growthOf = (action) => (action?.op === "push" ? 1 : action?.op === "pop" ? -1 : 0);
