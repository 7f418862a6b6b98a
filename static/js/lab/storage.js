// A container as it is stored: an array with its indices, and for a heap its tree too.
import { closest, find, make, reveal, setFitted, setNotice, svg } from "../dom.js";
import { showCell } from "../notation.js";
import { describe } from "../player/entry.js";
import { showKey } from "../player/ranking.js";
import { PATH, stateOf } from "../player/timeline.js";
import { say } from "../say.js";
import {
  HeapArray,
  MOST_HEAP_STEPS,
  queueArray,
  ringArray,
  ringFate,
  stackArray,
} from "./arrays.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 * @typedef {import("./arrays.js").Picture} Picture
 * @typedef {import("./arrays.js").Slot} Slot
 */

const TREE = { levels: 4, width: 400, level: 25, radius: 10.5 };

export class StorageView {
  root = make("div", { className: "storages" });
  /** What the panels were made for. @type {unknown[]} */
  subject = [];
  /** Each shows a container at the present step. @type {(() => void)[]} */
  panels = [];

  /** @param {import("./lab.js").Lab} lab */
  constructor({ stage, transport, player }) {
    const { content } = find(document, "#capacity", HTMLTemplateElement);
    this.capacity = find(document.importNode(content, true), "label", HTMLLabelElement);
    this.field = find(this.capacity, "input", HTMLInputElement);
    this.views = player.views;
    this.stage = stage;
    this.transport = transport;
    find(stage.root, ".containers", HTMLElement).append(this.root);
    /** @param {Event} event */
    const entryOf = (event) => Number(closest(event, "[data-entry]")?.dataset.entry ?? -1);
    this.root.addEventListener("pointerover", (event) => {
      stage.board.update({ pointed: stage.replay?.entries.cell[entryOf(event)] ?? -1 });
    });
    this.root.addEventListener("pointerleave", () => stage.board.update({ pointed: -1 }));
    this.root.addEventListener("click", (event) => {
      const step = stage.replay?.entries.step[entryOf(event)];
      if (step !== undefined) transport.jump(step + 1);
    });
  }

  /** @param {Replay | null} replay */
  show(replay) {
    const { storage, capacity } = this.views.on;
    this.root.hidden = !storage;
    if (!replay || !storage) return;
    const { field } = this;
    const slots = Number(capacity);
    const subject = [replay, storage, slots];
    if (subject.some((item, at) => item !== this.subject[at])) {
      const hadFocus = document.activeElement === field;
      field.valueAsNumber = slots;
      this.root.replaceChildren();
      this.panels = replay.containers.map((_, side) => this.addPanel(replay, side, storage, slots));
      if (hadFocus) field.focus();
    }
    this.subject = subject;
    for (const show of this.panels) show();
  }

  /** @param {Replay} replay */
  stopAtOverflow({ run, current }) {
    if (this.transport.lines?.line) return;
    setFitted(this.stage.sentence, say("overflows", { cell: showCell(run, current) }));
    this.transport.setPlaying(false);
  }

  /** @param {Replay} replay @param {number} side @param {string} wanted @param {number} capacity */
  addPanel(replay, side, wanted, capacity) {
    const { name, discipline } = replay.run.containers[side];
    const kind =
      discipline === "priority"
        ? "heap"
        : discipline === "queue" && wanted === "ring"
          ? "ring"
          : "array";
    const fate = kind === "ring" ? ringFate(replay, side, capacity) : undefined;
    const heap = kind === "heap" ? new HeapArray(replay) : undefined;
    const [indices, tree] = [
      make("span", { className: "indices" }),
      make("div", { className: "levels" }),
    ];
    const array = make("ol", { tabIndex: 0, ariaLabel: name });
    const notice = make("p", { className: "notice", role: "status", hidden: true });
    const rule = make("p", { className: "hint" }, say(`rule.${discipline}.${kind}`, { capacity }));
    const heading = make("div", { className: "row" }, make("h2", {}, name), indices);
    if (fate && !side) heading.append(this.capacity);
    if (fate) rule.append(` ${say("ring-in-c")}`);
    const className = `storage ${kind} ${discipline}`;
    this.root.append(make("section", { className }, heading, tree, array, notice, rule));
    return () => {
      const plain = discipline === "stack" ? stackArray : queueArray;
      const picture =
        heap?.now() ?? (fate ? ringArray(replay, side, capacity, fate) : plain(replay, side));
      const bound = replay.bound === undefined ? [] : [["bound", showKey(replay.bound)]];
      const pairs = [...Object.entries(picture.indices), ...bound];
      indices.textContent = pairs.map((pair) => pair.join("\u00a0=\u00a0")).join(", ");
      array.replaceChildren(...picture.slots.map((slot) => slotItem(replay, side, slot, picture)));
      if (heap) tree.replaceChildren(heapTree(replay, picture.slots));
      setNotice(notice, trouble(picture, fate?.needed ?? 0));
      const latest =
        array.querySelector(".current") ?? array.querySelector("[data-names]:not([data-names=''])");
      if (latest && !heap) reveal(array, latest); // a heap keeps its root in sight
      if (replay.position - 1 === fate?.overflow) this.stopAtOverflow(replay);
    };
  }
}

