// A maze in a link, as webapp/maze/code.py writes it, so that a drawing is kept without the server.
// The server's reply has the same maze compressed, and that then takes its place.
import { isWeighted, place } from "./maze.js";
import { unwrap, wrap } from "./stored-zlib.js";

/** @typedef {import("./maze.js").Maze} Maze */

const HEADER = 13; // bytes: six numbers, and the bits a cell

/** The link parameters that name a maze. @param {Maze} maze */
export const sourceOf = (maze) => maze.source ?? `v=1&maze=${encode(maze)}`;

/** @param {Maze} maze */
function encode(maze) {
  const { rows, cols, cells } = maze;
  const bits = isWeighted(maze) ? 4 : 1;
  const bytes = new Uint8Array(HEADER + Math.ceil((cells.length * bits) / 8));
  const header = new DataView(bytes.buffer);
  [rows, cols, ...place(maze, maze.start), ...place(maze, maze.exit)].forEach((value, at) => {
    header.setUint16(2 * at, value);
  });
  bytes[HEADER - 1] = bits;
  cells.forEach((cost, cell) => {
    const bit = (cells.length - 1 - cell) * bits; // counted from the end
    bytes[bytes.length - 1 - (bit >> 3)] |= cost << (bit & 7);
  });
  const text = Array.from(wrap(bytes), (byte) => String.fromCharCode(byte)).join("");
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A drawing that never got that reply. Any other link is for the server to read.
 * @param {URLSearchParams} params @returns {Maze | undefined} */
export function mazeIn(params) {
  if (params.get("v") !== "1" || params.has("gen") || params.has("stored")) return;
  try {
    return decode(params.get("maze") ?? "");
  } catch {
    return;
  }
}

/** @param {string} code @returns {Maze | undefined} */
function decode(code) {
  const text = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  const bytes = unwrap(packed);
  if (!bytes) return;
  const header = new DataView(bytes.buffer);
  const [rows, cols, ...ends] = [0, 2, 4, 6, 8, 10].map((at) => header.getUint16(at));
  const [count, bits] = [rows * cols, bytes[HEADER - 1]];
  if (!count || !bits || bytes.length !== HEADER + Math.ceil((count * bits) / 8)) return;
  const cells = new Uint8Array(count).map((_, cell) => {
    const bit = (count - 1 - cell) * bits;
    return (bytes[bytes.length - 1 - (bit >> 3)] >> (bit & 7)) & (2 ** bits - 1);
  });
  const [start, exit] = [ends[0] * cols + ends[1], ends[2] * cols + ends[3]];
  return { rows, cols, cells, start, exit, source: `v=1&maze=${code}` };
}
