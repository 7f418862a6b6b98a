// The search tree, which grows in step with the board. For all-paths it is the recursion tree.
import { colour } from "../board/board.js";
import { find, make } from "../dom.js";
import { showCell } from "../notation.js";
import { say } from "../say.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 * @typedef {object} Node
 * @property {number} step that pushed it
 * @property {number} left the step that took it out for good
 * @property {Node | undefined} parent
 * @property {number} depth
 * @property {number} leaves
 * @property {number} first its place among all the leaves
 */

const MOST_NODES = 3000;
const MARGIN = 14;

/** Each node over the middle of its own leaves. @param {Replay} replay */
function layOut(replay) {
  /** @type {Node[]} */
  const nodes = [];
  /** @type {Map<number, Node | undefined>} */
  const byEntry = new Map();
  for (let step = 0; step < replay.length && nodes.length < MOST_NODES; step++) {
    const { name, op } = replay.action(step);
    const linked = byEntry.get(replay.link[step]);
    if (name === "turn") {
      byEntry.set(step, byEntry.get(replay.link[step - 1]));
    } else if (op === "push") {
      const node = {
        step,
        left: Infinity,
        parent: linked,
        depth: (linked?.depth ?? -1) + 1,
        leaves: 0,
        first: 0,
      };
      nodes.push(node);
      byEntry.set(step, node);
    } else if (op === "pop" && linked && replay.action(step + 1).name !== "turn") {
      linked.left = step;
    }
  }
  for (const node of nodes.toReversed()) {
    node.leaves ||= 1;
    if (node.parent) node.parent.leaves += node.leaves;
  }
  const used = new Map();
  for (const node of nodes) {
    node.first = used.get(node.parent) ?? node.parent?.first ?? 0;
    used.set(node.parent, node.first + node.leaves);
  }
  return nodes;
}

export class Tree {
  canvas = make("canvas", { role: "img", ariaLabel: say("tree") });
  /** @type {Replay | null} */
  replay = null;
  /** @type {Node[]} */
  nodes = [];
  pointed = -1;
  /** Where each node in sight was drawn. @type {Map<Node, [number, number]>} */
  places = new Map();

  /** @param {import("./lab.js").Lab} lab */
  constructor(lab) {
    const { board } = lab.stage;
    this.stage = lab.stage;
    find(lab.root, ".tree .board", HTMLElement).append(this.canvas);
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    lab.root.addEventListener("step", () => this.draw());
    /** @param {number} cell */
    const point = (cell) => {
      this.pointed = cell;
      this.draw();
    };
    board.canvas.addEventListener("pointermove", (event) => point(board.cellUnder(event)));
    this.canvas.addEventListener("pointermove", (event) => {
      point(this.replay?.cell[this.nodeAt(event)?.step ?? -1] ?? -1);
      board.update({ pointed: this.pointed });
    });
    this.canvas.addEventListener("pointerleave", () => board.update({ pointed: -1 }));
    this.canvas.addEventListener("click", (event) => {
      const node = this.nodeAt(event);
      if (node) lab.transport.jump(node.step + 1);
    });
  }

  /** @param {MouseEvent} event */
  nodeAt({ offsetX, offsetY }) {
    const near = [...this.places].map(([node, [x, y]]) => ({
      node,
      gap: Math.hypot(x - offsetX, y - offsetY),
    }));
    return near.filter(({ gap }) => gap < 14).sort((a, b) => a.gap - b.gap)[0]?.node;
  }

  draw() {
    const { canvas } = this;
    const { replay } = this.stage;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = canvas.getContext("2d");
    if (!replay || !width || !context) return;
    if (replay !== this.replay) [this.replay, this.nodes] = [replay, layOut(replay)];
    const { nodes } = this;
    const heading = find(document, ".tree h2", HTMLElement);
    heading.textContent =
      nodes.length < MOST_NODES ? say("tree") : say("tree-cut", { count: MOST_NODES });
    const across = (width - 2 * MARGIN) / nodes[0].leaves;
    const down = Math.min(
      44,
      (height - 2 * MARGIN) / Math.max(1, ...nodes.map((node) => node.depth)),
    );
    const grown = nodes.filter((node) => node.step < replay.position);
    this.places = new Map(
      grown.map((n) => [n, [MARGIN + (n.first + n.leaves / 2) * across, MARGIN + n.depth * down]]),
    );
    context.scale(devicePixelRatio, devicePixelRatio);
    this.paint(
      context,
      replay,
      Math.max(1.5, Math.min(7, across / 2.4, down / 2.6)),
      across > 55 && down > 12,
    );
  }

  /** @param {CanvasRenderingContext2D} context @param {Replay} replay @param {number} radius @param {boolean} labelled */
  paint(context, replay, radius, labelled) {
    context.strokeStyle = colour("edge");
    for (const [node, place] of this.places) {
      context.moveTo(...place);
      context.lineTo(...(this.places.get(node.parent ?? node) ?? place));
    }
    context.stroke();
    Object.assign(context, { font: "12px system-ui, sans-serif", textBaseline: "middle" });
    const [latest, linked] = [replay.position - 1, replay.link[replay.position - 1]];
    for (const [node, [x, y]] of this.places) {
      const [cell, isHeld] = [replay.cell[node.step], node.left >= replay.position];
      const state = cell === replay.maze.exit ? "path" : isHeld ? "held" : "visited";
      const isCurrent =
        node.step === latest || (node.step === linked && replay.action(latest).op !== "push");
      const ring = cell === this.pointed ? "ink" : isCurrent ? "accent" : "";
      context.beginPath();
      if (isHeld) context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
      else context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fillStyle = colour(state);
      context.strokeStyle = colour(ring || (state === "path" ? state : `${state}-edge`));
      context.lineWidth = ring ? 3 : 1;
      context.fill();
      context.stroke();
      context.fillStyle = colour("ink");
      if (labelled || ring) context.fillText(showCell(replay.maze, cell), x + radius + 4, y);
    }
  }
}
