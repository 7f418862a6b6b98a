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
 * @property {string | null} [deed] a jump, or "print"
 *
 * @typedef {{nodes: Record<number, Node>, functions: Record<string, number>, ring: number}} Flow
 *
 * @typedef {object} Frame The variables of one call. It is replaced, and never changed.
 * @property {number} [cell]
 * @property {number} [d] a place in the order of directions
 * @property {number} [to] a cell, or -1 off the grid
 * @property {[number, number]} [from] the `cell` and `d` that gave `to`
 * @property {number} [k] an entry on the way back
 * @property {number} [n] cells left in a level
 * @property {number} [g] of `to`
 * @property {number} [f] its key
 * @property {{frame: Frame, line: number}} [caller]
 *
 * @typedef {object} State
 * @property {number} line that runs next, or STOP
 * @property {number} last the line that ran before it
 * @property {number} position the steps of the trace that are done
 * @property {Frame} frame
 * @property {number} hand the entry whose neighbours are being tried
 * @property {number} least of the keys cut off in this round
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
    this.checkpoints = [
      { line, last: 0, position: 0, frame: {}, hand: -1, least: Infinity, side: 0, sizes },
    ];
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
    if (!due && this.replay.run.isPart) return;
    if (before.line === STOP || due === "cut-short") return due ? this.repeat(before) : undefined;
    const node = this.flow.nodes[before.line];
    const fact = node.test ? this.test(node.test, state, before.last < before.line) : undefined;
    const holds = !node.test || fact !== node.isNegated;
    // A key is read off the push that is still to come, and the other variables off a step once made.
    const setsKey = node.sets === "g" || node.sets === "key";
    if (holds && setsKey) this.setKey(state, node.sets === "key");
    if (holds && node.does.includes(due)) this.step(state);
    if (holds && node.sets && !setsKey) this.set(node.sets, state);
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
    const { name } = replay.action(step);
    if (name === "cut-off") state.least = Math.min(state.least, state.frame.f ?? NaN);
    if (name === "start") state.least = Infinity;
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
    const { maze, entries, run } = this.replay;
    const { frame, hand } = state;
    const { cell = 0, d = 0 } = frame;
    if (name === "side") state.side = 1 - state.side;
    if (name === "cell") state.frame = { cell: entries.cell[hand], n: frame.n };
    if (name === "start") state.frame = { to: maze.start };
    if (name === "turn") state.frame = { ...frame, d: d + 1 };
    if (name === "to")
      state.frame = { ...frame, to: neighbour(maze, cell, run.order[d]), from: [cell, d] };
  }

  /** A faulty run's costs are known only for what it pushes. @param {State} state @param {boolean} withKey */
  setKey(state, withKey) {
    const { entries, run, steps, ranking } = this.replay;
    const { frame, hand, position } = state;
    const { to = 0 } = frame;
    const isPushed = this.replay.action(position).op === "push";
    if (!ranking || (run.columns.costs && !isPushed)) return;
    const g = isPushed
      ? entries.cost[steps.entry[position]]
      : entries.cost[hand] + ranking.toll(to);
    state.frame = { ...frame, g, f: withKey ? ranking.key(g, to) : undefined };
  }

  /** @param {string} name @param {State} state @param {boolean} isFirst time round, if it is a loop's */
  test(name, state, isFirst) {
    const { replay } = this;
    const { frame, position } = state;
    const [done, due] = [position - 1, position].map((step) => replay.action(step).name);
    const now = {
      ...state,
      replay,
      done,
      due,
      isOfNeighbour: replay.steps.cell[position] === frame.to,
    };
    if (!(name in LOOPS)) return TESTS[name](now);
    const [next, goesOn] = LOOPS[name](now, isFirst);
    state.frame = next;
    return goesOn;
  }
}

/** With the names of the last step and the next, and whether that is of `to`.
 * @typedef {State & {replay: Replay, done: string, due: string, isOfNeighbour: boolean}} Now */

/** @type {Record<string, (now: Now) => boolean>} */
const TESTS = {
  more: ({ sizes }) => sizes.every(Boolean),
  exit: ({ frame, replay: { maze } }) => (frame.cell ?? maze.start) === maze.exit,
  arrived: ({ frame, replay }) => frame.to === replay.maze.exit,
  free: ({ due, isOfNeighbour }) => ["start", "push", "cut-off"].includes(due) && isOfNeighbour,
  met: ({ due, isOfNeighbour }) => due === "meet" && isOfNeighbour,
  past: ({ due }) => due === "cut-off",
  stuck: ({ frame, replay }) => frame.d === replay.run.order.length,
  stale: ({ done }) => done === "drop",
  spent: ({ done }) => done === "dead-end",
  retreats: ({ done, sizes }) => done === "dead-end" && sizes[0] > 0,
  quits: ({ due }) => due === "quit",
  found: ({ done }) => done === "found",
  rounds: ({ due }) => due === "bound",
};

/** Tests that also move their loop on. Each gives the new variables, and whether it goes round.
 * @type {Record<string, (now: Now, isFirst: boolean) => [Frame, boolean]>} */
const LOOPS = {
  each({ frame: { cell, n, caller, d = 0 }, replay }, isFirst) {
    const next = isFirst ? 0 : d + 1;
    return [{ cell, n, caller, d: next }, next < replay.run.order.length];
  },
  level({ frame, sizes, side }, isFirst) {
    const n = isFirst ? sizes[side] : (frame.n ?? 0) - 1;
    return [{ n }, n > 0];
  },
  chain({ frame, position, due, replay: { steps, entries } }, isFirst) {
    const last = steps.entry[due === "walk" ? position : position - 1];
    const k = isFirst ? last : entries.parent[frame.k ?? 0];
    return [{ ...frame, k }, k >= 0];
  },
};