/** @param {Picture} picture @param {number} needed */
function trouble({ overflow, slots }, needed) {
  if (!slots.length) return say("heap-cut", { count: MOST_HEAP_STEPS });
  if (overflow === undefined) return "";
  return say("overflow", { step: overflow + 1, needed });
}

/** @param {Replay} replay @param {Slot} slot */
function classOf(replay, { entry, isHeld, pre }) {
  const { steps, entries, looks, position } = replay;
  if (entry < 0) return "unused";
  const isWalked =
    pre !== undefined && stateOf(looks[entries.cell[entry]]) === PATH && walked(replay).has(entry);
  const names = {
    [isHeld ? "held" : "left"]: true,
    copy: isHeld && replay.isStale(entry),
    walked: isWalked,
    current: replay.current >= 0 && steps.entry[position - 1] === entry,
  };
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/** @type {WeakMap<Replay, Set<number>>} */
const paths = new WeakMap();

/** Of several copies of a cell on the path, the one that the walk back passes. @param {Replay} replay */
function walked(replay) {
  if (!paths.has(replay))
    paths.set(replay, new Set(replay.finds.length ? replay.pathEntries(0) : []));
  return paths.get(replay) ?? new Set();
}

/** @param {Replay} replay @param {number} side @param {Slot} slot @param {Picture} picture */
function slotItem(replay, side, slot, { indices }) {
  const { index, entry, pre } = slot;
  const contents = replay.containers[side];
  const [text] = entry < 0 ? [""] : describe(replay, contents, entry);
  const key = entry >= 0 && contents.isRanked ? showKey(replay.entries.key[entry]) : "";
  const note = pre === undefined ? key : `pre ${pre}`;
  const box = make("div", {}, make("span", {}, text), make("small", {}, note));
  const item = make("li", { className: classOf(replay, slot) }, make("i", {}, `${index}`), box);
  const names = Object.keys(indices).filter((name) => name !== "size" && indices[name] === index);
  Object.assign(item.dataset, { entry, names: names.join(" ") });
  return item;
}

/** @param {Replay} replay @param {Slot[]} slots */
function heapTree(replay, slots) {
  const { levels, width, level, radius } = TREE;
  /** @param {number} index */
  const centre = (index) => {
    const depth = Math.floor(Math.log2(index + 1));
    return [((index + 1.5 - 2 ** depth) * width) / 2 ** depth, (depth + 0.5) * level];
  };
  const shown = slots.slice(0, 2 ** levels - 1).filter((slot) => slot.isHeld);
  const edges = shown.slice(1).map(({ index }) => `M${centre(index)}L${centre((index - 1) >> 1)}`);
  const nodes = shown.map((slot) => {
    const [[x, y], text] = [centre(slot.index), showKey(replay.entries.key[slot.entry])];
    const half = Math.max(radius, 3.2 * text.length + 2);
    return svg(
      "g",
      { class: classOf(replay, slot), "data-entry": slot.entry },
      svg("rect", { x: x - half, y: y - radius, width: 2 * half, height: 2 * radius, rx: radius }),
      svg("text", { x, y: y + 4 }, text),
      svg("text", { x: x - half - 4, y: y - 7, class: "index" }, `${slot.index}`),
    );
  });
  const frame = {
    viewBox: `0 0 ${width} ${levels * level}`,
    role: "img",
    "aria-label": say("heap"),
  };
  return svg("svg", frame, svg("path", { d: edges.join("") }), ...nodes);
}
