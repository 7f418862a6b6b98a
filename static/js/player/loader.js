// Waiting for a run. Only the newest request counts, and it is sent again until it is answered.
import { Busy, pauseToRetry, post, Refusal, words } from "../client.js";
import { clearToast, find, toast } from "../dom.js";
import { readRun } from "../run.js";
import { say } from "../say.js";

// In milliseconds.
const STALE = 400;
const SLOW = 2000;
const STALLED = 20000; // for a first attempt, and more for each that follows

const page = find(document, ".player", HTMLElement);

/** The page has one warning, however many of its loaders are waiting. */
const waiting = {
  /** @type {Set<Loader>} */
  loaders: new Set(),
  warning: "",
  timer: 0,

  /** @param {Loader} loader */
  add(loader) {
    // It is said again and again, in case another message has taken its place.
    this.timer ||= setInterval(() => this.warn(this.warning || say("waiting")), SLOW);
    this.loaders.add(loader);
    page.ariaBusy = "true";
  },

  /** @param {Loader} loader */
  remove(loader) {
    this.loaders.delete(loader);
    if (this.loaders.size) return;
    clearInterval(this.timer);
    clearToast(this.warning);
    [this.timer, this.warning] = [0, ""];
    page.ariaBusy = "false";
  },

  /** @param {string} warning */
  warn(warning) {
    this.warning = warning;
    toast(warning);
  },
};

export class Loader {
  controller = new AbortController();
  turn = 0;
  staleTimer = 0;

  /** @param {() => void} [onStale] when what is on show has been out of date for long enough to notice */
  constructor(onStale = () => {}) {
    this.onStale = onStale;
  }

  /** Whatever was asked before no longer matters. */
  cancel() {
    this.supersede();
    this.finish();
  }

  /**
   * Gives nothing if it was refused, or if a newer request has taken its place.
   * @param {URLSearchParams} params
   * @param {(cause: string) => void} onRefusal
   */
  async load(params, onRefusal) {
    const turn = this.supersede();
    // The clocks run from the first request that went unanswered, however many follow it.
    this.staleTimer ||= setTimeout(this.onStale, STALE);
    waiting.add(this);
    for (let attempt = 1; turn === this.turn; attempt++) {
      const reply = await this.attempt(params, attempt * STALLED);
      if (turn !== this.turn) break;
      if (reply instanceof Uint8Array) {
        this.finish();
        return readRun(reply, params);
      }
      if (reply instanceof Refusal) {
        this.finish();
        onRefusal(reply.message);
        break;
      }
      waiting.warn(reply instanceof Busy ? words.busy : say("unreachable"));
      await pauseToRetry();
    }
  }

  /** @param {URLSearchParams} params @param {number} patience @returns {Promise<Uint8Array | Error>} */
  async attempt(params, patience) {
    const controller = new AbortController();
    this.controller = controller;
    const timer = setTimeout(() => controller.abort(), patience);
    try {
      const response = await post(page.dataset.run ?? "", params, controller.signal);
      return new Uint8Array(await response.arrayBuffer());
    } catch (error) {
      return /** @type {Error} */ (error);
    } finally {
      clearTimeout(timer);
    }
  }

  supersede() {
    this.controller.abort();
    return ++this.turn;
  }

  finish() {
    clearTimeout(this.staleTimer);
    this.staleTimer = 0;
    waiting.remove(this);
  }
}
