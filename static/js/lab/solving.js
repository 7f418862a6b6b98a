// Keeps one request for a run in the air: the newest.
import { BUSY, fetchRun, Refusal } from "../client.js";
import { toast } from "../dom.js";
import { say } from "../say.js";

const RETRY = 3000; // milliseconds

/**
 * @typedef {object} Outcomes
 * @property {(run: import("../client.js").Run) => void} solved
 * @property {(cause: string) => void} refused
 * @property {() => void} unreachable it will be tried again
 */

export class Solving {
  controller = new AbortController();
  timer = 0;

  /** @param {HTMLElement} root marked busy while a reply is awaited */
  constructor(root) {
    this.root = root;
  }

  /** Whatever was asked before no longer matters. */
  cancel() {
    this.controller.abort();
    clearTimeout(this.timer);
  }

  /** @param {URLSearchParams} params @param {Outcomes} outcomes */
  async request(params, outcomes) {
    this.cancel();
    this.controller = new AbortController();
    const { signal } = this.controller;
    this.root.ariaBusy = "true";
    const reply = await fetchRun(params, signal, this.root.dataset.run).catch(
      (/** @type {Error} */ error) => error,
    );
    if (signal.aborted) return;
    this.root.ariaBusy = "false";
    if (reply instanceof Refusal) return outcomes.refused(reply.message);
    if (!(reply instanceof Error)) return outcomes.solved(reply);
    outcomes.unreachable();
    if (reply.message === BUSY) toast(say("busy"));
    this.timer = setTimeout(() => this.request(params, outcomes), RETRY);
  }
}
