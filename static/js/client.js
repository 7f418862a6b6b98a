// Requests to the server, and the ways in which they fail.
import { clearToast, find, toast } from "./dom.js";

const LONGEST_KEEPALIVE = 60000; // bytes
const PASSING_TROUBLES = [408, 429, 502, 503, 504];
const RETRY = 2000; // milliseconds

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

/** The server did nothing, and asks for the request to be sent again shortly. */
export class Busy extends Unreachable {}

/** Whether it is the server's own, and not a proxy's. @param {Response} response */
export const isOurs = (response) => response.headers.has("X-Mazetrace");

/** Nothing of a proxy's page is ever shown. @param {Response} response */
export async function errorOf(response) {
  const { status } = response;
  if (isOurs(response) && response.headers.has("Retry-After")) return new Busy();
  const { error } = isOurs(response) ? await response.json().catch(() => ({})) : { error: null };
  if (PASSING_TROUBLES.includes(status) || (status >= 500 && !error)) {
    return new Unreachable(error ?? words.offline);
  }
  return Object.assign(new Refusal(error ?? words.refused.replace("{status}", `${status}`)), {
    status,
  });
}

/** @param {string} path @param {URLSearchParams} body @param {AbortSignal} signal
 * @param {boolean} [outlivesPage] where it is small enough for browsers to allow that */
export async function post(path, body, signal, outlivesPage) {
  const keepalive = outlivesPage && String(body).length < LONGEST_KEEPALIVE;
  const headers = { Accept: "application/json" };
  const response = await fetch(path, { method: "POST", body, headers, signal, keepalive });
  if (response.ok) return response;
  throw await errorOf(response);
}

/**
 * Send a request again for as long as the server is busy, and say so. Its signal ends that.
 * @param {() => Promise<Response>} send
 */
export async function patiently(send) {
  try {
    for (;;) {
      try {
        return await send();
      } catch (error) {
        if (!(error instanceof Busy)) throw error;
      }
      toast(words.busy, "prompt");
      await pauseToRetry();
    }
  } finally {
    clearToast(words.busy);
  }
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Of uneven length, so that a hall does not come back all at once. */
export const pauseToRetry = () => pause(RETRY * (0.5 + Math.random()));
