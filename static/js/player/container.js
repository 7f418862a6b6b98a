// A stack as a pile, or a queue as a line. Only the entries that fit are in the page.
import { closest, make } from "../dom.js";
import { briefly, number, say } from "../say.js";
import { describe, endsAt, rowsFor, widest } from "./entry.js";
import { showKey } from "./ranking.js";

/**
 * @typedef {import("./replay.js").Replay} Replay
 * @typedef {import("./contents.js").Contents} Contents
 */

/** @type {Record<string, number>} */
const MOVES = { ArrowUp: -1, ArrowDown: 1 };

export class ContainerView {
  name = make("span");
  size = make("span", { className: "count" });
  bound = make("span", { className: "bound" });
  list = make("ol");
  /** An unseen entry as wide as any, which gives the others their size. */
  gauge = make("div", { className: "gauge" }, make("span"), make("small"));
  well = make("div", { className: "well" }, this.gauge, this.list);
  root = make("div", {}, make("h2", {}, this.name, " ", this.size, this.bound), this.well);
  /** @type {{replay: Replay, contents: Contents} | null} */
  shown = null;
  skip = 0;
  room = 3;

  /**
   * @param {(cell: number) => void} onPoint
   * @param {(entry: number, place: number) => void} onChoose
   */
  constructor(onPoint, onChoose) {
    const resizes = new ResizeObserver(() => this.measure());
    for (const element of [this.well, this.gauge]) resizes.observe(element);
    this.list.dataset.empty = say("empty");
    this.list.addEventListener("click", (event) => {
      const { entry, turnTo, place } = closest(event, "button")?.dataset ?? {};
      if (turnTo) this.show(Number(turnTo));
      else if (entry) onChoose(Number(entry), Number(place));
    });
    this.list.addEventListener("keydown", (event) => this.moveFocus(event));
    for (const type of ["pointerover", "focusin"]) {
      this.list.addEventListener(type, (event) => {
        onPoint(Number(closest(event, "button")?.dataset.cell || -1));
      });
    }
    for (const type of ["pointerleave", "focusout"]) {
      this.list.addEventListener(type, () => onPoint(-1));
    }
  }

  get buttons() {
    return [...this.list.getElementsByTagName("button")];
  }

  /** @param {Replay} replay @param {Contents} contents */
  load(replay, contents) {
    const [text, note] = this.gauge.children;
    this.shown = { replay, contents };
    this.name.textContent = contents.container.name;
    this.root.className = `container ${contents.container.shape}`;
    [text.textContent, note.textContent] = widest(replay, contents);
    this.measure();
  }

  unload() {
    this.shown = null;
    this.list.replaceChildren();
  }

  measure() {
    const { width, height } = this.gauge.getBoundingClientRect();
    const { clientWidth, clientHeight } = this.list;
    const isPile = this.root.classList.contains("pile");
    const slot = Math.ceil(isPile ? height : width);
    this.list.style.setProperty("--slot", `${slot}px`);
    this.room = Math.max(3, Math.floor((isPile ? clientHeight : clientWidth) / slot) || 0);
    this.show(this.skip);
  }

  /** @param {number} [skip] entries to page past */
  show(skip = 0) {
    if (!this.shown) return;
    const { replay, contents } = this.shown;
    this.skip = skip < contents.size ? skip : 0;
    const rows = rowsFor(contents.size, this.room, this.skip);
    // If some are folded away, the least keys must still be in sight for a question to be fair.
    const fold = rowsFor(contents.size, this.room, 0).findIndex((row) => "hidden" in row);
    if (contents.container.byArrival) contents.unsorted = fold < 0 ? contents.size : fold;
    this.size.textContent = number(contents.size);
    const { bound } = replay;
    this.bound.textContent = bound === undefined ? "" : say("bound", { bound: showKey(bound) });
    while (this.list.children.length > rows.length) this.list.lastElementChild?.remove();
    while (this.list.children.length < rows.length) this.addRow();
    this.buttons.forEach((button, at) => {
      fillRow(button, rows[at], replay, contents);
    });
  }

  /** The container is one stop for Tab. Up and Down move within it. */
  addRow() {
    const tabIndex = this.list.children.length ? -1 : 0;
    const button = make("button", { type: "button", tabIndex }, make("span"), make("small"));
    this.list.append(make("li", {}, button));
  }

  /** @param {KeyboardEvent} event */
  moveFocus(event) {
    if (!MOVES[event.key]) return;
    const { buttons } = this;
    event.preventDefault();
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    buttons[at + MOVES[event.key]]?.focus();
  }

  /** @param {number} entry */
  buttonFor(entry) {
    return this.buttons.find((button) => button.dataset.entry === String(entry));
  }

  /** Light up the entries for a cell. @param {number} cell */
  point(cell) {
    for (const button of this.buttons) {
      button.classList.toggle("pointed", button.dataset.cell === String(cell));
    }
  }
}

/** @param {HTMLButtonElement} button @param {import("./entry.js").Row} row @param {Replay} replay @param {Contents} contents */
function fillRow(button, row, replay, contents) {
  const [text, note] = button.children;
  const item = /** @type {HTMLElement} */ (button.parentElement);
  if ("hidden" in row) {
    button.className = "entry gap";
    Object.assign(button.dataset, { entry: "", cell: "", turnTo: row.turnTo });
    [text.textContent, note.textContent] = [`+${briefly(row.hidden)}`, ""];
    button.title = say("more", { count: row.hidden });
    item.dataset.end = "";
    return;
  }
  const { place } = row;
  const entry = contents.at(place);
  const isNew = replay.entries.step[entry] === replay.position - 1;
  const isStale = replay.isStale(entry);
  button.className = `entry${isNew ? " current" : ""}${isStale ? " copy" : ""}`;
  Object.assign(button.dataset, { entry, place, cell: replay.entries.cell[entry], turnTo: "" });
  [text.textContent, note.textContent] = describe(replay, contents, entry);
  button.title = isStale ? say("stale") : "";
  item.dataset.end = endsAt(contents, place).join(" · ");
}
