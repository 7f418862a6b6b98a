// Asks the server for a run, and reads its reply (webapp/views/wire.py).

/**
 * @typedef {import("./maze.js").Maze} Maze
 * @typedef {{name: string, op: "push" | "pop" | null, mark: string | null}} Action
 * @typedef {{lines: string[], tags: Record<string, number>}} Listing
 * @typedef {object} Run
 * @property {Maze} maze
 * @property {Uint8Array} codes a step each: its action times 8, plus its direction
 * @property {Action[]} actions
 * @property {string} link
 * @property {Record<string, string>} options
 * @property {number[]} order
 * @property {string} title
 * @property {string} container
 * @property {boolean} holdsPath
 * @property {Record<string, Listing>} listings
 * @property {number} explored
 * @property {number} peak
 * @property {boolean} truncated
 * @property {Int32Array} leaving a priority queue's entries as they leave, each less the last
 * @property {Int32Array} cells each step's, for a faulty solver
 * @property {{label?: string, explanation?: string, lines?: Record<string, number>, printed?: number[]}} [fault]
 * @property {string} label
 * @property {string} rules
 * @property {import("./notation.js").Notation} notation
 * @property {number | null} steps
 * @property {number | null} cost
 * @property {boolean} weighted
 * @property {boolean} weighsCosts
 * @property {any} progress in an exercise, where `codes` stops at the step reached
 */

export const BUSY = "busy";

/** The server understood the request and turned it down, so asking again will not help. */
export class Refusal extends Error {}

/** @param {string} path @param {URLSearchParams} body @param {AbortSignal} [signal] */
export async function post(path, body, signal) {
  const headers = { Accept: "application/json" };
  const response = await fetch(path, { method: "POST", body, headers, signal });
  if (response.ok) return response;
  if (response.status >= 500) throw new Error(response.headers.has("Retry-After") ? BUSY : "");
  throw new Refusal((await response.json()).error);
}

/** @param {URLSearchParams} params @param {AbortSignal} [signal] @returns {Promise<Run>} */
export async function fetchRun(params, signal, path = "/lab/run") {
  const bytes = new Uint8Array(await (await post(path, params, signal)).arrayBuffer());
  const cellsAt = bytes.indexOf(10) + 1;
  const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, cellsAt)));
  const { rows, cols, start, exit, source } = head;
  const codesAt = cellsAt + rows * cols;
  const maze = { rows, cols, start, exit, source, cells: bytes.slice(cellsAt, codesAt) };
  const numbers = new Int32Array(bytes.slice(codesAt + head.length).buffer);
  const cells = numbers.subarray(0, head.fault ? head.length : 0);
  const leaving = numbers.subarray(cells.length);
  return { ...head, maze, cells, leaving, codes: bytes.subarray(codesAt, codesAt + head.length) };
}
