// Waiting for a run. Only the newest request counts, and it is sent again until it is answered.
import { Busy, pause, post, Refusal } from "../client.js";
import { find, toast } from "../dom.js";
import { readRun } from "../run.js";
import { say } from "../say.js";

// In milliseconds.
const STALE = 400;
const SLOW = 2000;
const RETRY = 3000;
const STALLED = 30000;

const page = find(document, ".player", HTMLElement);
/** @type {Set<Loader>} */
const waiting = new Set();

export class Loader {
  controller = new AbortController();
  turn = 0;
  /** @type {number[]} */
  timers = [];
  hasWarned = false;

  /** @param {() => void} [onStale] when what is on show has been out of date for long enough to notice */
  constructor(onStale = () => {}) {
    this.onStale = onStale;
  }

  /** Whatever was asked before no longer matters. */
  cancel() {
    this.turn++;
    this.controller.abort();
  }

  /**
   * Gives nothing if a newer request has taken its place.
   * @param {URLSearchParams} params
   * @param {(cause: string) => void} [onRefusal]
   */
  async load(params, onRefusal = toast) {
    this.cancel();
    this.beginWaiting();
    for (const turn = this.turn; turn === this.turn; await pause(RETRY)) {
      const reply = await this.attempt(params).catch((/** @type {Error} */ error) => error);
      if (turn !== this.turn) return;
      if (reply instanceof Error && !(reply instanceof Refusal)) {
        this.warn(reply instanceof Busy ? "busy" : "unreachable");
        continue;
      }
      this.endWaiting();
      return reply instanceof Refusal ? void onRefusal(reply.message) : reply;
    }
  }

  /** @param {URLSearchParams} params */
  async attempt(params) {
    const controller = new AbortController();
    this.controller = controller;
    const timer = setTimeout(() => controller.abort(), STALLED);
    const request = post(page.dataset.run ?? "", params, controller.signal);
    const response = await request.finally(() => clearTimeout(timer));
    return readRun(new Uint8Array(await response.arrayBuffer()));
  }

  /** The clock runs from the first request that went unanswered, however many follow it. */
  beginWaiting() {
    if (waiting.has(this)) return;
    waiting.add(this);
    page.ariaBusy = "true";
    const warnOnce = () => this.hasWarned || this.warn("waiting");
    this.timers = [setTimeout(this.onStale, STALE), setTimeout(warnOnce, SLOW)];
  }

  endWaiting() {
    waiting.delete(this);
    for (const timer of this.timers) clearTimeout(timer);
    if (this.hasWarned) toast("");
    this.hasWarned = false;
    page.ariaBusy = String(waiting.size > 0);
  }

  /** @param {string} phrase */
  warn(phrase) {
    this.hasWarned = true;
    toast(say(phrase));
  }
}
