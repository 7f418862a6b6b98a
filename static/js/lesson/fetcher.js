// Getting scenes from the server: the one that is wanted now, and those that will be.
import { request } from "./requests.js";

/**
 * @typedef {import("./requests.js").Scene} Scene
 * @typedef {Record<string, string>} Fields
 */

export class Fetcher {
  /** Scenes that have come, by what was asked. @type {Map<string, Scene>} */
  known = new Map();
  latest = new AbortController();
  ahead = new AbortController();
  /** When the wanted one was asked for, while it is awaited. */
  waitingSince = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** Whatever was wanted no longer is. */
  cancel() {
    this.latest.abort();
    this.setWaiting(false);
  }

  /** Gives nothing if something newer is wanted first. @param {string} path @param {Fields} fields
   * @returns {Promise<Scene | undefined>} */
  async get(path, fields) {
    this.cancel();
    const known = this.known.get(JSON.stringify(fields));
    if (known) return known;
    this.latest = new AbortController();
    const { signal } = this.latest;
    this.setWaiting(true);
    try {
      return await request(path, fields, { signal });
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) this.setWaiting(false);
    }
  }

  /** @param {boolean} isWaiting */
  setWaiting(isWaiting) {
    this.waitingSince = isWaiting ? performance.now() : 0;
    this.root.ariaBusy = String(isWaiting);
  }

  /** @param {Fields} fields @param {Scene} scene */
  keep(fields, scene) {
    this.known.set(JSON.stringify(fields), scene);
  }

  /** @param {(scene: Scene) => boolean} isStale */
  forget(isStale) {
    this.ahead.abort();
    for (const [asked, scene] of this.known) if (isStale(scene)) this.known.delete(asked);
  }

  /** One after another. @param {string} path @param {Fields[]} wanted
   * @param {(id: string, scene: Scene) => void} onScene */
  async getAhead(path, wanted, onScene) {
    this.ahead.abort();
    this.ahead = new AbortController();
    const { signal } = this.ahead;
    try {
      for (const fields of wanted.filter((each) => !this.known.has(JSON.stringify(each)))) {
        const scene = await request(path, fields, { signal, onFailure() {} });
        if (signal.aborted) return;
        this.keep(fields, scene);
        onScene(fields.scene, scene);
      }
    } catch {} // it is asked for again when it is wanted, and refused then
  }
}
