// The search tree, which grows in step with the board. For all-paths it is the recursion tree.
import { closest, find, reveal, svg } from "../dom.js";
import { showCell, widestCell } from "../notation.js";
import { legendItem } from "../player/legend.js";
import { say } from "../say.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 * @typedef {number[][]} Outline the leftmost and rightmost column of each level of a subtree
 * @typedef {object} Node
 * @property {number} entry
 * @property {number} left the step that took it out for good
 * @property {Node | undefined} parent
 * @property {number} depth
 * @property {Node[]} children
 * @property {number} x in columns
 * @property {SVGElement} [element]
 */

const MOST_NODES = 3000;
// In tenths of an em.
const [LEVEL, HEIGHT, LETTER, GAP] = [22, 15, 5.4, 5];

/** The nodes, and the node of each entry: a frame that is pushed back keeps its own. @param {Replay} replay */
function grow(replay) {
  /** @type {Node[]} */
  const nodes = [];
  /** @type {Node[]} */
  const byEntry = [];
  for (let step = 0; step < replay.length && nodes.length < MOST_NODES; step++) {
    const { name, op } = replay.action(step);
    const entry = replay.steps.entry[step];
    if (name === "turn") {
      byEntry[entry] = byEntry[replay.steps.entry[step - 1]];
    } else if (op === "push") {
      const parent = byEntry[replay.entries.parent[entry]];
      const depth = parent ? parent.depth + 1 : 0;
      byEntry[entry] = { entry, left: Infinity, parent, depth, children: [], x: 0 };
      parent?.children.push(byEntry[entry]);
      nodes.push(byEntry[entry]);
    } else if (op === "pop" && replay.action(step + 1).name !== "turn") {
      byEntry[entry].left = step;
    }
  }
  return { nodes, byEntry };
}

/**
 * Stand a node's subtrees as close together as they go.
 * @param {Node} node whose children get an `x` that is counted from it
 * @param {Map<Node, Outline>} outlines of those subtrees
 * @param {boolean} isCentred or else it stands over its first child, so that a dive runs straight down
 * @returns {Outline}
 */
function pack({ children }, outlines, isCentred) {
  /** @type {Outline} */
  const levels = [];
  for (const child of children) {
    const outline = outlines.get(child) ?? [];
    const gaps = outline.slice(0, levels.length).map(([left], at) => levels[at][1] + 1 - left);
    child.x = Math.max(0, ...gaps);
    outline.forEach(([left, right], at) => {
      levels[at] = [levels[at]?.[0] ?? left + child.x, right + child.x];
    });
    outlines.delete(child);
  }
  const middle = isCentred ? (children.at(-1)?.x ?? 0) / 2 : 0;
  for (const child of children) child.x -= middle;
  return [[0, 0], ...levels.map((ends) => ends.map((end) => end - middle))];
}

/** @param {Node[]} nodes each after its parent @param {boolean} isCentred @returns how many columns they take */
function layOut(nodes, isCentred) {
  const outlines = new Map();
  for (const node of nodes.toReversed()) outlines.set(node, pack(node, outlines, isCentred));
  let width = 0;
  for (const node of nodes) {
    const ends = node.parent ? [] : outlines.get(node).flat();
    node.x += node.parent ? node.parent.x : width - Math.min(...ends);
    if (!node.parent) width = node.x + Math.max(...ends) + 1;
  }
  return width;
}

export class Tree {
  /** @type {Replay | null} */
  replay = null;
  /** @type {ReturnType<typeof grow>} */
  grown = { nodes: [], byEntry: [] };

  /** @param {HTMLElement} root @param {import("../player/stage.js").Stage} stage @param {import("../player/transport.js").Transport} transport */
  constructor(root, { board }, transport) {
    this.root = root;
    this.window = find(root, ".window", HTMLElement);
    const key = ["held", "left", "current", "path"].map(legendItem);
    find(root, ".legend", HTMLElement).append(...key);
    this.window.addEventListener("click", (event) => {
      const step = closest(event, "[data-step]")?.dataset.step;
      if (step) transport.jump(Number(step));
    });
    this.window.addEventListener("pointermove", (event) => {
      board.update({ pointed: Number(closest(event, "[data-cell]")?.dataset.cell ?? -1) });
    });
    this.window.addEventListener("pointerleave", () => board.update({ pointed: -1 }));
    board.canvas.addEventListener("pointermove", (event) => this.point(board.cellUnder(event)));
    board.canvas.addEventListener("pointerleave", () => this.point(-1));
  }

  /** @param {number} cell */
  point(cell) {
    for (const node of this.window.querySelectorAll(".pointed")) node.classList.remove("pointed");
    for (const node of this.window.querySelectorAll(`[data-cell="${cell}"]`)) {
      node.classList.add("pointed");
    }
  }

  /** @param {Replay | null} replay */
  show(replay) {
    if (replay !== this.replay) this.window.replaceChildren(...(replay ? [this.draw(replay)] : []));
    this.replay = replay;
    if (!replay) return;
    const { nodes, byEntry } = this.grown;
    const { position, found } = replay;
    const path = new Set(found ? replay.pathEntries(found - 1).map((entry) => byEntry[entry]) : []);
    const current = replay.current < 0 ? undefined : byEntry[replay.steps.entry[position - 1]];
    for (const node of nodes) {
      const isGrown = replay.entries.step[node.entry] < position;
      const state = isGrown ? (node.left < position ? "left" : "held") : "unborn";
      const names = `${state}${path.has(node) ? " path" : ""}${node === current ? " current" : ""}`;
      if (node.element?.getAttribute("class") !== names) node.element?.setAttribute("class", names);
    }
    const label = (current ?? nodes[0]).element?.lastElementChild;
    if (label) reveal(this.window, label);
  }

  /** @param {Replay} replay */
  draw(replay) {
    this.grown = grow(replay);
    const { nodes } = this.grown;
    const isCut = nodes.length === MOST_NODES;
    const title = say(isCut ? "tree-cut" : "tree", { count: MOST_NODES });
    find(this.root, "h2", HTMLElement).textContent = title;
    const box = LETTER * widestCell(replay.run).length + GAP;
    const width = layOut(nodes, !replay.holdsPath) * (box + GAP) + GAP;
    const height = (Math.max(...nodes.map((node) => node.depth)) + 1) * LEVEL;
    /** @param {Node} node */
    const centre = (node) => [(node.x + 0.5) * (box + GAP) + GAP / 2, (node.depth + 0.5) * LEVEL];
    for (const node of nodes) {
      const [[x, y], [fromX, fromY]] = [centre(node), centre(node.parent ?? node)];
      const [cell, step] = [replay.entries.cell[node.entry], replay.entries.step[node.entry]];
      const edge = `M${fromX} ${fromY + HEIGHT / 2}V${y - LEVEL / 2}H${x}V${y - HEIGHT / 2}`;
      node.element = svg(
        "g",
        { "data-cell": cell, "data-step": step + 1 },
        svg("path", { d: node.parent ? edge : "" }),
        svg("rect", { x: x - box / 2, y: y - HEIGHT / 2, width: box, height: HEIGHT, rx: 3 }),
        svg("text", { x, y: y + 3.5 }, showCell(replay.run, cell)),
      );
    }
    const drawing = {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": title,
    };
    const picture = svg("svg", drawing, ...nodes.flatMap((node) => node.element ?? []));
    picture.style.setProperty("--width", `${width / 10}em`);
    picture.style.setProperty("--height", `${height / 10}em`);
    return picture;
  }
}
