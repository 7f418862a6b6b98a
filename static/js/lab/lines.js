// Stepping by line: which line has just run, what it found, and the variables as they then stand.
import { centre, square } from "../board/figure.js";
import { find, make, setFitted } from "../dom.js";
import { deed, sentence } from "../player/sentence.js";
import { BARE, VISITED } from "../player/timeline.js";
import { ringFate } from "./arrays.js";
import { indices, placeOfTo, tell, variables } from "./line-words.js";
import { Walker } from "./walker.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 * @typedef {import("./walker.js").Beat} Beat
 */

export class Lines {
  /** @type {Walker | undefined} */
  walker;
  position = 0;
  /** Those of this position. At the first, nothing has run yet. @type {(Beat | undefined)[]} */
  beats = [];
  /** Which of them is on show. */
  line = 0;
  /** The step at which the listing's circular queue overflows, after which it has no indices. */
  overflow = Infinity;
  /** The line and its variables, under the maze, for a screen on which the listing is out of sight. */
  nearby = make("p", { className: "line-now", ariaHidden: "true" });

  /** @param {import("../player/stage.js").Stage} stage @param {import("./listing.js").ListingView} listing */
  constructor(stage, listing) {
    this.stage = stage;
    this.language = listing.language;
    this.variables = find(listing.root, ".variables", HTMLElement);
    find(stage.root, ".figure", HTMLElement).append(this.nearby);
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

  /** @param {Replay} replay @param {import("./listing.js").Steppable} listing @param {number} [line] to open at */
  show(replay, listing, line) {
    if (replay !== this.walker?.replay || listing !== this.walker.flow)
      this.follow(replay, listing);
    if (replay.position !== this.position) this.open(replay.position);
    if (line) this.line = Math.min(line, this.beats.length - 1);
    const { beat } = this;
    if (!beat) return this.hide();
    this.stage.board.update({ probe: probe(replay, beat), early: this.earlyLook(replay) });
    setFitted(this.stage.sentence, this.tellStep(replay, beat) ?? tell(replay, beat, this.isOver));
    const language = this.language.value;
    const values = {
      ...variables(replay, beat, language),
      ...(replay.position <= this.overflow && indices(replay, beat, language, listing.ring)),
    };
    const shown = Object.entries(values).filter(([, value]) => value !== undefined);
    this.variables.replaceChildren(
      ...shown.map(([name, value]) => make("span", {}, make("b", {}, name), ` = ${value}`)),
    );
    const code = listing.lines[beat.line - 1].map(([text]) => text).join("");
    const statement = make("b", {}, code.trim());
    statement.dataset.outcome = this.outcome;
    this.nearby.replaceChildren(statement, shown.map((pair) => pair.join("=")).join("  "));
  }

  /** In another language, it stays at the same direction and the same test. @param {Replay} replay @param {import("./listing.js").Steppable} flow */
  follow(replay, flow) {
    const old = replay === this.walker?.replay && this.line ? this.beat : undefined;
    this.walker = new Walker(replay, flow);
    this.overflow = flow.ring ? ringFate(replay, 0, flow.ring).overflow : Infinity;
    this.open(replay.position);
    if (!old) return;
    const alike = this.beats.filter(
      (beat) => beat?.frame.d === old.frame.d && beat?.frame.cell === old.frame.cell,
    );
    const same = alike.find(
      (beat) => beat?.node.test === old.node.test && beat?.node.sets === old.node.sets,
    );
    this.line = Math.max(0, this.beats.indexOf(same ?? alike[0]));
  }

  hide() {
    this.stage.board.update({ probe: [], early: undefined });
    this.variables.replaceChildren();
    this.nearby.replaceChildren();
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

  /** If the line makes the step, or its mark. @param {Replay} replay @param {Beat} beat */
  tellStep(replay, beat) {
    const step = this.position - 1;
    const { op, mark } = replay.action(step);
    // A footprint is left before its push, so a later line that leaves one is the next push's.
    const markLine = op === "push" && replay.run.containers[0].turns ? -1 : this.markLine(replay);
    if (step >= 0 && !this.line) {
      return op ? deed(replay, step, { op, mark: markLine > 0 ? null : mark }) : sentence(replay);
    }
    const makesMark = mark && this.line === markLine && beat.fact === undefined;
    return makesMark ? deed(replay, step, { op: null, mark }) : undefined;
  }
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
