// Every path of a run, in a list that holds only the rows in sight.
import { button, closest, find, make, part } from "../dom.js";
import { arrowBetween } from "../maze.js";
import { say } from "../say.js";

/** @typedef {import("../player/replay.js").Replay} Replay */

const MOST_ARROWS = 60;
const ROW_HEIGHT = 1.75; // em, as in css/lab/result.css

export class PathList {
  /** @type {Replay | null} */
  replay = null;

  /** @param {HTMLElement} root @param {(position: number) => void} jump */
  constructor(root, jump) {
    this.root = root;
    this.window = find(root, ".paths", HTMLElement);
    this.rows = find(this.window, ".rows", HTMLElement);
    /** @param {number | undefined} step */
    const goTo = (step) => step !== undefined && jump(step + 1);
    button(root, "previous").addEventListener("click", () => goTo(this.previous));
    button(root, "next").addEventListener("click", () => goTo(this.next));
    this.rows.addEventListener("click", (event) => {
      goTo(this.replay?.finds[Number(closest(event, "button")?.dataset.path)]);
    });
    this.window.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.window);
  }

  get previous() {
    const { finds = [], position = 0 } = this.replay ?? {};
    return finds.findLast((step) => step + 1 < position);
  }

  get next() {
    return this.replay?.finds[this.replay.found];
  }

  get rowHeight() {
    return ROW_HEIGHT * parseFloat(getComputedStyle(this.window).fontSize);
  }

  /** @param {Replay} replay */
  show(replay) {
    const { found, finds, run } = replay;
    const { window, rowHeight } = this;
    this.replay = replay;
    const tally = { found, all: finds.length };
    part(this.root, "tally").textContent = say(run.truncated ? "paths-cut" : "paths-so-far", tally);
    this.rows.style.height = `${finds.length * ROW_HEIGHT}em`;
    const top = (found - 1) * rowHeight;
    if (top < window.scrollTop || top + rowHeight > window.scrollTop + window.clientHeight + 1) {
      window.scrollTop = top - rowHeight;
    }
    this.draw();
  }

  draw() {
    const { replay, window, rowHeight, rows } = this;
    if (!replay) return;
    const first = Math.max(0, Math.floor(window.scrollTop / rowHeight));
    const room = Math.ceil(window.clientHeight / rowHeight) + 2;
    const count = Math.max(0, Math.min(room, replay.finds.length - first));
    rows.style.paddingTop = `${first * ROW_HEIGHT}em`;
    while (rows.children.length > count) rows.lastElementChild?.remove();
    while (rows.children.length < count) rows.append(make("button", { type: "button" }));
    rows.querySelectorAll("button").forEach((row, at) => {
      fillRow(row, replay, first + at);
    });
  }
}

/** @param {HTMLElement} row @param {Replay} replay @param {number} number */
function fillRow(row, replay, number) {
  const path = replay.path(number);
  const arrows = path
    .slice(1, MOST_ARROWS)
    .map((cell, at) => arrowBetween(replay.maze, path[at], cell));
  const [phrase, count] = replay.run.notation.counts_cells
    ? ["path-cells", path.length]
    : [path.length === 2 ? "path-step" : "path-steps", path.length - 1];
  row.dataset.path = String(number);
  row.ariaCurrent = number === replay.found - 1 ? "true" : null;
  row.textContent = `${say(phrase, { number: number + 1, count })} ${arrows.join("")}`;
}
