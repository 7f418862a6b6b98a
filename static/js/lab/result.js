// The result of a run: its figures, and its path or paths.
import { find, part } from "../dom.js";
import { arrowBetween, isWeighted } from "../maze.js";
import { showCell } from "../notation.js";
import { number, say } from "../say.js";
import { showCount } from "./counting.js";
import { PathList } from "./paths.js";

/** @typedef {import("../player/replay.js").Replay} Replay */

const MOST_CELLS = 400;

/** A path, with an arrow for each move in the direction that it is read. @param {Replay["run"]} run @param {number[]} path */
function route(run, path) {
  const cells = path.slice(0, MOST_CELLS).map((cell, at) => {
    const arrow = at ? `${arrowBetween(run.maze, path[at - 1], cell)}\u00a0` : "";
    return arrow + showCell(run, cell);
  });
  if (path.length > MOST_CELLS) cells.push("…", say("more", { count: path.length - MOST_CELLS }));
  return cells.join(" ");
}

/** Why there is no path to show. @param {Replay} replay */
function absence({ run, position, length, looks }) {
  if (position < length || run.isPart) return "not-yet";
  if (run.truncated) return "no-path-yet";
  if (run.fault) return "none-printed";
  return looks.some(Boolean) && !run.containers[1] ? "no-route-shaded" : "no-route";
}

export class ResultView {
  /** @type {Replay | null} */
  replay = null;
  found = -1;
  isOver = false;

  /** @param {HTMLElement} root @param {(position: number) => void} jump */
  constructor(root, jump) {
    this.root = root;
    this.paths = new PathList(part(root, "many"), jump);
    this.route = find(root, ".route", HTMLElement);
    this.exitFirst = find(root, "input", HTMLInputElement);
    this.exitFirst.addEventListener("change", () => this.replay && this.showPath(this.replay));
    this.route.addEventListener("click", () => {
      const step = this.replay?.finds[this.found - 1];
      if (step !== undefined && getSelection()?.isCollapsed) jump(step + 1);
    });
  }

  /** @param {Replay | null} replay */
  show(replay) {
    const found = replay?.found ?? 0;
    const isOver = replay?.position === replay?.length && !replay?.run.isPart;
    const isNew = replay !== this.replay;
    if (!isNew && found === this.found && isOver === this.isOver) return;
    Object.assign(this, { replay, found, isOver });
    this.root.classList.toggle("stale", !replay);
    if (!replay) return;
    if (isNew) this.showRemarks(replay);
    // Figures wait for the end, so that a class can be asked to predict them.
    const effort = replay.run.notation.counts_expanded ? "expanded" : "explored";
    this.figure("explored", isOver ? replay.run[effort] : null, effort);
    this.figure("calls", isOver ? replay.entries.cell.length : null);
    this.figure("peak", isOver ? replay.peak : null);
    if (!this.paths.root.hidden) this.paths.show(replay);
    this.showPath(replay);
  }

  /** @param {Replay} replay */
  showRemarks({ run, maze, finds }) {
    const hasCosts = isWeighted(maze);
    const fault = part(this.root, "fault");
    fault.hidden = !run.fault;
    fault.textContent = run.isHarmless ? say("harmless") : (run.fault?.explanation ?? "");
    part(this.root, "ignores").hidden = !hasCosts || run.promise === "cheapest";
    part(this.root, "cost").parentElement?.toggleAttribute("hidden", !hasCosts);
    part(this.root, "calls").parentElement?.toggleAttribute("hidden", !run.bounds.length);
    this.paths.root.hidden = run.promise !== "all" || !finds.length;
    showCount(part(this.root, "count"), run);
  }

  /** @param {string} name @param {number | null} value @param {string} [label] */
  figure(name, value, label) {
    const figure = part(this.root, name);
    figure.textContent = value === null ? "–" : number(value);
    if (label && figure.previousElementSibling)
      figure.previousElementSibling.textContent = say(label);
  }

  /** The only path, or the latest of many. @param {Replay} replay */
  showPath(replay) {
    const { finds, maze, run } = replay;
    // A faulty solver may print a path that no step shows.
    const hasPath = this.found || (this.isOver && run.columns.path);
    const path = hasPath ? replay.path(this.found - 1) : [];
    const [unit, length] = run.notation.counts_cells
      ? ["cells", path.length]
      : ["steps", path.length - 1];
    const cost = path.slice(1).reduce((sum, cell) => sum + maze.cells[cell], 0);
    this.figure("steps", path.length ? length : null, unit);
    this.figure("cost", path.length ? cost : null);
    const isOneOfMany = finds.length > 1 && path.length;
    const heading = isOneOfMany ? "path-number" : run.fault ? "path-printed" : "path";
    part(this.root, "heading").textContent = say(heading, { number: this.found });
    part(this.root, "direction").classList.toggle("idle", !path.length);
    this.route.textContent = path.length
      ? route(run, this.exitFirst.checked ? path.reverse() : path)
      : say(absence(replay));
  }
}
