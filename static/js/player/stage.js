// One run on show: its board, its container and its sentence, kept at the same step.
import { Board } from "../board/board.js";
import { find } from "../dom.js";
import { notation } from "../notation.js";
import { ContainerView } from "./container.js";
import { fly, shuffleUp } from "./flight.js";
import { Replay } from "./replay.js";
import { sentence } from "./sentence.js";

const FASTEST_FLIGHT = 10; // steps a second
const FASTEST_SPEECH = 2;

export class Stage {
  /** @type {Replay | null} */
  replay = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.board = new Board(find(root, ".board canvas", HTMLCanvasElement));
    this.container = new ContainerView(find(root, ".container", HTMLElement));
    this.sentence = find(root, ".sentence", HTMLElement);
    this.container.onPoint = (cell) => this.board.update({ pointed: cell });
    this.board.canvas.addEventListener("pointermove", (event) => {
      this.container.point(this.board.cellUnder(event));
    });
    this.board.canvas.addEventListener("pointerleave", () => this.container.point(-1));
  }

  /** @param {import("../client.js").Run} run */
  load(run) {
    Object.assign(notation, run.notation);
    this.replay = new Replay(run);
    this.board.update({ maze: run.maze, replay: this.replay });
    return this.replay;
  }

  /** With no trace to show, the drawing stays. */
  unload() {
    this.replay = null;
    this.board.update({ replay: null });
    this.container.show(null);
    this.sentence.textContent = "";
  }

  /** @param {number} position @param {number} speed in steps a second, or 0 when paused */
  show(position, speed) {
    const { replay, container } = this;
    if (!replay) return;
    const target = Math.min(position, replay.length);
    const isStep = container.replay === replay && Math.abs(target - replay.position) === 1;
    const step = Math.min(target, replay.position);
    const { op } = replay.action(step);
    const flies = isStep && op && speed <= FASTEST_FLIGHT;
    const arriving = (op === "push") === target > step;
    const duration = Math.min(380, 850 / speed);
    const travel = () => {
      const entry = container.buttonFor(op === "push" ? step : replay.link[step]);
      if (entry) fly(entry, this.board.screenPoint(replay.cell[step]), arriving, duration);
    };
    if (flies && !arriving) travel();
    replay.seek(target);
    container.show(replay);
    if (flies && arriving) travel();
    if (flies && !arriving && op === "pop" && !replay.isStack) shuffleUp(container.list, duration);
    this.board.update({});
    this.sentence.ariaLive = speed > FASTEST_SPEECH ? "off" : "polite";
    this.sentence.textContent = sentence(replay);
  }
}
