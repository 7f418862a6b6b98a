// Requests to the server, and the ways in which they fail.

/** The server understood the request and turned it down, so asking again will not help. */
export class Refusal extends Error {}

/** The server asks for the request to be sent again shortly. */
export class Busy extends Error {}

/** @param {string} path @param {URLSearchParams} body @param {AbortSignal} signal */
export async function post(path, body, signal) {
  const headers = { Accept: "application/json" };
  const response = await fetch(path, { method: "POST", body, headers, signal });
  if (response.ok) return response;
  if (response.status < 500) throw new Refusal((await response.json()).error);
  throw response.headers.has("Retry-After") ? new Busy() : new Error(response.statusText);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
