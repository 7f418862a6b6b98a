// The ways through a lesson. Each says what to ask the server for a scene, and remembers what it must.
import { kept } from "../kept.js";

/**
 * @typedef {import("./requests.js").Scene} Scene
 * @typedef {Record<string, string>} Fields
 * @typedef {{answer?: string, draft?: string, outcome?: string}} Done
 */

/** @param {Scene} scene */
function outcomeOf({ answer, isRight }) {
  if (!answer) return "";
  return isRight === null ? "answered" : isRight ? "right" : "wrong";
}

/** With no account. The browser keeps the answers, and each tab adds to what the others have kept. */
export class Alone {
  /** For a browser that keeps nothing. @type {Record<string, Done>} */
  unkept = {};

  /** @param {string} path @param {string} name */
  constructor(path, name) {
    this.path = path;
    this.key = `lesson ${name}`;
  }

  /** By scene. @returns {Record<string, Done>} */
  get done() {
    return JSON.parse(kept()?.getItem(this.key) ?? "null") ?? this.unkept;
  }

  /** @param {string} id @param {Done} changes */
  keep(id, changes) {
    this.unkept = { ...this.done, [id]: { ...this.done[id], ...changes } };
    kept()?.setItem(this.key, JSON.stringify(this.unkept));
  }

  /** The scene that was last on show. */
  get place() {
    return Number(kept()?.getItem(`${this.key} place`));
  }

  set place(at) {
    kept()?.setItem(`${this.key} place`, `${at}`);
  }

  /** @param {string} id @returns {Fields} */
  fields(id) {
    const answer = this.done[id]?.answer;
    return answer ? { scene: id, answer } : { scene: id };
  }

  /** @param {string} id @param {Scene} scene */
  note(id, scene) {
    if (scene.answer) this.keep(id, { answer: scene.answer, outcome: outcomeOf(scene) });
  }

  forget() {
    this.unkept = {};
    kept()?.removeItem(this.key);
  }
}

/** As homework. The server keeps the answers, and the browser only the place and the drawings. */
export class Work extends Alone {
  /** @type {Record<string, string>} */
  outcomes = {};

  /** @override @param {string} id */
  fields(id) {
    return { scene: id };
  }

  /** @override @param {string} id @param {Scene} scene */
  note(id, scene) {
    this.outcomes[id] = outcomeOf(scene);
  }
}

/** In the hall. Nothing outlasts the page, so the next class meets every question unrevealed. */
export class Hall {
  /** @type {Set<string>} */
  revealed = new Set();
  /** The latest round that this page has seen of each scene. @type {Record<string, string>} */
  polls = {};

  /** @param {string} path */
  constructor(path) {
    this.path = path;
  }

  /** @param {string} id @returns {Fields} */
  fields(id) {
    const isRevealed = this.revealed.has(id);
    return { scene: id, hall: "", do: isRevealed ? "reveal" : "", poll: this.polls[id] ?? "" };
  }

  /** @param {string} id @param {Scene} scene */
  note(id, { kind, isOpen, poll }) {
    if (kind && !isOpen) this.revealed.add(id);
    else this.revealed.delete(id);
    if (poll) this.polls[id] = `${poll}`;
  }
}
