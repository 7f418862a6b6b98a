// The maze on its canvas.
import { cellAt, NO_MAZE } from "../maze.js";
import { FROM_ZERO } from "../notation.js";
import { Bitmap, channels } from "./bitmap.js";
import { cellShapes, centre, labels, markers, SMALLEST_MARKED_CELL } from "./figure.js";
import { View } from "./view.js";

/**
 * @typedef {import("./figure.js").Scene} Scene
 * @typedef {import("./figure.js").Shape | import("./figure.js").Text} Mark
 */

const MOST_MARKED_CELLS = 6000;
const style = getComputedStyle(document.documentElement);

/** As #rrggbb. @param {string} name of a colour; or of two, and the share of the second, like "low high 0.3"
 * @returns {string} */
export function colour(name) {
  const [first, second, share] = name.split(" ");
  if (!second) return style.getPropertyValue(`--${name}`).trim();
  const [from, to] = [first, second].map((each) => channels(colour(each)));
  const mixed = from.map((value, at) => Math.round(value + (to[at] - value) * Number(share)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

export class Board {
  view = new View();
  bitmap = new Bitmap();
  /** @type {Scene} */
  scene = {
    maze: NO_MAZE,
    notation: FROM_ZERO,
    replay: null,
    pointed: -1,
  };
  isDue = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    Object.assign(canvas, { board: this }); // pixels tell a browser test nothing
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const sizes = new ResizeObserver(() => this.resize());
    sizes.observe(canvas);
    addEventListener("restyled", () => {
      this.resize();
      // That size may not last, and the observer would not report a return to the one before.
      sizes.disconnect();
      sizes.observe(canvas);
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.update({}));
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const wasZoomed = this.view.width > 0 && this.view.isZoomed;
    const textSize = parseFloat(getComputedStyle(this.canvas).fontSize) || this.view.textSize;
    Object.assign(this.view, { width, height, textSize });
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    if (wasZoomed) this.view.zoom(1);
    else this.view.fit();
    this.update({});
  }

  /** Change what is shown. Several changes in one task are drawn once. @param {Partial<Scene>} changes */
  update(changes) {
    const { maze, replay } = Object.assign(this.scene, changes);
    if (maze.rows !== this.view.rows || maze.cols !== this.view.cols) {
      Object.assign(this.view, { rows: maze.rows, cols: maze.cols }).fit();
    }
    if (replay?.maze.rows !== maze.rows || replay.maze.cols !== maze.cols) this.scene.replay = null;
    if (!this.isDue) queueMicrotask(() => this.draw());
    this.isDue = true;
  }

  draw() {
    const { context, view, scene } = this;
    this.isDue = false;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, view.width + 1, view.height + 1);
    if (!scene.maze.cells.length || !view.width) return;
    this.canvas.classList.toggle("zoomed", view.isZoomed);
    scene.field?.catchUp();
    this.paint(labels(scene, view));
    context.save();
    if (view.isZoomed) {
      context.beginPath();
      context.rect(view.left - 1, view.top - 1, view.width, view.height);
      context.clip();
    }
    const { top, left, bottom, right } = view.window;
    const [rows, cols] = [bottom - top, right - left];
    if (view.scale >= SMALLEST_MARKED_CELL && rows * cols <= MOST_MARKED_CELLS) {
      this.paint(cellShapes(scene, view));
    } else {
      const [x, y, scale] = [view.x + left * view.scale, view.y + top * view.scale, view.scale];
      context.imageSmoothingEnabled = scale * devicePixelRatio < 3;
      const image = this.bitmap.draw(scene, colour);
      context.drawImage(image, left, top, cols, rows, x, y, cols * scale, rows * scale);
    }
    this.paint(markers(scene, view));
    context.restore();
  }

  /** @param {Mark[]} marks */
  paint(marks) {
    const { context, view } = this;
    const toScreen = new DOMMatrix([view.scale, 0, 0, view.scale, view.x, view.y]);
    Object.assign(context, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
    for (const mark of marks) {
      context.fillStyle = context.strokeStyle = colour(mark.colour);
      if ("text" in mark) {
        const size = mark.size * view.scale;
        context.font = `${mark.bold ? 700 : 400} ${size}px system-ui, sans-serif`;
        context.fillText(
          mark.text,
          view.x + mark.x * view.scale,
          view.y + mark.y * view.scale + size / 16,
        );
      } else if (mark.d) {
        const path = new Path2D();
        path.addPath(new Path2D(mark.d), toScreen);
        context.lineWidth = (mark.width ?? 0) * view.scale;
        if (mark.width) context.stroke(path);
        else context.fill(path);
      }
    }
  }

  /** @param {{clientX: number, clientY: number}} pointer @returns {[number, number]} */
  canvasPoint({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {MouseEvent} event */
  cellUnder(event) {
    const [x, y] = this.canvasPoint(event);
    if (x < this.view.left || y < this.view.top) return -1;
    return cellAt(this.scene.maze, ...this.view.placeAt(x, y));
  }

  /** @param {number} cell @returns {[number, number]} */
  screenPoint(cell) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y] = centre(this.scene.maze, cell);
    return [left + this.view.x + x * this.view.scale, top + this.view.y + y * this.view.scale];
  }
}
