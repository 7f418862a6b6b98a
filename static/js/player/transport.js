// Play, pause, step, scrub and speed, by button and by key.
import { button, clamp, closest, find, part } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { number, say } from "../say.js";
import { profile } from "./profile.js";

/**
 * @typedef {object} ByLine
 * @property {(count: number) => number} advance gives the position after so many more lines
 * @property {boolean} isOver
 * @property {number} [line] for a link, with the listing's language
 * @property {{value: string}} [language]
 */

const SPEEDS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((n) => n * 10 ** power));
const SHORTEST_RUN = 3; // seconds, at the top speed
const USUAL_RUN = 90; // seconds for a step a cell, until the user picks a speed

/** In place of a step: wherever the run's result is best seen. */
export const AT_RESULT = Infinity;

export class Transport {
  /** None while the next run is awaited. @type {import("./replay.js").Replay[]} */
  replays = [];
  /** Where that run will open. */
  nextStep = AT_RESULT;
  length = 0;
  position = 0;
  playing = false;
  /** @type {number | undefined} */
  chosenSpeed;
  /** Positions to play round and round. @type {[number, number] | null} */
  loop = null;
  /** Where this spell of playing ends early. */
  stopAt = Infinity;
  frame = 0;
  /** What a step is made of, while the listing is stepped through. @type {ByLine | undefined} */
  lines;

  /** @param {HTMLElement} root @param {(position: number) => void} onMove */
  constructor(root, onMove) {
    this.root = root;
    this.onMove = onMove;
    this.scrub = find(root, '[data-part="scrub"]', HTMLInputElement);
    this.speeds = find(root, '[data-part="speed"]', HTMLSelectElement);
    /** @type {Record<string, () => void>} */
    const commands = {
      first: () => this.stepBy(-Infinity),
      back: () => this.stepBy(-1),
      play: () => this.toggle(),
      forward: () => this.stepBy(1),
      last: () => this.stepBy(Infinity),
    };
    const faster = () => this.chooseSpeed(this.speeds.selectedIndex + 1);
    addShortcuts({
      " ": commands.play,
      Home: commands.first,
      End: commands.last,
      PageUp: commands.back,
      PageDown: commands.forward,
      ArrowLeft: commands.back,
      ArrowRight: commands.forward,
      "Shift+ArrowLeft": () => this.jump(this.position - Math.ceil(this.length / 20)),
      "Shift+ArrowRight": () => this.jump(this.position + Math.ceil(this.length / 20)),
      "-": () => this.chooseSpeed(this.speeds.selectedIndex - 1),
      "+": faster,
      "=": faster,
    });
    root.addEventListener("click", (e) => commands[closest(e, "button")?.dataset.do ?? ""]?.());
    this.scrub.addEventListener("input", () => this.jump(this.scrub.valueAsNumber));
    this.speeds.addEventListener("change", () => this.chooseSpeed(this.speeds.selectedIndex));
  }

  get speed() {
    return Number(this.speeds.value);
  }

  get resultAt() {
    return Math.max(...this.replays.map((replay) => replay.resultAt));
  }

  /** The position as a link gives it. A link with no step opens at the result. */
  get step() {
    if (!this.replays.length) return this.nextStep;
    return this.position === this.resultAt ? AT_RESULT : this.position;
  }

  /** Let go of the run. One that showed a result is followed by the next one's. @param {number} [step] */
  hold(step) {
    const isOver = this.replays.length && this.position === this.length;
    const showsPath = this.replays.some((replay) => replay.isPath);
    this.nextStep = step ?? (isOver || showsPath ? AT_RESULT : this.step);
    this.replays = [];
    this.stopAt = Infinity;
    this.root.classList.add("held");
  }

  /** Take up new runs, without stopping. @param {import("./replay.js").Replay[]} replays */
  load(replays) {
    const length = Math.max(...replays.map((replay) => replay.length));
    this.replays = replays;
    this.root.classList.remove("held");
    this.root.querySelectorAll(".profile path").forEach((path, at) => {
      path.setAttribute("d", replays[at] ? profile(replays[at], length) : "");
    });
    this.length = length;
    this.scrub.max = String(length);
    const cells = replays[0].maze.cells.length;
    const fastest = SPEEDS.findIndex((speed) => speed >= Math.max(50, length / SHORTEST_RUN));
    const speeds = SPEEDS.slice(0, fastest + 1);
    const usual =
      this.chosenSpeed ??
      speeds.find((speed) => speed >= Math.max(2, Math.min(length, cells) / USUAL_RUN));
    this.speeds.replaceChildren(
      ...speeds.map((n) => new Option(say(n > 1 ? "speed" : "speed-one", { count: n }), `${n}`)),
    );
    this.speeds.value = String(Math.min(usual ?? 2, SPEEDS[fastest]));
    const step = this.nextStep === AT_RESULT ? this.resultAt : this.nextStep;
    if (step >= length) this.setPlaying(false); // or it would begin again by itself
    this.move(step);
  }

  /** @param {number} index */
  chooseSpeed(index) {
    if (!this.speeds.length) return;
    this.speeds.selectedIndex = clamp(index, 0, this.speeds.length - 1);
    this.chosenSpeed = this.speed;
  }

  /** @param {number} count of steps, or of lines */
  stepBy(count) {
    this.jump(this.lines?.advance(count) ?? this.position + count);
  }

  /** @param {number} position */
  jump(position) {
    this.setPlaying(false);
    this.move(position);
  }

  /** @param {number} position */
  move(position) {
    if (!this.replays.length) return;
    this.position = clamp(position, 0, this.length);
    this.scrub.valueAsNumber = this.position;
    this.scrub.ariaValueText = say("position", { step: this.position, length: this.length });
    const label = part(this.root, "position");
    label.textContent = `${number(this.position)} / ${number(this.length)}`;
    label.style.setProperty("--width", `${2 * number(this.length).length + 2}ch`);
    this.onMove(this.position);
  }

  toggle() {
    if (this.playing) return this.jump(this.position);
    if (!this.replays.length && this.nextStep === AT_RESULT) this.nextStep = 0;
    this.setPlaying(true);
    this.advance(1);
    let [then, owed] = [performance.now(), 0];
    /** @param {number} now */
    const tick = (now) => {
      // A tab that was hidden resumes where it was.
      owed += (clamp(now - then, 0, 250) * this.speed) / 1000;
      then = now;
      if (owed >= 1) this.advance(Math.floor(owed));
      owed %= 1;
      if (this.playing) this.frame = requestAnimationFrame(tick);
    };
    if (this.playing) this.frame = requestAnimationFrame(tick);
  }

  /** @param {number} from @param {number} to */
  playTo(from, to) {
    this.jump(from);
    this.stopAt = to;
    this.toggle();
  }

  /** @param {number} steps */
  advance(steps) {
    if (!this.replays.length) return;
    const { lines } = this;
    if (lines && this.stopAt === Infinity) {
      this.move(lines.advance(lines.isOver ? -Infinity : steps));
      return lines.isOver && this.setPlaying(false);
    }
    const [first, last] = this.loop ?? [1, Math.min(this.length, this.stopAt)];
    if (this.position >= last) this.move(first);
    else if (this.position + steps >= last && !this.loop) this.jump(last);
    else this.move(Math.min(last, this.position + steps));
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    cancelAnimationFrame(this.frame);
    this.playing = playing;
    if (!playing) this.stopAt = Infinity;
    this.root.classList.toggle("playing", playing);
    find(button(this.root, "play"), "span", HTMLElement).textContent = say(
      playing ? "pause" : "play",
    );
  }
}
