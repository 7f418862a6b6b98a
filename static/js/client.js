// Requests to the server, and the ways in which they fail.
import { say } from "./say.js";

const LONGEST_KEEPALIVE = 60000; // bytes
const PASSING_TROUBLES = [408, 429, 502, 503, 504];

/** The request was turned down, so asking again will not help. */
export class Refusal extends Error {
  status = 0;
}

/** The server was not reached, and may be on another try. */
class Unreachable extends Error {}

/** The server asks for the request to be sent again shortly. */
export class Busy extends Unreachable {}

/** @param {string} path @param {URLSearchParams} body @param {AbortSignal} signal
 * @param {boolean} [outlivesPage] where it is small enough for browsers to allow that */
export async function post(path, body, signal, outlivesPage) {
  const keepalive = outlivesPage && String(body).length < LONGEST_KEEPALIVE;
  const headers = { Accept: "application/json" };
  const response = await fetch(path, { method: "POST", body, headers, signal, keepalive });
  if (response.ok) return response;
  if (response.headers.has("Retry-After")) throw new Busy();
  if (PASSING_TROUBLES.includes(response.status)) throw new Unreachable();
  const reply = await response.json().catch(() => ({})); // a proxy's own page is not JSON
  const { status } = response;
  throw Object.assign(new Refusal(reply.error ?? say("refused", { status: `${status}` })), {
    status,
  });
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
