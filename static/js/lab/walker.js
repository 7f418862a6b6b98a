// The lines that a listing runs, one by one. It follows the listing's flow (webapp/search/flow.py), and
// reads each test's outcome off the trace, so it searches nothing and suits a faulty run too.
import { neighbour } from "../maze.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 *
 * @typedef {object} Node A line.
 * @property {number} next
 * @property {number} otherwise the line that follows if its test fails
 * @property {string[]} does the actions and marks that it carries out
 * @property {string} [test]
 * @property {boolean} [isNegated]
 * @property {string} [sets]
 * @property {string} [calls]
 *
 * @typedef {{nodes: Record<number, Node>, functions: Record<string, number>}} Flow
 *
 * @typedef {object} Frame The variables of one call. It is replaced, and never changed.
 * @property {number} [cell]
 * @property {number} [d] a place in the order of directions
 * @property {number} [to] a cell, or -1 off the grid
 * @property {[number, number]} [from] the `cell` and `d` that gave `to`
 * @property {number} [k] an entry on the way back
 * @property {number} [n] cells left in a level
 * @property {number} [g] of `to`
 * @property {{frame: Frame, line: number}} [caller]
 *
 * @typedef {object} State
 * @property {number} line that runs next, or STOP
 * @property {number} last the line that ran before it
 * @property {number} position the steps of the trace that are done
 * @property {Frame} frame
 * @property {number} hand the entry whose neighbours are being tried
 * @property {number} side whose turn it is
 * @property {number[]} sizes of the containers
 *
 * @typedef {object} Beat One line, once it has run.
 * @property {number} line
 * @property {Node} node
 * @property {Frame} frame its variables
 * @property {State} state in which it leaves the run
 * @property {boolean} [fact] what its test found
 * @property {boolean} [isRepeat] a further step that the same line stands for
 */

const [RETURN, STOP] = [0, -1];
const CHECKPOINTS = 256; // steps apart

export class Walker {
  /** @param {Replay} replay @param {Flow} flow */
  constructor(replay, flow) {
    this.replay = replay;
    this.flow = flow;
    const sizes = replay.containers.map(() => 0);
    const line = flow.functions.solve;
    /** Each is just before the line that makes that many steps done. @type {State[]} */
    this.checkpoints = [{ line, last: 0, position: 0, frame: {}, hand: -1, side: 0, sizes }];
    /** Where the last walk stopped, since the next usually goes on from there. */
    this.latest = this.checkpoints[0];
  }

  /** The line that brings the run to a position, and those that follow before the next step. @param {number} position */
  beatsAt(position) {
    const known = Math.min(Math.floor(position / CHECKPOINTS), this.checkpoints.length - 1);
    let state = this.checkpoints[known];
    if (this.latest.position < position && this.latest.position > state.position)
      state = this.latest;
    const beats = [];
    for (let beat = this.run(state); beat; beat = this.run(state)) {
      const done = beat.state.position;
      if (done > state.position && done % CHECKPOINTS === 0)
        this.checkpoints[done / CHECKPOINTS] = state;
      if (done > position) break;
      if (done === position) beats.push(beat);
      state = beat.state;
    }
    this.latest = state;
    return beats;
  }

  /** Run one line. @param {State} before @returns {Beat | undefined} */
  run(before) {
    const state = { ...before, last: before.line };
    const due = this.replay.action(state.position).name;
    if (before.line === STOP || due === "cut-short") return due ? this.repeat(before) : undefined;
    const node = this.flow.nodes[before.line];
    const fact = node.test ? this.test(node.test, state, before.last < before.line) : undefined;
    const holds = !node.test || fact !== node.isNegated;
    if (holds && node.sets === "key") this.set(node.sets, state);
    if (holds && node.does.includes(due)) this.step(state);
    if (holds && node.sets && node.sets !== "key") this.set(node.sets, state);
    const { frame } = state;
    if (holds && node.calls) this.call(node.calls, state);
    else this.go(holds ? node.next : node.otherwise, state);
    return { line: before.line, node, fact, state, frame };
  }

  /** Steps that are left when the listing ends belong to its last line. @param {State} before @returns {Beat} */
  repeat(before) {
    const state = { ...before, line: STOP };
    this.step(state);
    const node = this.flow.nodes[before.last];
    return { line: before.last, node, state, frame: state.frame, isRepeat: true };
  }

