// Which part of the maze is on the canvas, and how large. Lengths are CSS pixels.
import { clamp } from "../dom.js";

export const LARGEST_CELL = 120;
const EDGE = 3;

export class View {
  rows = 1;
  cols = 1;
  width = 0;
  height = 0;
  textSize = 15;
  largestFitted = LARGEST_CELL;
  /** Room for the labels. */
  left = 0;
  top = 20;
  /** The size of a cell, and where the maze's top left corner is. */
  scale = 1;
  x = 0;
  y = 0;

  get fittedScale() {
    const across = (this.width - this.left - EDGE) / this.cols;
    const scale = Math.min(across, (this.height - this.top - EDGE) / this.rows, this.largestFitted);
    return scale > 6 ? Math.floor(scale) : Math.max(scale, 0.05);
  }

  get isZoomed() {
    return this.scale > this.fittedScale;
  }

  fit() {
    this.left = Math.round(this.textSize * (0.55 + 0.55 * String(this.rows).length));
    this.top = Math.round(this.textSize * 1.3);
    this.scale = this.fittedScale;
    this.pan(0, 0);
  }

  /** Zoom about a point, which stays where it is. @param {number} factor @param {number} x @param {number} y */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const ratio = clamp(this.scale * factor, this.fittedScale, LARGEST_CELL) / this.scale;
    this.scale *= ratio;
    this.pan((this.x - x) * (ratio - 1), (this.y - y) * (ratio - 1));
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.x = within(this.x + dx, this.left, this.width - EDGE - this.cols * this.scale);
    this.y = within(this.y + dy, this.top, this.height - EDGE - this.rows * this.scale);
  }

  /** Pan just far enough to show a cell. @param {number} row @param {number} col */
  reveal(row, col) {
    const [x, y] = [this.x + col * this.scale, this.y + row * this.scale];
    const [right, bottom] = [this.width - EDGE - this.scale, this.height - EDGE - this.scale];
    this.pan(clamp(x, this.left, right) - x, clamp(y, this.top, bottom) - y);
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  placeAt(x, y) {
    return [Math.floor((y - this.y) / this.scale), Math.floor((x - this.x) / this.scale)];
  }

  /** The rows and columns in sight, ends excluded. */
  get window() {
    const [top, left] = this.placeAt(this.left, this.top);
    const [bottom, right] = this.placeAt(this.width, this.height);
    return {
      top: Math.max(0, top),
      left: Math.max(0, left),
      bottom: Math.min(this.rows, bottom + 1),
      right: Math.min(this.cols, right + 1),
    };
  }
}

/** Centred if it fits, and else with no gap at either end. @param {number} at @param {number} first @param {number} last */
const within = (at, first, last) =>
  Math.round(last >= first ? (first + last) / 2 : clamp(at, last, first));
