// Sending a request until it is answered. Only for one that does no harm if it arrives twice.
import { pause, Refusal, Unreachable, words } from "./client.js";
import { clearToast, toast } from "./dom.js";

// In milliseconds.
const SLOW = 2000;
const RETRY = 2000;
export const PATIENCE = 30000; // the server answers everything within this
export const BRIEF = 5000; // for what it answers at once

/** The page has one warning, however many requests are waiting. Its clock runs from the first. */
const waiting = {
  count: 0,
  warning: "",
  timer: 0,

  add() {
    // It is said again and again, in case another message has taken its place.
    this.timer ||= setInterval(() => this.warn(this.warning || words.waiting), SLOW);
    this.count++;
  },

  remove() {
    if (--this.count) return;
    clearInterval(this.timer);
    clearToast(this.warning);
    [this.timer, this.warning] = [0, ""];
  },

  /** @param {string} warning */
  warn(warning) {
    this.warning = warning;
    toast(warning);
  },
};

/**
 * @typedef {object} Manner
 * @property {AbortSignal | null} [signal] ends it
 * @property {number} [patience] with a first attempt, and more with each that follows
 * @property {() => void} [onFailure] of an attempt, for a caller that tells of it in its own way
 */

/**
 * Throws only a refusal, or the signal's reason.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} send @param {Manner} manner @returns {Promise<T>}
 */
export async function persist(send, { signal, patience = PATIENCE, onFailure }) {
  if (!onFailure) waiting.add();
  try {
    for (let attempt = 1; ; attempt++) {
      try {
        return await within(attempt * patience, signal, send);
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof Refusal) throw error;
        if (onFailure) onFailure();
        else waiting.warn((error instanceof Unreachable && error.message) || words.unreachable);
      }
      await within(PATIENCE, signal, pauseToRetry);
    }
  } finally {
    if (!onFailure) waiting.remove();
  }
}

/**
 * @template T
 * @param {number} time @param {Manner["signal"]} signal @param {(signal: AbortSignal) => Promise<T>} act
 */
async function within(time, signal, act) {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const stop = () => controller.abort();
  const timer = setTimeout(stop, time);
  signal?.addEventListener("abort", stop);
  try {
    return await act(controller.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

/** Of uneven length, so that a hall does not come back all at once. @param {AbortSignal} [signal] */
export const pauseToRetry = (signal) => pause(RETRY * (0.5 + Math.random()), signal);
