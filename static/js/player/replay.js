// A run that can be wound to any step. It knows nothing of the page.
import { PATH, stateOf, Timeline, VISITED } from "./timeline.js";

/** Steps are indexed from 0, and `position` counts those done. */
export class Replay {
  /** @param {import("../run.js").Run} run */
  constructor(run) {
    const timeline = new Timeline(run);
    this.run = run;
    this.maze = run.maze;
    this.length = run.codes.length;
    this.position = this.length;
    this.holdsPath = run.containers[0].holdsPath;
    this.steps = timeline.steps;
    this.entries = timeline.entries;
    this.containers = timeline.containers;
    this.looks = timeline.looks;
    this.ranking = timeline.ranking;
    this.rounds = timeline.rounds;
    this.meeting = timeline.meeting;
    this.growth = timeline.growth;
    this.finds = timeline.finds;
    this.peak = timeline.peak;
    this.uses = timeline.uses;
  }

  /** @param {number} target */
  seek(target) {
    const { looks, growth, containers } = this;
    const { cell, entry, lookBefore, lookAfter } = this.steps;
    const { codes, columns } = this.run;
    const { sides } = columns;
    for (let step = this.position; step < target; step++) {
      const contents = containers[sides ? sides[step] : 0];
      looks[cell[step]] = lookAfter[step];
      if (growth[codes[step]] > 0) contents.push(entry[step]);
      else if (growth[codes[step]] < 0) contents.pop();
    }
    for (let step = this.position - 1; step >= target; step--) {
      const contents = containers[sides ? sides[step] : 0];
      looks[cell[step]] = lookBefore[step];
      if (growth[codes[step]] > 0) contents.undoPush();
      else if (growth[codes[step]] < 0) contents.undoPop(entry[step]);
    }
    this.position = target;
  }

  /** @param {number} step @returns {import("../run.js").Action} */
  action(step) {
    if (step < 0 || step >= this.length) return { name: "", op: null, mark: null };
    return this.run.actions[this.run.codes[step] >> 3];
  }

  /** @param {number} step */
  way(step) {
    return this.run.codes[step] & 7;
  }

  /** @param {number} step */
  side(step) {
    return this.run.columns.sides?.[step] ?? 0;
  }

  /** Whether a step goes on with the walk back that the one before it was on. @param {number} step */
  walksOn(step) {
    const isWalk = [step - 1, step].every((each) => this.action(each).name === "walk");
    return isWalk && this.side(step - 1) === this.side(step);
  }

  /** The direction that a frame will try. @param {number} entry */
  facing(entry) {
    const step = this.entries.step[entry];
    return this.action(step).name === "turn" ? this.way(step) : this.run.order[0];
  }

  /** The cell of the latest step, or -1. */
  get current() {
    const { name, op, mark } = this.action(this.position - 1);
    return op || mark || name === "meet" || name === "cut-off"
      ? this.steps.cell[this.position - 1]
      : -1;
  }

  /** The bound in force, if there is one. */
  get bound() {
    return this.run.bounds[this.rounds.findLastIndex((step) => step < this.position)];
  }

  /** Whether a waiting entry will be dropped, since its cell is marked already. @param {number} entry */
  isStale(entry) {
    const [state, step] = [stateOf(this.looks[this.entries.cell[entry]]), this.entries.step[entry]];
    // An exit that stopped the search as it entered is on the path, but was never marked.
    const canBe =
      !this.holdsPath && !this.action(step).mark && this.action(step + 1).name !== "walk";
    return canBe && !this.run.columns.cells && (state === VISITED || state === PATH);
  }

  /** Whether the stack is, just now, a whole path. */
  get isPath() {
    return this.holdsPath && this.action(this.position - 1).mark === "path";
  }

  /** How many paths have been found by now. */
  get found() {
    return this.finds.findLastIndex((step) => step < this.position) + 1;
  }

  /** Where its result is best seen. A search for every path ends with a bare board. */
  get resultAt() {
    return this.run.promise === "all" && this.finds.length ? this.finds[0] + 1 : this.length;
  }

  /** Whether the moves to each cell, from its side's end, are known to be the fewest. */
  get hasDistances() {
    return this.run.promise === "shortest" && !this.run.fault && !this.ranking;
  }

  /** The entries along a path, from the start. @param {number} number counted from 0 */
  pathEntries(number) {
    const [near, far] = this.meeting;
    if (far >= 0) return [...this.wayBack(near).reverse(), ...this.wayBack(far)];
    let step = this.finds[number];
    while (this.walksOn(step)) step--;
    return this.wayBack(this.steps.entry[step]).reverse();
  }

  /** An entry and its predecessors. @param {number} last */
  wayBack(last) {
    const path = [];
    for (let entry = last; entry >= 0; entry = this.entries.parent[entry]) path.push(entry);
    return path;
  }

  /** @param {number} number */
  path(number) {
    const { path } = this.run.columns;
    return path ? [...path] : this.pathEntries(number).map((entry) => this.entries.cell[entry]);
  }
}
