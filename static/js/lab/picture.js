// The current step as a picture for slides: the board, the containers and the sentence.
import { colour } from "../board/board.js";
import { cellShapes, labels, markers } from "../board/figure.js";
import { View } from "../board/view.js";
import { make, svg } from "../dom.js";
import { describe, endsAt, rowsFor, widest } from "../player/entry.js";
import { say } from "../say.js";

/**
 * @typedef {import("../player/stage.js").Stage} Stage
 * @typedef {import("../player/replay.js").Replay} Replay
 * @typedef {import("../player/contents.js").Contents} Contents
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */

const [WIDTH, FIGURE_HEIGHT, MARGIN] = [1000, 640, 20];
const [PILE_WIDTH, PILE_SLOT, LINE_HEIGHT] = [240, 30, 120];
const CAPTION_SIZE = 22;
const FONT = "system-ui, sans-serif";
const MOST_DRAWN_CELLS = 20000; // a larger board goes in as pixels

/** @param {string} words @param {number} x @param {number} y @param {number} size */
const text = (words, x, y, size, more = {}) =>
  svg("text", { x, y: y + size * 0.35, "font-size": size, fill: colour("ink"), ...more }, words);

/** @param {string} words @param {number} size */
function widthOf(words, size) {
  const context = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
  context.font = `${size}px ${FONT}`;
  return context.measureText(words).width;
}

/** Chinese has no spaces, and may break after any character. @param {string} words */
function wrap(words) {
  const lines = [""];
  for (const piece of words.match(/(?:[!-~]+|.)[ ，。：；、]*/gu) ?? []) {
    const longer = lines.at(-1) + piece;
    if (widthOf(longer, CAPTION_SIZE) > WIDTH - 4 * MARGIN) lines.push(piece);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/** @param {Stage["board"]} board @param {number} width @param {number} height */
function boardNodes({ scene, bitmap }, width, height) {
  const { rows, cols } = scene.maze;
  const view = Object.assign(new View(), { rows, cols, width, height });
  view.fit();
  const { x, y, scale } = view;
  const isDrawn = rows * cols <= MOST_DRAWN_CELLS;
  const marks = [
    ...(isDrawn ? cellShapes(scene, view) : []),
    ...markers({ ...scene, pointed: -1 }, view),
    ...labels(scene, view),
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
    return svg("path", { d: mark.d, transform: `translate(${x} ${y}) scale(${scale})`, ...style });
  });
  if (isDrawn) return nodes;
  const href = bitmap.draw(scene, colour).toDataURL();
  return [svg("image", { href, x, y, width: cols * scale, height: rows * scale }), ...nodes];
}

/** @param {Replay} replay @param {Contents} contents @param {Box} area */
function containerNodes(replay, contents, area) {
  const isPile = contents.container.shape === "pile";
  const slot = isPile
    ? PILE_SLOT
    : Math.max(...widest(replay, contents).map((t) => widthOf(t, 16))) + 24;
  const room = Math.floor((isPile ? area.height - 70 : area.width) / slot);
  const rows = rowsFor(contents.size, room, 0);
  const entries = rows.flatMap((row, at) => {
    const box = isPile
      ? { ...area, y: area.y + area.height - (rows.length - at) * slot, height: slot - 3 }
      : { x: area.x + at * slot, y: area.y + 40, width: slot - 4, height: 48 };
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const isFold = "hidden" in row;
    const parts = isFold
      ? [say("more", { count: row.hidden })]
      : describe(replay, contents, contents.at(row.place)).filter(Boolean);
    const lines = isPile ? [parts.join(" ")] : parts;
    const ends = isFold ? "" : endsAt(contents, row.place).join(" · ");
    return [
      svg("rect", {
        ...box,
        rx: 4,
        stroke: colour("held-edge"),
        fill: isFold ? "none" : colour("held"),
      }),
      ...lines.map((words, line) => text(words, x, y + 20 * line - 10 * (lines.length - 1), 15)),
      text(ends, x, isPile ? box.y - 12 : box.y + box.height + 13, 14),
    ];
  });
  const heading = { "font-weight": 700, "text-anchor": "start" };
  return [text(contents.container.name, area.x, area.y + 20, 19, heading), ...entries];
}

/** Piles stand beside the board, and lines lie under it. @param {Stage["board"]} board @param {Replay} replay */
function figureNodes(board, replay) {
  let [width, height] = [WIDTH, FIGURE_HEIGHT];
  const containers = replay.containers.flatMap((contents) => {
    const isPile = contents.container.shape === "pile";
    if (isPile) width -= PILE_WIDTH + 2 * MARGIN;
    else height -= LINE_HEIGHT;
    const area = isPile
      ? { x: width + MARGIN, y: 0, width: PILE_WIDTH, height }
      : { x: MARGIN, y: height, width: width - 2 * MARGIN, height: LINE_HEIGHT };
    return containerNodes(replay, contents, area);
  });
  return [...boardNodes(board, width, height), ...containers];
}

/** @param {Stage} stage @param {string} type "svg" or "png" */
export async function savePicture({ board, replay, sentence }, type) {
  if (!replay) return;
  const captions = [replay.run.fault && replay.run.title, replay.position && sentence.textContent];
  const lines = captions.flatMap((words) => (words ? wrap(words) : []));
  const lineAt = (/** @type {number} */ line) => FIGURE_HEIGHT + 40 + 1.4 * CAPTION_SIZE * line;
  const frame = { width: WIDTH, height: Math.ceil(lineAt(Math.max(1, lines.length))) + 10 };
  const style = {
    "font-family": FONT,
    "text-anchor": "middle",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
  const picture = svg(
    "svg",
    { ...frame, viewBox: `0 0 ${frame.width} ${frame.height}`, ...style },
    svg("rect", { ...frame, fill: colour("panel") }),
    ...figureNodes(board, replay),
    ...lines.map((words, line) => text(words, WIDTH / 2, lineAt(line), CAPTION_SIZE)),
  );
  const file = new Blob([new XMLSerializer().serializeToString(picture)], {
    type: "image/svg+xml",
  });
  const href = URL.createObjectURL(type === "png" ? await rasterised(file) : file);
  make("a", { href, download: `maze-step-${replay.position}.${type}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {Blob} file @returns {Promise<Blob>} */
async function rasterised(file) {
  const image = make("img", { src: URL.createObjectURL(file) });
  await image.decode();
  const canvas = make("canvas", { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((done) => canvas.toBlob((png) => png && done(png)));
}