  /** @param {string} name @param {State} state */
  call(name, state) {
    const { frame, line } = state;
    const cell = name === "visit" ? (frame.to ?? this.replay.maze.start) : undefined;
    state.frame = { cell, caller: { frame, line } };
    [state.line, state.last] = [this.flow.functions[name], RETURN];
  }

  /** @param {number} line @param {State} state */
  go(line, state) {
    const { caller } = state.frame;
    if (line === RETURN && caller) {
      [state.frame, state.last] = [caller.frame, caller.line];
      this.go(this.flow.nodes[caller.line].next, state);
    } else {
      state.line = line || STOP;
    }
  }

  /** Take the trace's next step. @param {State} state */
  step(state) {
    const { replay } = this;
    const step = state.position++;
    const [entry, growth] = [replay.steps.entry[step], replay.growth[replay.run.codes[step]]];
    if (!growth) return;
    state.sizes = state.sizes.map((size, side) => size + (side === replay.side(step) ? growth : 0));
    if (replay.holdsPath) state.hand = growth > 0 ? entry : replay.entries.parent[entry];
    else if (growth < 0) state.hand = entry;
    if (!replay.run.containers[0].turns) return;
    const d = replay.run.order.indexOf(replay.facing(entry));
    state.frame = { ...state.frame, cell: replay.steps.cell[step], d };
  }

  /** @param {string} name @param {State} state */
  set(name, state) {
    const { maze, entries, run, steps, ranking } = this.replay;
    const { frame, hand, position } = state;
    const { cell = 0, d = 0, to = 0 } = frame;
    if (name === "side") state.side = 1 - state.side;
    if (name === "cell") state.frame = { cell: entries.cell[hand], n: frame.n };
    if (name === "start") state.frame = { to: maze.start };
    if (name === "turn") state.frame = { ...frame, d: d + 1 };
    if (name === "to")
      state.frame = { ...frame, to: neighbour(maze, cell, run.order[d]), from: [cell, d] };
    if (name !== "key" || !ranking) return;
    // A faulty run's costs are known only for what it pushes.
    const own = run.columns.costs ? undefined : entries.cost[hand] + ranking.toll(to);
    const isPushed = this.replay.action(position).op === "push";
    state.frame = { ...frame, g: isPushed ? entries.cost[steps.entry[position]] : own };
  }

  /** A loop's test also moves it on. @param {string} name @param {State} state @param {boolean} isFirst */
  test(name, state, isFirst) {
    const { replay } = this;
    const { frame, position, sizes } = state;
    const { maze, run, steps } = replay;
    const [done, due] = [position - 1, position].map((step) => replay.action(step).name);
    const isOfNeighbour = steps.cell[position] === frame.to;
    switch (name) {
      case "each": {
        const d = isFirst ? 0 : (frame.d ?? 0) + 1;
        state.frame = { cell: frame.cell, n: frame.n, caller: frame.caller, d };
        return d < run.order.length;
      }
      case "level": {
        const n = isFirst ? sizes[state.side] : (frame.n ?? 0) - 1;
        state.frame = { n };
        return n > 0;
      }
      case "chain": {
        const last = steps.entry[due === "walk" ? position : position - 1];
        const k = isFirst ? last : replay.entries.parent[frame.k ?? 0];
        state.frame = { ...frame, k };
        return k >= 0;
      }
      case "more":
        return sizes.every(Boolean);
      case "exit":
        return (frame.cell ?? maze.start) === maze.exit;
      case "arrived":
        return frame.to === maze.exit;
      case "free":
        return ["start", "push", "cut-off"].includes(due) && isOfNeighbour;
      case "met":
        return due === "meet" && isOfNeighbour;
      case "past":
        return due === "cut-off";
      case "stuck":
        return frame.d === run.order.length;
      case "stale":
        return done === "drop";
      case "spent":
        return done === "dead-end";
      case "retreats":
        return done === "dead-end" && sizes[0] > 0;
      case "quits":
        return due === "quit";
      case "found":
        return done === "found";
      case "rounds":
        return due === "bound";
      default:
        throw new Error(`no test ${name}`);
    }
  }
}
