// Going through a lesson: which scene is on show, fetching the next in advance, and the address.
import { numberIn, readAddress, writeAddress } from "../address.js";
import { Refusal } from "../client.js";
import { clamp, clearToast, find, toast } from "../dom.js";
import { Answering } from "./answering.js";
import { Fetcher } from "./fetcher.js";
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
  // Staff's answers are not kept, or a rehearsal would show on the lecture's screen.
  alone =
    "work" in this.data
      ? new Work(this.data.scenes, this.data.name)
      : new Alone(this.data.scenes, document.querySelector("#signed") ? "" : this.data.name);
  hall = new Hall(this.data.hall);
  fetcher = new Fetcher(this.root);
  at = 0;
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

  get isWaiting() {
    return this.fetcher.waitingSince > 0;
  }

  get isOver() {
    return this.at === this.outline.ids.length;
  }

  /** With no scene named, it goes on from where this browser left off. */
  openAddress() {
    const params = readAddress();
    this.view.player.views.read(params);
    if (this.isPresenting) this.alone = new Alone(this.alone.path, "");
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
    clearToast(this.refusal);
    if (!fields) this.fetcher.cancel();
    try {
      return fields ? await this.fetcher.get(this.way.path, fields) : null;
    } catch (error) {
      const isChanged = error instanceof Refusal && error.status === CHANGED;
      if (isChanged && this.view.scene) location.reload();
      this.refusal = causeOf(error);
      (onRefusal ?? toast)(this.refusal);
    }
  }

  /** @param {Scene | null} scene none at the end @param {number} [step] */
  show(scene, step) {
    const { view, id, way, alone } = this;
    this.root.classList.toggle("over", !scene);
    view.transport.setPlaying(false);
    if (scene) {
      way.note(id, scene);
      this.fetcher.keep(way.fields(id), scene); // for coming back to it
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

  /** @param {Scene | null} scene that is on show */
  fetchAhead(scene) {
    const { way, hall, at } = this;
    const { ids, asking } = this.outline;
    // The next scene may tell an open question's answer, so a student is not sent it yet.
    const near = [ids[scene?.isOpen && way !== hall ? -1 : at + 1], ids[at - 1]].filter(Boolean);
    const wanted = near.map((id) => way.fields(id));
    // A lecture has all of it, so that it can go on if the network fails.
    for (const id of way === hall ? [...ids.slice(at), ...ids.slice(0, at)] : []) {
      wanted.push(hall.asking(id), ...(asking.includes(id) ? [hall.peeking(id)] : []));
    }
    this.fetcher.getAhead(way.path, wanted, (id, each) => {
      if (each.isOpen && each.poll) hall.openAt = id;
      this.onChange();
    });
  }

  /** Something that the server must hear of.
   * @param {Record<string, string>} fields @param {(cause: string) => void} [onRefusal] */
  async change(fields, onRefusal) {
    if (this.isWaiting) return;
    this.fetcher.forget((scene) => Boolean(scene.isOpen && scene.poll));
    const scene = await this.fetch({ scene: this.id, ...fields }, onRefusal);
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
    const poll = this.view.scene?.poll;
    if (action === "reveal" && !poll) return this.setRevealed(true);
    return this.change({ do: action, poll: `${poll ?? ""}` });
  }

  /** @param {boolean} isRevealed */
  setRevealed(isRevealed) {
    this.hall.revealed[isRevealed ? "add" : "delete"](this.id);
    return this.go(this.at, { isNew: false });
  }

  /** For when the server does not answer. Once it does, the round closes and its votes can be shown. */
  async revealWithoutVotes() {
    const { hall, id, view } = this;
    const poll = hall.polls[id];
    delete hall.polls[id];
    await this.setRevealed(true);
    if (!poll) return;
    const fields = hall.closing(id, poll);
    const scene = await request(hall.path, fields, { onFailure() {} }).catch(() => {});
    if (!scene || hall.polls[id] || !hall.revealed.has(id)) return;
    hall.polls[id] = poll;
    this.fetcher.keep(fields, scene);
    if (this.id === id && view.isAtStart && !view.isOffScript) this.go(this.at, { isNew: false });
  }

  /** Whoever has presented must not be shown their own answers on stopping. */
  changeWay() {
    if (this.isPresenting) this.alone = new Alone(this.alone.path, "");
    return this.go(this.at, { isNew: false });
  }

  /** Put the question again, as if it had not been answered. */
  tryAgain() {
    this.alone.keep(this.id, { answer: "", outcome: "" });
    return this.go(this.at);
  }

  startAgain() {
    this.alone.forget();
    this.hall = new Hall(this.hall.path);
    return this.go(0);
  }
}
