// Play, pause, step, scrub and speed, by button and by key.
import { button, clamp, closest, find, isTyping, part } from "../dom.js";
import { number, say } from "../say.js";
import { profile } from "./profile.js";

const SPEEDS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((n) => n * 10 ** power));
const SHORTEST_RUN = 3; // seconds, at the top speed
const USUAL_RUN = 90; // seconds for a step a cell, until the user picks a speed

export class Transport {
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

  /** @param {HTMLElement} root @param {(position: number) => void} onMove */
  constructor(root, onMove) {
    this.root = root;
    this.onMove = onMove;
    this.scrub = find(root, '[data-part="scrub"]', HTMLInputElement);
    this.speeds = find(root, '[data-part="speed"]', HTMLSelectElement);
    /** @type {Record<string, () => void>} */
    this.commands = {
      first: () => this.jump(0),
      back: () => this.jump(this.position - 1),
      play: () => this.toggle(),
      forward: () => this.jump(this.position + 1),
      last: () => this.jump(this.length),
      rewind: () => this.jump(this.position - Math.ceil(this.length / 20)),
      skip: () => this.jump(this.position + Math.ceil(this.length / 20)),
      slower: () => this.chooseSpeed(this.speeds.selectedIndex - 1),
      faster: () => this.chooseSpeed(this.speeds.selectedIndex + 1),
    };
    root.addEventListener("click", (event) => {
      this.commands[closest(event, "button")?.dataset.do ?? ""]?.();
    });
    this.scrub.addEventListener("input", () => this.jump(this.scrub.valueAsNumber));
    this.speeds.addEventListener("change", () => this.chooseSpeed(this.speeds.selectedIndex));
    document.addEventListener("keydown", (event) => this.press(event));
  }

  get speed() {
    return Number(this.speeds.value);
  }

  /** Take up a new run without stopping. @param {import("./replay.js").Replay[]} replays @param {number} position */
  load(replays, position) {
    const length = Math.max(...replays.map((replay) => replay.length));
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
    this.move(position);
  }

  /** @param {number} index */
  chooseSpeed(index) {
    this.speeds.selectedIndex = clamp(index, 0, this.speeds.length - 1);
    this.chosenSpeed = this.speed;
  }

  /** @param {number} position */
  jump(position) {
    this.setPlaying(false);
    this.move(position);
  }

  /** @param {number} position */
  move(position) {
    this.position = clamp(position, 0, this.length);
    this.scrub.valueAsNumber = this.position;
    this.scrub.ariaValueText = say("position", { step: this.position, length: this.length });
    const label = part(this.root, "position");
    label.textContent = `${number(this.position)} / ${number(this.length)}`;
    label.style.minWidth = `${2 * number(this.length).length + 2}ch`;
    this.onMove(this.position);
  }

  toggle() {
    if (this.playing || !this.length) return this.jump(this.position);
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

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (
      isTyping(event) ||
      (event.key === " " && closest(event, "button, summary, [type=checkbox]"))
    )
      return;
    /** @type {Record<string, string>} */
    const keys = {
      " ": "play",
      PageUp: "back",
      PageDown: "forward",
      Home: "first",
      End: "last",
      ArrowLeft: event.shiftKey ? "rewind" : "back",
      ArrowRight: event.shiftKey ? "skip" : "forward",
      "-": "slower",
      "+": "faster",
      "=": "faster",
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    this.commands[keys[event.key]]();
  }
}
