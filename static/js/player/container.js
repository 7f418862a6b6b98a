// The stack or queue beside the maze. Only the entries that fit are in the page.
import { closest, find, make, part } from "../dom.js";
import { ARROWS, place } from "../maze.js";
import { showCell } from "../notation.js";
import { number, say } from "../say.js";

/**
 * @typedef {import("./replay.js").Replay} Replay
 * @typedef {{place: number} | {hidden: number, turnTo: number}} Row an entry, or a fold of many
 */

/** @param {Replay} replay @param {number} entry */
function keys({ maze, run, cell, cost }, entry) {
  const [down, across] = place(maze, cell[entry]).map((n, at) =>
    Math.abs(n - place(maze, maze.exit)[at]),
  );
  const [g, h] = [cost[entry], run.order.length === 8 ? Math.max(down, across) : down + across];
  return { dijkstra: `g ${g}`, greedy: `h ${h}` }[run.options.solver] ?? `g${g} h${h} f${g + h}`;
}

/** An entry's text, and a note in smaller type. @param {Replay} replay @param {number} entry */
export function describe(replay, entry) {
  const { maze, run } = replay;
  const cell = showCell(maze, replay.cell[entry]);
  if (run.container === "calls") return [`visit${cell}`, ""];
  if (run.container === "frames") {
    return [`${replay.ordinals[replay.cell[entry]]} ${cell} ${ARROWS[replay.facing(entry)]}`, ""];
  }
  if (run.container === "priority") return [cell, keys(replay, entry)];
  const from = replay.link[entry];
  if (run.holdsPath || from < 0) return [cell, ""];
  return [cell, say("from", { cell: showCell(maze, replay.cell[from]) })];
}

/**
 * Both ends stay in view, and what lies between folds away.
 * @param {number} size @param {number} room @param {number} skip entries scrolled past
 * @returns {Row[]}
 */
export function rowsFor(size, room, skip) {
  /** @param {number} from @param {number} count */
  const run = (from, count) => Array.from({ length: count }, (_, at) => ({ place: from + at }));
  if (size <= room) return run(0, size);
  const tail = Math.max(1, Math.floor(room / 4));
  const page = Math.max(1, room - tail - 2);
  const above = skip ? [{ hidden: skip, turnTo: Math.max(0, skip - page) }] : [];
  if (size - skip < room) return [...above, ...run(skip, size - skip)];
  const shown = skip ? page : page + 1;
  const below = { hidden: size - skip - shown - tail, turnTo: skip + shown };
  return [...above, ...run(skip, shown), below, ...run(size - tail, tail)];
}

export class ContainerView {
  /** @type {Replay | null} */
  replay = null;
  skip = 0;
  room = 4;
  /** @type {(cell: number) => void} */
  onPoint = () => {};
  /** @type {(position: number, place: number) => void} */
  onJump = () => {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.list = find(root, "ol", HTMLOListElement);
    new ResizeObserver(() => this.measure()).observe(this.list);
    this.list.addEventListener("click", (event) => {
      const { entry, turnTo, place } = closest(event, "button")?.dataset ?? {};
      if (turnTo) this.show(this.replay, Number(turnTo));
      else if (entry) this.onJump(Number(entry) + 1, Number(place));
    });
    for (const type of ["pointerover", "focusin"]) {
      this.list.addEventListener(type, (event) => {
        this.onPoint(Number(closest(event, "button")?.dataset.cell || -1));
      });
    }
    for (const type of ["pointerleave", "focusout"]) {
      this.list.addEventListener(type, () => this.onPoint(-1));
    }
  }

  measure() {
    const style = getComputedStyle(this.list);
    const slot = parseFloat(style.getPropertyValue("--slot")) * parseFloat(style.fontSize);
    const length = style.flexDirection === "column" ? style.height : style.width;
    this.room = Math.max(4, Math.floor((parseFloat(length) - 8) / slot) || 0);
    this.show(this.replay, this.skip);
  }

  /** @param {Replay | null} replay @param {number} [skip] */
  show(replay, skip = 0) {
    this.replay = replay;
    this.skip = skip;
    const rows = rowsFor(replay?.size ?? 0, this.room, skip);
    while (this.list.children.length > rows.length) this.list.lastElementChild?.remove();
    part(this.root, "size").textContent = number(replay?.size ?? 0);
    if (!replay) return;
    part(this.root, "name").textContent = say(`${replay.run.container}.name`);
    this.root.classList.toggle("line", !replay.isStack);
    rows.forEach((row, at) => {
      this.fill(this.buttons[at] ?? this.addButton(), row, replay);
    });
  }

  get buttons() {
    return this.list.getElementsByTagName("button");
  }

  addButton() {
    const button = make("button", { type: "button" });
    button.append(make("span"), make("small"));
    this.list.appendChild(make("li")).append(button);
    return button;
  }

  /** @param {HTMLButtonElement} button @param {Row} row @param {Replay} replay */
  fill(button, row, replay) {
    const [text, note] = button.children;
    const item = /** @type {HTMLElement} */ (button.parentElement);
    delete item.dataset.end;
    if ("hidden" in row) {
      button.className = "entry gap";
      Object.assign(button.dataset, { entry: "", cell: "", turnTo: row.turnTo });
      [text.textContent, note.textContent] = [say("more", { count: row.hidden }), ""];
      return;
    }
    const entry = replay.entry(row.place);
    button.className = entry === replay.position - 1 ? "entry current" : "entry";
    Object.assign(button.dataset, {
      entry,
      place: row.place,
      cell: replay.cell[entry],
      turnTo: "",
    });
    [text.textContent, note.textContent] = describe(replay, entry);
    const isLast = row.place === replay.size - 1 && replay.run.container === "queue";
    const ends = [row.place === 0 && "first", isLast && "last"].filter(Boolean);
    if (ends.length)
      item.dataset.end = ends.map((e) => say(`${replay.run.container}.${e}`)).join(" ");
  }

  /** @param {number} entry */
  buttonFor(entry) {
    return [...this.buttons].find((button) => button.dataset.entry === String(entry));
  }

  /** Light up the entries for a cell. @param {number} cell */
  point(cell) {
    for (const button of this.buttons) {
      button.classList.toggle("pointed", button.dataset.cell === String(cell));
    }
  }
}
