// Stepping by line: which line has just run, what it found, and the variables as they then stand.
import { centre, square } from "../board/figure.js";
import { find, make, setFitted } from "../dom.js";
import { ARROWS, COL_STEP, place, ROW_STEP, WALL } from "../maze.js";
import { showCell, showPlace } from "../notation.js";
import { showKey } from "../player/ranking.js";
import { deed, sentence, working } from "../player/sentence.js";
import { BARE, VISITED } from "../player/timeline.js";
import { say } from "../say.js";
import { indexIn } from "./arrays.js";
import { Walker } from "./walker.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 * @typedef {import("./walker.js").Beat} Beat
 * @typedef {import("./walker.js").Frame} Frame
 */

export class Lines {
  /** @type {Walker | undefined} */
  walker;
  position = 0;
  /** Those of this position. At the first, nothing has run yet. @type {(Beat | undefined)[]} */
  beats = [];
  /** Which of them is on show. */
  line = 0;

  /** @param {import("../player/stage.js").Stage} stage @param {import("./listing.js").ListingView} listing */
  constructor(stage, listing) {
    this.stage = stage;
    this.language = listing.language;
    this.variables = find(listing.root, ".variables", HTMLElement);
  }

  get beat() {
    return this.beats[this.line];
  }

  /** Of the test on the line, as it is written there. */
  get outcome() {
    const { fact, node } = this.beat ?? {};
    return fact === undefined ? "" : `${fact !== node?.isNegated}`;
  }

  get isOver() {
    return this.position === this.walker?.replay.length && this.line === this.beats.length - 1;
  }

  /** @param {number} position */
  open(position) {
    const beats = this.walker?.beatsAt(position) ?? [];
    [this.position, this.line, this.beats] = [
      position,
      0,
      position ? beats : [undefined, ...beats],
    ];
  }

  /** @param {number} count of lines, which may be negative or endless @returns the position there */
  advance(count) {
    const length = this.walker?.replay.length ?? 0;
    if (!Number.isFinite(count)) this.open(count > 0 ? length : 0);
    let line = this.line + count;
    while (line >= this.beats.length && this.position < length) {
      line -= this.beats.length;
      this.open(this.position + 1);
    }
    while (line < 0 && this.position > 0) {
      this.open(this.position - 1);
      line += this.beats.length;
    }
    this.line = Math.max(0, Math.min(line, this.beats.length - 1));
    return this.position;
  }

  /** @param {Replay} replay @param {import("./walker.js").Flow} flow @param {number} [line] to open at */
  show(replay, flow, line) {
    const isNew = replay !== this.walker?.replay || flow !== this.walker.flow;
    if (isNew) this.walker = new Walker(replay, flow);
    if (isNew || replay.position !== this.position) this.open(replay.position);
    if (line) this.line = Math.min(line, this.beats.length - 1);
    const { beat } = this;
    if (!beat) return this.hide();
    this.stage.board.update({ probe: probe(replay, beat), early: this.earlyLook(replay) });
    setFitted(this.stage.sentence, this.tell(replay, beat));
    const values = Object.entries(variables(replay, beat, this.language.value));
    this.variables.replaceChildren(
      ...values.flatMap(([name, value]) =>
        value === undefined ? [] : make("span", {}, make("b", {}, name), ` = ${value}`),
      ),
    );
  }

  hide() {
    this.stage.board.update({ probe: [], early: undefined });
    this.variables.replaceChildren();
  }

  /** Which of these lines makes the step's mark, or -1. @param {Replay} replay */
  markLine(replay) {
    const tag = `${replay.action(this.position - 1).name}.mark`;
    return this.beats.findIndex((beat) => beat?.node.does.includes(tag));
  }

  /** A cell that has been popped keeps its old mark, or its lack of one, until that line. @param {Replay} replay */
  earlyLook(replay) {
    const { op, mark } = replay.action(this.position - 1);
    if (op !== "pop" || !mark || this.markLine(replay) <= this.line) return;
    return { cell: replay.current, look: mark === "visited" ? BARE : VISITED };
  }

