// Waiting for a run. Only the newest request counts, and it is sent again until it is answered.
import { post, Refusal } from "../client.js";
import { find } from "../dom.js";
import { persist } from "../persist.js";
import { readRun } from "../run.js";

// In milliseconds.
const STALE = 400;
const STALLED = 20000;

const page = find(document, ".player", HTMLElement);
/** @type {Set<Loader>} */
const waiting = new Set();

export class Loader {
  controller = new AbortController();
  staleTimer = 0;

  /** @param {() => void} [onStale] when what is on show has been out of date for long enough to notice */
  constructor(onStale = () => {}) {
    this.onStale = onStale;
  }

  /** Whatever was asked before no longer matters. */
  cancel() {
    this.controller.abort();
    this.finish();
  }

  /**
   * Gives nothing if it was refused, or if a newer request has taken its place.
   * @param {URLSearchParams} params
   * @param {(cause: string) => void} onRefusal
   */
  async load(params, onRefusal) {
    this.controller.abort();
    this.controller = new AbortController();
    const { signal } = this.controller;
    // The clock runs from the first request that went unanswered, however many follow it.
    this.staleTimer ||= setTimeout(this.onStale, STALE);
    waiting.add(this);
    page.ariaBusy = "true";
    /** @param {AbortSignal} signal */
    const send = async (signal) =>
      (await post(page.dataset.run ?? "", params, signal)).arrayBuffer();
    const reply = await persist(send, { signal, patience: STALLED }).catch((error) => error);
    if (signal.aborted) return;
    this.finish();
    if (reply instanceof Refusal) onRefusal(reply.message);
    else return readRun(new Uint8Array(reply), params);
  }

  finish() {
    clearTimeout(this.staleTimer);
    this.staleTimer = 0;
    waiting.delete(this);
    page.ariaBusy = String(waiting.size > 0);
  }
}
