// The current step as a picture for slides: the board, the container and the sentence.
import { colour } from "../board/board.js";
import { cellShapes, labels, markers } from "../board/figure.js";
import { View } from "../board/view.js";
import { make } from "../dom.js";
import { describe, rowsFor } from "../player/container.js";
import { say } from "../say.js";

/** @typedef {import("../player/stage.js").Stage} Stage */

const [WIDTH, HEIGHT, BOARD_WIDTH, BOARD_HEIGHT] = [1000, 720, 720, 640];
const [SLOT, ROOM] = [30, 19];
const MOST_DRAWN_CELLS = 20000; // a larger board goes in as pixels

/** @param {string} name @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function node(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** @param {string} words @param {number} x @param {number} y @param {number} size */
const text = (words, x, y, size, more = {}) =>
  node("text", { x, y: y + size * 0.35, "font-size": size, fill: colour("ink"), ...more }, words);

/** @param {Stage["board"]} board */
function boardNodes({ scene, bitmap }) {
  const { rows, cols } = scene.maze;
  const view = Object.assign(new View(), { rows, cols, width: BOARD_WIDTH, height: BOARD_HEIGHT });
  view.fit();
  const { x, y, scale } = view;
  const isDrawn = rows * cols <= MOST_DRAWN_CELLS;
  const marks = [
    ...(isDrawn ? cellShapes(scene, view) : []),
    ...markers({ ...scene, pointed: -1 }, view),
    ...labels(view),
  ];
  const nodes = marks.map((mark) => {
    const paint = colour(mark.colour);
    if ("text" in mark) {
      const style = { fill: paint, "font-weight": mark.bold ? 700 : 400 };
      return text(mark.text, x + mark.x * scale, y + mark.y * scale, mark.size * scale, style);
    }
    const style = mark.width
      ? { fill: "none", stroke: paint, "stroke-width": mark.width }
      : { fill: paint, stroke: "none", "stroke-width": 0 };
    return node("path", { d: mark.d, transform: `translate(${x} ${y}) scale(${scale})`, ...style });
  });
  if (isDrawn) return nodes;
  const href = bitmap.draw(scene, colour).toDataURL();
  return [node("image", { href, x, y, width: cols * scale, height: rows * scale }), ...nodes];
}

/** @param {import("../player/replay.js").Replay} replay */
function containerNodes(replay) {
  const [left, width, rows] = [BOARD_WIDTH + 20, 170, rowsFor(replay.size, ROOM, 0)];
  const kind = replay.run.container;
  const top = 55 + (replay.isStack ? (ROOM - rows.length) * SLOT : 0);
  const entries = rows.flatMap((row, at) => {
    const y = top + at * SLOT;
    const isFold = "hidden" in row;
    const words = isFold
      ? say("more", { count: row.hidden })
      : describe(replay, replay.entry(row.place)).join(" ");
    const box = { x: left, y, width, height: SLOT - 3, rx: 4, stroke: colour("held-edge") };
    const middle = y + SLOT / 2 - 1;
    const end =
      at === 0
        ? say(`${kind}.first`)
        : at === rows.length - 1 && kind === "queue"
          ? say("queue.last")
          : "";
    return [
      node("rect", { ...box, fill: isFold ? "none" : colour("held") }),
      text(words, left + width / 2, middle, 16),
      text(end, left + width + 30, middle, 14),
    ];
  });
  return [text(say(`${kind}.name`), left + width / 2, 25, 19, { "font-weight": 700 }), ...entries];
}

/** @param {Stage} stage @param {string} type "svg" or "png" */
export async function savePicture({ board, replay, sentence }, type) {
  if (!replay) return;
  const words = sentence.textContent;
  const frame = { width: WIDTH, height: HEIGHT };
  const style = {
    "font-family": "system-ui, sans-serif",
    "text-anchor": "middle",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
  const picture = node(
    "svg",
    { ...frame, viewBox: `0 0 ${WIDTH} ${HEIGHT}`, ...style },
    node("rect", { ...frame, fill: colour("panel") }),
    ...boardNodes(board),
    ...containerNodes(replay),
    text(words, WIDTH / 2, (BOARD_HEIGHT + HEIGHT) / 2, Math.min(22, (1.8 * WIDTH) / words.length)),
  );
  const svg = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  const href = URL.createObjectURL(type === "png" ? await rasterised(svg) : svg);
  make("a", { href, download: `maze-step-${replay.position}.${type}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {Blob} svg */
async function rasterised(svg) {
  const image = make("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  URL.revokeObjectURL(image.src);
  const canvas = new OffscreenCanvas(2 * WIDTH, 2 * HEIGHT);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
