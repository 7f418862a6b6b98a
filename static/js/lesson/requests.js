// What the server says of a scene (webapp/web/scenes.py), and asking for it.
import { post } from "../client.js";
import { BRIEF, persist } from "../persist.js";

/**
 * @typedef {object} LabState
 * @property {string[]} runs in base 64. Each ends at the scene's last step
 * @property {Record<string, string>} views
 * @property {number} first
 * @property {boolean} plays whether one click plays it, or each takes a step
 * @property {boolean} swaps whether its two runs are shown in turn
 * @property {boolean} takesCosts
 * @property {[number, number]} [right]
 * @property {[[number, number], number][]} [votes]
 *
 * @typedef {object} Scene
 * @property {string} story as HTML
 * @property {string} ask the question as it stands, as HTML
 * @property {"cell" | "number" | "choice" | "draw" | null} kind
 * @property {boolean} isOpen
 * @property {string} answer
 * @property {LabState | null} lab
 * @property {boolean | null} [isRight]
 * @property {number | null} [poll]
 */

/** The fields that a page behind a sign-in sends with everything. */
const signed = () =>
  new FormData(/** @type {HTMLFormElement} */ (document.querySelector("#signed") ?? undefined));

/** Sent until it is answered. @param {string} path @param {Record<string, string>} fields
 * @param {import("../persist.js").Manner} [manner] @returns {Promise<any>} */
export function request(path, fields, manner) {
  const body = new URLSearchParams(fields);
  for (const name of ["csrf_token", "who"]) {
    if (signed().has(name)) body.set(name, String(signed().get(name)));
  }
  /** @param {AbortSignal} signal */
  const send = async (signal) => (await post(path, body, signal)).json();
  return persist(send, { patience: BRIEF, ...manner });
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));
