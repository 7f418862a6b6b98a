// The result of a run: its figures, its path, and the paths found so far when there are many.
import { closest, find, make, part } from "../dom.js";
import { ARROWS, wayBetween } from "../maze.js";
import { notation, showCell } from "../notation.js";
import { number, say } from "../say.js";
import { showCount } from "./counting.js";

/** @typedef {import("../player/replay.js").Replay} Replay */

const MOST_CELLS = 400;
const MOST_PATHS = 12;

/** A path, with an arrow for each move in the direction that it is read. @param {Replay["maze"]} maze @param {number[]} path */
export function route(maze, path) {
  const cells = path.slice(0, MOST_CELLS).map((cell, at) => {
    const arrow = at ? `${ARROWS[wayBetween(maze, path[at - 1], cell)] ?? "⇢"}\u00a0` : "";
    return arrow + showCell(maze, cell);
  });
  if (path.length > MOST_CELLS) cells.push("…", say("more", { count: path.length - MOST_CELLS }));
  return cells.join(" ");
}

export class ResultView {
  /** @type {Replay | null} */
  replay = null;
  found = -1;
  isOver = false;

  /** @param {HTMLElement} root @param {(position: number) => void} jump */
  constructor(root, jump) {
    this.root = root;
    this.paths = find(root, ".paths", HTMLElement);
    this.route = find(root, ".route", HTMLElement);
    this.exitFirst = find(root, "input", HTMLInputElement);
    this.exitFirst.addEventListener("change", () => this.replay && this.showPath(this.replay));
    for (const target of [this.paths, this.route]) {
      target.addEventListener("click", (event) => {
        const step = closest(event, "[data-step]")?.dataset.step;
        if (step && getSelection()?.isCollapsed) jump(Number(step) + 1);
      });
    }
  }

  /** @param {Replay | null} replay */
  show(replay) {
    const listsPaths = replay?.run.container === "calls" && replay.finds.length > 0;
    const found = replay?.found ?? 0;
    const isOver = replay?.position === replay?.length;
    this.root.hidden = !replay;
    if (replay && replay !== this.replay) showCount(part(this.root, "count"), replay.run);
    if (replay === this.replay && found === this.found && isOver === this.isOver) return;
    Object.assign(this, { replay, found, isOver });
    if (!replay) return;
    // Figures wait for the end, so that a class can be asked to predict them.
    const { run } = replay;
    this.figure(
      "explored",
      isOver ? run.explored : null,
      notation.counts_expanded ? "expanded" : "explored",
    );
    this.figure("peak", isOver ? run.peak : null);
    const warning = part(this.root, "fault");
    warning.hidden = !run.fault;
    warning.textContent = `${run.fault?.label}. ${run.fault?.explanation}`;
    part(this.root, "ignores").hidden = !run.weighted || run.weighsCosts;
    part(this.root, "many").hidden = !listsPaths;
    if (listsPaths) this.showPaths(replay);
    this.showPath(replay);
  }

  /** @param {string} name @param {number | null} value @param {string} [label] */
  figure(name, value, label) {
    const figure = part(this.root, name);
    figure.textContent = value === null ? "–" : number(value);
    if (label && figure.previousElementSibling)
      figure.previousElementSibling.textContent = say(label);
    return figure;
  }

  /** @param {Replay} replay */
  showPaths(replay) {
    const { finds, run } = replay;
    const tally = { found: this.found, all: finds.length };
    part(this.root, "tally").textContent = say(run.truncated ? "paths-cut" : "paths-so-far", tally);
    const first = Math.max(0, this.found - MOST_PATHS);
    const buttons = finds.slice(first, this.found).map((step, at) => {
      const values = { number: first + at + 1, steps: replay.sizeAfter[step] - 1 };
      const button = make("button", { type: "button", textContent: say("path-steps", values) });
      button.dataset.step = String(step);
      return button;
    });
    this.paths.replaceChildren(...buttons.reverse());
  }

  /** The only path, or the latest of many. @param {Replay} replay */
  showPath(replay) {
    const { finds, maze, run } = replay;
    const printed = this.isOver && run.fault?.printed?.length ? [...run.fault.printed] : null;
    const path = printed ?? (this.found ? replay.path(this.found - 1) : []);
    const heading = finds.length > 1 ? say("path-number", { number: this.found }) : say("path");
    const none = say(
      !this.isOver
        ? "not-yet"
        : run.truncated
          ? "no-path-yet"
          : run.fault
            ? "none-printed"
            : "no-route",
    );
    const [unit, less] = notation.counts_cells ? ["cells", 0] : ["steps", 1];
    const cost = path.slice(1).reduce((sum, cell) => sum + maze.cells[cell], 0);
    this.figure("steps", path.length ? path.length - less : null, unit);
    this.figure("cost", path.length ? cost : null).parentElement?.toggleAttribute(
      "hidden",
      !run.weighted,
    );
    part(this.root, "heading").textContent = path.length ? heading : say("path");
    part(this.root, "direction").hidden = !path.length;
    this.route.dataset.step = this.found ? String(finds[this.found - 1]) : "";
    this.route.textContent = path.length
      ? route(maze, this.exitFirst.checked ? path.reverse() : path)
      : none;
  }
}
