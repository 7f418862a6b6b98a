// One run on show: its board, its containers and its sentence, kept at the same step.
import { Board } from "../board/board.js";
import { find, fit, setFitted } from "../dom.js";
import { say } from "../say.js";
import { ContainerView } from "./container.js";
import { fly, shuffleUp } from "./flight.js";
import { legend } from "./legend.js";
import { Replay } from "./replay.js";
import { sentence } from "./sentence.js";

const FASTEST_FLIGHT = 10; // steps a second
const FASTEST_SPEECH = 2;

export class Stage {
  /** @type {Replay | null} */
  replay = null;
  /** @type {ContainerView[]} */
  containers = [];
  /** What it says before the first step. */
  invitation = say("ready");
  /** Where the next move is being asked for, the last one must not read as an order. */
  isAsking = false;
  /** A run that has just been loaded stands at its end, which was never on show. */
  isFresh = true;
  /** @type {(entry: number, place: number, side: number) => void} */
  onChoose = () => {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.board = new Board(find(root, ".board canvas", HTMLCanvasElement));
    this.sentence = find(root, ".sentence", HTMLElement);
    new ResizeObserver(() => fit(this.sentence)).observe(this.sentence);
    /** @param {number} cell */
    const point = (cell) => {
      for (const container of this.containers) container.point(cell);
    };
    this.board.canvas.addEventListener("pointermove", (e) => point(this.board.cellUnder(e)));
    this.board.canvas.addEventListener("pointerleave", () => point(-1));
  }

  /** @param {import("../run.js").Run} run */
  load(run) {
    const replay = new Replay(run);
    [this.replay, this.isFresh] = [replay, true];
    this.root.classList.remove("stale");
    this.root.dataset.shape = run.containers[0].shape;
    this.board.update({ maze: run.maze, notation: run.notation, replay, field: undefined });
    this.showLegend();
    for (const spare of this.containers.splice(run.containers.length)) spare.root.remove();
    replay.containers.forEach((contents, side) => {
      (this.containers[side] ?? this.addContainer()).load(replay, contents);
    });
    return replay;
  }

  /** With no run to show, the maze stays. @param {string} words */
  unload(words) {
    this.replay = null;
    this.root.classList.add("stale");
    this.board.update({ replay: null, field: undefined });
    for (const container of this.containers) container.unload();
    setFitted(this.sentence, words);
  }

  addContainer() {
    const side = this.containers.length;
    const container = new ContainerView(
      (cell) => this.board.update({ pointed: cell }),
      (entry, place) => this.onChoose(entry, place, side),
    );
    find(this.root, ".containers", HTMLElement).append(container.root);
    this.containers.push(container);
    return container;
  }

  /** @param {import("../board/figure.js").Scene["field"]} field */
  showField(field) {
    this.board.update({ field });
    this.showLegend();
  }

  showLegend() {
    const items = this.replay ? legend(this.replay, this.board.scene) : [];
    find(this.root, ".legend", HTMLElement).replaceChildren(...items);
  }

  /** @param {number} position @param {number} speed in steps a second, or 0 when paused */
  show(position, speed) {
    const { replay } = this;
    if (!replay) return;
    const target = Math.min(position, replay.length);
    const step = Math.min(target, replay.position);
    const isStep = !this.isFresh && Math.abs(target - replay.position) === 1;
    const { op } = replay.action(step);
    const flies = isStep && op && speed <= FASTEST_FLIGHT;
    const isForward = target > step;
    const arriving = op === (isForward ? "push" : "pop"); // a pop that is undone comes back
    const duration = Math.min(380, 850 / speed);
    if (flies && !arriving) this.travel(replay, step, false, duration);
    replay.seek(target);
    for (const container of this.containers) container.show();
    if (flies && arriving) this.travel(replay, step, true, duration);
    if (flies && !arriving && op === "pop" && !replay.containers[replay.side(step)].isStack) {
      shuffleUp(this.containers[replay.side(step)].list, duration);
    }
    this.isFresh = false;
    this.board.update({});
    this.sentence.ariaLive = speed > FASTEST_SPEECH ? "off" : "polite";
    const words = target ? sentence(replay) : this.invitation;
    setFitted(
      this.sentence,
      this.isAsking && target ? say("last-move", { sentence: words }) : words,
    );
  }

  /** @param {Replay} replay @param {number} step @param {boolean} arriving @param {number} duration */
  travel(replay, step, arriving, duration) {
    const entry = replay.steps.entry[step];
    const button = this.containers[replay.side(step)].buttonFor(entry);
    const cell = this.board.screenPoint(replay.entries.cell[entry]);
    if (button?.offsetParent) fly(button, cell, arriving, duration);
  }
}
