// The stages of a page under one transport, with the address kept in step.
import { address, numberIn, queryOf, writeAddress } from "../address.js";
import { closest, find } from "../dom.js";
import { OnDemand } from "../on-demand.js";
import { say } from "../say.js";
import { Stage } from "./stage.js";
import { AT_RESULT, Transport } from "./transport.js";
import { VIEWS, Views } from "./views.js";

const ADDRESS_PAUSE = 500; // milliseconds: browsers ration changes to the address

export class Player {
  root = find(document, ".player", HTMLElement);
  stages = Array.from(
    this.root.querySelectorAll(".stage"),
    (stage) => new Stage(/** @type {HTMLElement} */ (stage)),
  );
  transport = new Transport(find(this.root, ".transport", HTMLElement), () => this.showStep());
  views = new Views(() => {
    this.showViews();
    this.saveAddress();
  });
  fields = new OnDemand(
    "field",
    (part) => part.fieldFor,
    (hasCome) => (hasCome ? this.showViews() : this.views.set({ distances: false, show: "" })),
  );
  /** What names the maze and the solvers. With none, the address is left alone. */
  link = "";
  timer = 0;
  onStep = () => {};
  onLink = () => {};
  onwardLink = () => this.link;
  writeAddress = writeAddress;

  constructor() {
    for (const stage of this.stages) {
      stage.onChoose = (entry) =>
        this.transport.jump(Number(stage.replay?.entries.step[entry]) + 1);
    }
    for (const type of ["pointerdown", "focusin", "click"]) {
      document.addEventListener(type, (event) => this.aim(closest(event, "[data-onward]")));
    }
  }

  /** A link to another page of ours carries on from what is on show, however it is opened.
   * @param {HTMLElement | SVGElement | null} link */
  aim(link) {
    if (!link) return;
    const { position, length, replays, step } = this.transport;
    const at = replays.length && position < length ? position : step;
    const named = "whole" in link.dataset ? this.link : this.onwardLink();
    const query = this.query(named, this.views.params(), at);
    link.setAttribute("href", `${link.dataset.onward}#${query}`);
  }

  /** Take the step and the views from an address. @param {URLSearchParams} params @returns what is left of it */
  open(params) {
    const rest = new URLSearchParams(params);
    for (const name of ["step", "line", "code", ...VIEWS]) rest.delete(name);
    this.link = "";
    this.transport.setPlaying(false);
    this.hold(numberIn(params, "step") ?? AT_RESULT);
    this.views.read(params);
    this.showViews();
    return rest;
  }

  /** Show no run until the next is loaded. @param {number} [step] where that one will open */
  hold(step, words = say("solving")) {
    this.transport.hold(step);
    for (const stage of this.stages) stage.unload(words);
    this.onStep();
  }

  /** @param {string} cause */
  refuse(cause) {
    this.transport.setPlaying(false);
    this.hold(undefined, cause);
  }

  /** @param {import("../run.js").Run[]} runs one for each stage @param {number} [step] */
  load(runs, step) {
    this.transport.hold(step);
    const replays = runs.map((run, at) => this.stages[at].load(run));
    this.showFields();
    this.transport.load(replays);
  }

  /** @param {URLSearchParams | string} link @param {boolean} [isNew] whether Back should undo it */
  setLink(link, isNew) {
    const text = queryOf(new URLSearchParams(link));
    const isStep = isNew && text !== this.link;
    if (isStep) this.saveAddress(); // so that Back returns to the very step that was left
    this.link = text;
    this.writeAddress(this.query(), isStep);
    this.onLink();
  }

  /** @param {string} [link] @param {string[]} [views] @param {number} [step] */
  query(link = this.link, views = this.views.params(), step = this.transport.step) {
    const { lines } = this.transport;
    const line = step === this.transport.step && lines?.line;
    const place = [
      step !== AT_RESULT && `step=${step}`,
      line && `line=${line}&code=${lines?.language?.value}`,
    ];
    return [link, ...views, ...place.flatMap((part) => part || [])].join("&");
  }

  showViews() {
    this.showFields();
    this.showStep();
  }

  showFields() {
    const { on } = this.views;
    const fieldFor = this.fields.get(on.distances || on.show);
    for (const stage of this.stages) stage.showField(fieldFor?.(stage.replay, on));
  }

  showStep() {
    const { position, playing, speed } = this.transport;
    for (const stage of this.stages) stage.show(position, playing ? speed : 0);
    this.onStep();
    // A long address is slow to write, so during playback it waits for a pause.
    if (this.timer || (playing && address("", this.link).startsWith("#"))) return;
    this.timer = setTimeout(() => this.saveAddress(), ADDRESS_PAUSE);
  }

  saveAddress() {
    clearTimeout(this.timer);
    this.timer = 0;
    if (this.link) this.writeAddress(this.query());
  }
}