  /** @param {Replay} replay @param {Beat} beat */
  tell(replay, beat) {
    const step = this.position - 1;
    const { op, mark } = replay.action(step);
    const marksLater = !replay.run.containers[0].turns || op === "pop" ? this.markLine(replay) : -1;
    if (step >= 0 && !this.line) {
      return op ? deed(replay, step, { op, mark: marksLater > 0 ? null : mark }) : sentence(replay);
    }
    if (mark && this.line === marksLater && beat.fact === undefined)
      return deed(replay, step, { op: null, mark });
    const { test, sets, calls, next, does } = beat.node;
    const values = valuesOf(replay, beat.frame);
    if (test && !(sets === "to" && beat.fact)) return say(finding(replay, beat), values);
    if (calls) return say(calls === "visit" ? "line.call" : "line.walk", values);
    if (sets && (sets !== "key" || values.keys)) return say(`line.${sets}`, values);
    if (does.includes("push.mark") && replay.run.containers[0].turns)
      return say("line.mark", values);
    return next ? say("line", { number: beat.line }) : say("line.return");
  }
}

/** The phrase for a test's outcome. @param {Replay} replay @param {Beat} beat */
function finding({ run, maze }, { node: { test }, fact, frame: { to = 0 } }) {
  if (test === "free" && run.fault) return fact ? "free.passes" : "free.no";
  if (test === "free" && !fact) {
    return `free.${to < 0 ? "outside" : maze.cells[to] === WALL ? "wall" : "marked"}`;
  }
  return `${test}${test === "more" && run.containers[1] ? "-sides" : ""}.${fact ? "yes" : "no"}`;
}

/** The row and column of `to`, even off the grid. @param {Replay} replay @param {Frame} frame @returns {[number, number] | undefined} */
function placeOfTo({ maze, run }, { from, to }) {
  if (!from) return to === undefined ? undefined : place(maze, to);
  const [[row, col], way] = [place(maze, from[0]), run.order[from[1]]];
  return [row + ROW_STEP[way], col + COL_STEP[way]];
}

/** For a phrase. @param {Replay} replay @param {Frame} frame */
function valuesOf(replay, frame) {
  const { run, maze, entries } = replay;
  const { cell = maze.start, d = 0, k = 0, n = 0, g, to = 0 } = frame;
  return {
    cell: showCell(run, cell),
    to: showPlace(run, placeOfTo(replay, frame) ?? place(maze, maze.start)),
    way: say(`way.${run.order[d] ?? 0}`),
    k: showCell(run, entries.cell[k]),
    n,
    bound: showKey(replay.bound),
    keys: g === undefined ? "" : working(replay, g, to),
  };
}

/** By their names in the listing. @param {Replay} replay @param {Beat} beat @param {string} language */
function variables(replay, { frame, state }, language) {
  const { run, ranking, containers, entries } = replay;
  const { cell, d, to = 0, k, n, g } = frame;
  const [at, contents] = [placeOfTo(replay, frame), containers[state.side]];
  const hasArrays = language === "c" || (containers[1] && /cpp|java/.test(language));
  const [seat, direction] = contents.container.turns ? ["seat", "di"] : ["cell", "d"];
  const isIndex = hasArrays && contents.container.discipline === "queue" && k !== undefined;
  const index = isIndex && (k < 0 ? -1 : indexIn(containers[replay.side(entries.step[k])], k));
  return {
    s: containers[1] ? state.side : undefined,
    n,
    [seat]: cell === undefined ? undefined : showCell(run, cell),
    [direction]: d === undefined ? undefined : `${d} ${ARROWS[run.order[d]] ?? ""}`.trim(),
    to: at && showPlace(run, at),
    g,
    f: g === undefined || !ranking ? undefined : showKey(ranking.key(g, to)),
    bound: replay.bound === undefined ? undefined : showKey(replay.bound),
    k: isIndex ? index : k === undefined ? undefined : k < 0 ? "–" : showCell(run, entries.cell[k]),
    ...(hasArrays ? contents.indices : {}),
  };
}

/** A frame round the neighbour that is looked at, joined to the cell in hand. @param {Replay} replay @param {Beat} beat */
function probe(replay, { frame, node, fact }) {
  const at = placeOfTo(replay, frame);
  if (!at || !frame.from) return [];
  const [[x, y], [toX, toY]] = [centre(replay.maze, frame.from[0]), [at[1] + 0.5, at[0] + 0.5]];
  const colour = node.test === "free" ? (fact ? "good" : "bad") : "ink";
  const stem = `M${x + 0.3 * (toX - x)} ${y + 0.3 * (toY - y)}L${x + 0.6 * (toX - x)} ${y + 0.6 * (toY - y)}`;
  const d = stem + (frame.to === -1 ? "" : square(toX, toY, 0.4));
  return [
    { d, colour: "panel", width: 0.17 },
    { d, colour, width: 0.09 },
  ];
}
