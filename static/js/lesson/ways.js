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

  /** @param {string} path @param {string} name under which it is kept, if it is to outlast the page */
  constructor(path, name) {
    this.path = path;
    this.key = `lesson ${name}`;
    this.store = name ? kept() : undefined;
  }

  /** By scene. @returns {Record<string, Done>} */
  get done() {
    return JSON.parse(this.store?.getItem(this.key) ?? "null") ?? this.unkept;
  }

  /** @param {string} id @param {Done} changes */
  keep(id, changes) {
    this.unkept = { ...this.done, [id]: { ...this.done[id], ...changes } };
    this.store?.setItem(this.key, JSON.stringify(this.unkept));
  }

  /** The scene that was last on show. */
  get place() {
    return Number(this.store?.getItem(`${this.key} place`) ?? 0);
  }

  set place(at) {
    this.store?.setItem(`${this.key} place`, `${at}`);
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
    this.store?.removeItem(this.key);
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
  /** The scene whose round is open, if one is. */
  openAt = "";

  /** @param {string} path */
  constructor(path) {
    this.path = path;
  }

  /** @param {string} id @returns {Fields} */
  asking(id) {
    return { scene: id, hall: "" };
  }

  /** Revealed, with no votes. @param {string} id @returns {Fields} */
  peeking(id) {
    return { ...this.asking(id), do: "peek" };
  }

  /** Revealed, with a round's votes. @param {string} id @param {string} poll @returns {Fields} */
  closing(id, poll) {
    return { ...this.asking(id), do: "reveal", poll };
  }

  /** @param {string} id @returns {Fields} */
  fields(id) {
    if (!this.revealed.has(id)) return this.asking(id);
    const poll = this.polls[id];
    return poll ? this.closing(id, poll) : this.peeking(id);
  }

  /** @param {string} id @param {Scene} scene */
  note(id, { kind, isOpen, poll }) {
    this.revealed[kind && !isOpen ? "add" : "delete"](id);
    if (poll) this.polls[id] = `${poll}`;
    if (isOpen && poll) this.openAt = id;
    else if (this.openAt === id) this.openAt = "";
  }
}
