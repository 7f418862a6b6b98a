// Requests to the server, and the ways in which they fail.
import { find } from "./dom.js";

const LONGEST_KEEPALIVE = 60000; // bytes
const PASSING_TROUBLES = [408, 429, 502, 503, 504];

/** Every page has these words, with a player or without. */
export const words = /** @type {Record<string, string>} */ (
  find(document, "#toast", HTMLElement).dataset
);

/** The request was turned down, so asking again will not help. */
export class Refusal extends Error {
  status = 0;
}

/** The server was not reached, or could not finish, and may on another try. */
export class Unreachable extends Error {}

/** Whether it is the server's own, and not a proxy's. @param {Response} response */
export const isOurs = (response) => response.headers.has("X-Mazetrace");

/** Nothing of a proxy's page is ever shown. @param {Response} response */
export async function errorOf(response) {
  const { status } = response;
  if (isOurs(response) && response.headers.has("Retry-After")) return new Unreachable(words.busy);
  const { error } = isOurs(response)
    ? await response.json().catch(() => ({}))
    : { error: undefined };
  if (PASSING_TROUBLES.includes(status) || (status >= 500 && !error)) return new Unreachable(error);
  return Object.assign(new Refusal(error ?? words.refused.replace("{status}", `${status}`)), {
    status,
  });
}

/** @param {string} path @param {URLSearchParams | FormData} body @param {AbortSignal} signal
 * @param {boolean} [outlivesPage] where it is small enough for browsers to allow that */
export async function post(path, body, signal, outlivesPage) {
  const keepalive = outlivesPage && String(body).length < LONGEST_KEEPALIVE;
  const headers = { Accept: "application/json" };
  const response = await fetch(path, { method: "POST", body, headers, signal, keepalive });
  if (response.ok) return response;
  throw await errorOf(response);
}

/** @param {number} milliseconds @param {AbortSignal} [signal] cuts it short */
export const pause = (milliseconds, signal) =>
  new Promise((done) => {
    setTimeout(done, milliseconds);
    signal?.addEventListener("abort", done);
  });
