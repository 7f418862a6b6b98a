// Going through a lesson: which scene is on show, fetching the next in advance, and the address.
import { numberIn, readAddress, writeAddress } from "../address.js";
import { Refusal } from "../client.js";
import { clamp, clearToast, find, toast } from "../dom.js";
import { Answering } from "./answering.js";
import { Outline } from "./outline.js";
import { causeOf, request } from "./requests.js";
import { SceneView } from "./scene-view.js";
import { Alone, Hall, Work } from "./ways.js";

/** @typedef {import("./requests.js").Scene} Scene */

const ADDRESS_PAUSE = 400; // milliseconds: browsers ration changes to the address
const CHANGED = 409;
const isStacked = matchMedia("(max-width: 900px)"); // as in static/css/lessons/layout.css

export class Tour {
  view = new SceneView();
  root = this.view.root;
  answering = new Answering(this.view);
  outline = new Outline(this.root);
  data = /** @type {Record<string, string>} */ (this.root.dataset);
  alone = new ("work" in this.data ? Work : Alone)(this.data.scenes, this.data.name);
  hall = new Hall(this.data.hall);
  at = 0;
  /** Scenes that have come, by what was asked. @type {Map<string, Scene>} */
  fetched = new Map();
  latest = new AbortController();
  /** For those fetched in advance. */
  ahead = new AbortController();
  isWaiting = false;
  timer = 0;
  refusal = "";
  onChange = () => {};

  constructor() {
    this.view.onChange = () => {
      this.timer ||= setTimeout(() => this.saveAddress(), ADDRESS_PAUSE);
      this.onChange();
    };
    this.answering.onAnswer = (answer) => this.answer(answer);
    this.answering.onDraft = (draft, signal) => {
      this.alone.keep(this.id, { draft });
      return request(this.alone.path, { scene: this.id, draft }, { signal });
    };
  }

  get isPresenting() {
    return this.view.player.views.on.present;
  }

  get way() {
    return this.isPresenting ? this.hall : this.alone;
  }

  get id() {
    return this.outline.ids[this.at];
  }

  get isOver() {
    return this.at === this.outline.ids.length;
  }

  /** With no scene named, it goes on from where this browser left off. */
  openAddress() {
    const params = readAddress();
    this.view.player.views.read(params);
    const named = numberIn(params, "scene") ?? this.outline.ids.indexOf(params.get("at") ?? "") + 1;
    const at = named ? named - 1 : this.isPresenting ? 0 : this.alone.place;
    const id = this.outline.ids[at];
    if (params.has("revealed")) this.hall.revealed.add(id);
    if (params.has("revealed")) this.hall.polls[id] = params.get("revealed") ?? "";
    return this.go(at, { step: numberIn(params, "step"), isNew: false });
  }

  /** @param {boolean} [isNew] whether Back should return to what was there */
  saveAddress(isNew) {
    clearTimeout(this.timer);
    this.timer = 0;
    const { view, id, hall } = this;
    const { position } = view.transport;
    const hasMoved =
      view.scene?.lab && !view.isOffScript && !this.isOver && position !== view.first;
    const parts = [
      `scene=${this.at + 1}`,
      hasMoved && view.scene?.kind !== "draw" && `step=${position}`,
      this.isPresenting && "present=1",
      this.isPresenting && hall.revealed.has(id) && `revealed=${hall.polls[id] ?? ""}`,
    ];
    // In a frame, Back belongs to the page round it.
    writeAddress(parts.filter(Boolean).join("&"), isNew && window === window.parent);
  }

  /** @param {number} wanted @param {{step?: number, isNew?: boolean}} [how] */
  async go(wanted, { step, isNew = true } = {}) {
    const at = clamp(wanted, 0, this.outline.ids.length);
    const id = this.outline.ids[at];
    const scene = await this.fetch(id === undefined ? undefined : this.way.fields(id));
    if (scene === undefined) return;
    const isOther = at !== this.at;
    this.at = at;
    if (!this.isPresenting) this.alone.place = at;
    this.show(scene, step);
    this.saveAddress(isNew && isOther);
    if (!isNew) return;
    scrollTo(0, 0);
    find(this.root, this.isOver ? ".ending h2" : ".story h2", HTMLElement).focus({
      preventScroll: true,
    });
  }

