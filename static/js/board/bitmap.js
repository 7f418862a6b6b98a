// The board at one pixel a cell, for cells too small to carry a mark.
import { WALL } from "../maze.js";
import { HELD, PATH, stateOf } from "../player/timeline.js";
import { strength } from "./figure.js";

// By state, and stronger than on a large cell, since a speck has no mark to help it.
const FILLS = ["panel", "held", "visited-edge", "edge", "path"];

export class Bitmap {
  canvas = document.createElement("canvas");
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  image = new ImageData(1, 1);
  /** What the pixels show, so that playback repaints only the cells that changed. @type {unknown[]} */
  painted = [];
  position = 0;

  /** @param {import("./figure.js").Scene} scene @param {(name: string) => string} colour */
  draw({ maze, replay, field }, colour) {
    if (this.image.width !== maze.cols || this.image.height !== maze.rows) {
      this.image = new ImageData(maze.cols, maze.rows);
      Object.assign(this.canvas, { width: maze.cols, height: maze.rows });
    }
    const pixels = new Uint32Array(this.image.data.buffer);
    const names = FILLS.map((name, state) => (state === HELD && replay?.isPath ? "path" : name));
    const palette = Uint32Array.from(names, (name) => pixel(colour(name)));
    const wall = pixel(colour("wall"));
    const { cells } = maze;
    const looks = replay?.looks ?? new Uint8Array(cells.length);
    const ground = Uint32Array.from({ length: 10 }, (_, cost) =>
      cost === WALL ? wall : pixel(colour(`panel terrain ${strength(cost)}`)),
    );
    const shades = field?.shades.map((name) => pixel(colour(name))) ?? [];
    const paint = (/** @type {number} */ cell) => {
      const state = cells[cell] === WALL ? 0 : stateOf(looks[cell]);
      const canShade = field?.isShaded && cells[cell] !== WALL && state !== PATH && state !== HELD;
      const shade = canShade ? shades[field.level(cell)] : undefined;
      pixels[cell] = shade ?? (state ? palette[state] : ground[cells[cell]]);
    };
    const subject = [cells, replay, field, wall, palette[HELD]];
    const position = replay?.position ?? 0;
    const [from, to] = [Math.min(this.position, position), Math.max(this.position, position)];
    let [first, last] = [0, cells.length - 1];
    if (subject.some((item, at) => item !== this.painted[at]) || to - from > cells.length / 2) {
      for (let cell = 0; cell <= last; cell++) paint(cell);
    } else if (replay && from < to) {
      [first, last] = [last, first];
      for (let step = from; step < to; step++) {
        const cell = replay.steps.cell[step];
        paint(cell);
        if (cell < first) first = cell;
        if (cell > last) last = cell;
      }
    } else {
      return this.canvas;
    }
    const [top, bottom] = [Math.floor(first / maze.cols), Math.floor(last / maze.cols)];
    this.context.putImageData(this.image, 0, 0, 0, top, maze.cols, bottom - top + 1);
    [this.painted, this.position] = [subject, position];
    return this.canvas;
  }
}

/** @param {string} colour as #rrggbb */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {string} colour */
const pixel = (colour) => new Uint32Array(Uint8Array.of(...channels(colour), 255).buffer)[0];