  /** Gives nothing if it was refused, or if something newer is wanted.
   * @param {Record<string, string>} [fields] none for the end @param {(cause: string) => void} [onRefusal]
   * @returns {Promise<Scene | null | undefined>} */
  async fetch(fields, onRefusal) {
    this.latest.abort();
    this.latest = new AbortController();
    const { signal } = this.latest;
    clearToast(this.refusal);
    const known = fields ? this.fetched.get(JSON.stringify(fields)) : null;
    this.wait(known === undefined);
    if (!fields || known) return known;
    try {
      return await request(this.way.path, fields, { signal });
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refusal && error.status === CHANGED && this.view.scene)
        location.reload();
      this.refusal = causeOf(error);
      (onRefusal ?? toast)(this.refusal);
    } finally {
      if (!signal.aborted) this.wait(false);
    }
  }

  /** @param {boolean} isWaiting */
  wait(isWaiting) {
    this.isWaiting = isWaiting;
    this.root.ariaBusy = String(isWaiting);
  }

  /** @param {Scene | null} scene none at the end @param {number} [step] */
  show(scene, step) {
    const { view, id, way, alone } = this;
    this.root.classList.toggle("over", !scene);
    view.transport.setPlaying(false);
    if (scene) {
      way.note(id, scene);
      this.fetched.set(JSON.stringify(way.fields(id)), scene); // for coming back to it
      view.show(scene, step);
      const draft = way === alone && scene.kind === "draw" && alone.done[id]?.draft;
      this.answering.begin(draft || scene.answer);
    }
    this.outline.show(this.at, (each) => this.outcomeOf(each));
    this.onChange();
    this.fetchAhead(scene);
  }

  /** @param {string} id */
  outcomeOf(id) {
    const { alone, outline } = this;
    if (this.isPresenting) return this.hall.revealed.has(id) ? "answered" : "";
    if (!(alone instanceof Work)) return alone.done[id]?.outcome;
    return alone.outcomes[id] ?? outline.links[outline.ids.indexOf(id)].dataset.asks;
  }

  /** The next scene may tell an open question's answer, so a student is not sent it yet. @param {Scene | null} scene */
  fetchAhead(scene) {
    const { way, outline, at } = this;
    const mayTell = scene?.isOpen && !this.isPresenting;
    this.ahead.abort();
    this.ahead = new AbortController();
    for (const id of [outline.ids[mayTell ? -1 : at + 1], outline.ids[at - 1]]) {
      const fields = id && way.fields(id);
      if (!fields || this.fetched.has(JSON.stringify(fields))) continue;
      request(way.path, fields, { signal: this.ahead.signal, onFailure() {} })
        .then((each) => this.fetched.set(JSON.stringify(fields), each))
        .catch(() => {}); // it is asked for again when it is wanted, and refused then
    }
  }

  /** Anything that was fetched before it may be out of date.
   * @param {Record<string, string>} fields @param {(cause: string) => void} [onRefusal] */
  async change(fields, onRefusal) {
    if (this.isWaiting) return;
    this.ahead.abort();
    this.fetched.clear();
    const scene = await this.fetch({ ...this.way.fields(this.id), ...fields }, onRefusal);
    if (!scene) return;
    this.show(scene);
    this.saveAddress();
    return scene;
  }

  /** @param {string} answer */
  async answer(answer) {
    const scene = await this.change({ answer }, (cause) => this.answering.refuse(cause));
    if (!scene) return;
    const { view } = this;
    const verdict = view.panel.querySelector(".verdict");
    if (verdict instanceof HTMLElement) verdict.focus({ preventScroll: true });
    const hasSteps = !scene.isOpen && scene.kind !== "draw";
    if (hasSteps && view.canSwap) view.transport.stepBy(Infinity);
    // On a small screen the explanation and the maze are not in sight together, so each has its turn.
    else if (hasSteps && !isStacked.matches) view.play();
    if (isStacked.matches) view.panel.scrollIntoView({ block: "nearest" });
    verdict?.scrollIntoView({ block: "nearest" });
  }

  /** For the room. @param {string} action ask, again or reveal */
  command(action) {
    return this.change({ do: action });
  }

  /** Put the question again, as if it had not been answered. */
  tryAgain() {
    this.alone.keep(this.id, { answer: "", outcome: "" });
    return this.go(this.at);
  }

  startAgain() {
    this.alone.forget();
    this.hall = new Hall(this.hall.path);
    this.fetched.clear();
    return this.go(0);
  }
}
