// One scene on show: its words beside the lab, held to the scene's own maze and steps.
import { closeIn } from "../board/picking.js";
import { closest, find, make, part } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { Lab } from "../lab/lab.js";
import { cellAt, isWeighted, NO_MAZE } from "../maze.js";
import { sourceOf } from "../maze-code.js";
import { stillness } from "../player/flight.js";
import { Loader } from "../player/loader.js";
import { OPTIONS } from "../player/options.js";
import { distinction, matchSizes } from "../player/pair.js";
import { readRun } from "../run.js";
import { number, say } from "../say.js";
import { fitWords } from "./fitting.js";

/**
 * @typedef {import("./requests.js").Scene} Scene
 * @typedef {import("../run.js").Run} Run
 * @typedef {import("../maze.js").Maze} Maze
 */

const PLAYING_TIME = 10; // seconds for a scene's steps, at most, until the user picks a speed
const READABLE_CELL = 1.6; // times the size of the type

/** @param {string} text */
const unpack = (text) =>
  readRun(
    Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)),
    new URLSearchParams(),
  );

/** Counted alike for both of two runs. @param {Run} run @param {Run[]} runs */
function figuresOf(run, runs) {
  const effort = runs.every(({ ranking }) => ranking) ? "expanded" : "explored";
  const cost = isWeighted(run.maze) ? run.cost : null;
  return Object.entries({ steps: run.pathLength, cost, [effort]: run[effort] })
    .flatMap(([name, value]) => (value === null ? [] : `${say(name)} ${number(value)}`))
    .join(" · ");
}

export class SceneView extends Lab {
  story = part(this.root, "story");
  panel = part(this.root, "ask");
  /** @type {Scene | undefined} */
  scene;
  /** @type {Run[]} */
  runs = [];
  /** Which of two that swap is on show. */
  side = 0;
  /** The run beside the first. @type {Run | undefined} */
  second;
  secondLoader = new Loader();
  isOffScript = false;
  /** The step at which the script was left. */
  leftAt = 0;
  /** Whether any scene's maze may be drawn on, as in the editor. */
  isAlwaysDrawable = false;
  onChange = () => {};
  /** @type {(maze: Maze) => void} */
  onDraw = () => {};

  constructor() {
    super();
    this.player.writeAddress = () => {};
    this.player.views.needsFullScreen = false;
    const resizes = new ResizeObserver(() => this.arrange());
    for (const { board } of this.player.stages) resizes.observe(board.canvas);
    // While a question is open, the run stands where it is asked.
    /** @param {() => void} act */
    const unlessAsking = (act) => () => this.scene?.isOpen || act();
    addShortcuts({
      " ": unlessAsking(() => this.transport.toggle()),
      Home: unlessAsking(() => this.transport.jump(this.first)),
    });
    part(this.root, "swap").addEventListener("change", (event) => {
      this.swap(Number(closest(event, "input")?.getAttribute("value")));
    });
  }

  /** So that no scene waits for its views. */
  fetchViews() {
    for (const each of [this.player.fields, this.storage, this.workbench]) each.get(true);
  }

  get first() {
    return this.isOffScript ? 0 : Math.min(this.scene?.lab?.first ?? 0, this.transport.length);
  }

  get isAtEnd() {
    const { position, length, lines } = this.transport;
    return !this.scene?.lab || (position >= length && (lines?.isOver ?? true));
  }

  get isAtStart() {
    return (
      !this.scene?.lab || (this.transport.position <= this.first && !this.transport.lines?.line)
    );
  }

  get canSwap() {
    const { scene } = this;
    return Boolean(scene?.lab?.swaps && !scene.isOpen && !this.isOffScript);
  }

  get isDrawable() {
    return this.isAlwaysDrawable || this.scene?.kind === "draw";
  }

  /** @param {Scene} scene @param {number} [step] or else its first */
  show(scene, step) {
    const { lab } = scene;
    if (scene.story !== this.scene?.story && !this.isAlwaysDrawable) this.putToolsAway();
    this.loader.cancel();
    this.secondLoader.cancel();
    Object.assign(this, { scene, side: 0, isOffScript: false, runs: lab?.runs.map(unpack) ?? [] });
    this.story.innerHTML = scene.story;
    this.panel.innerHTML = scene.ask;
    // @ts-expect-error site.js has put it there
    window.htmx.process(this.panel);
    this.second = lab?.swaps ? undefined : this.runs[1];
    this.showState();
    this.player.open(new URLSearchParams(lab?.views));
    if (lab) this.showLab(lab, step ?? lab.first);
    else this.editor.show(NO_MAZE);
    this.arrange();
    this.onChange();
  }

  putToolsAway() {
    [this.editor.past, this.editor.future] = [[], []];
    find(this.root, "[data-part=brush]", HTMLSelectElement).selectedIndex = 0;
  }

  showState() {
    const { scene, root, editor } = this;
    const states = {
      wordy: !scene?.lab,
      stepless: this.runs.every(({ codes }) => codes.length < 2) && !this.isOffScript,
      paired: Boolean(this.second),
      asking: Boolean(scene?.isOpen),
      drawable: this.isDrawable,
      "off-script": this.isOffScript,
      unsorted: Boolean(this.runs[0]?.containers[0].byArrival),
    };
    for (const [name, isOn] of Object.entries(states)) root.classList.toggle(name, isOn);
    root.dataset.kind = scene?.kind ?? "";
    editor.isLocked = !this.isDrawable && !this.isOffScript;
    editor.drawsByTouch = !editor.isLocked;
    this.player.stages[1].root.hidden = !this.second;
    part(root, "swap").hidden = !this.canSwap;
    part(root, "brush").hidden = scene?.kind === "draw" && !scene.lab?.takesCosts;
    const { canvas } = this.stage.board;
    const use = editor.isLocked
      ? scene?.kind === "cell" && scene.isOpen
        ? "pick"
        : "look"
      : "draw";
    canvas.ariaLabel = root.dataset[use] ?? "";
  }

  /** @param {import("./requests.js").LabState} lab @param {number} step */
  showLab({ views, right, votes = [] }, step) {
    const [{ maze }, { board }] = [this.runs[0], this.stage];
    if (!this.isDrawable) this.putToolsAway();
    if (views.code) this.listing.choose(views.code);
    const isAsking = this.runs[0].link === null;
    for (const stage of this.player.stages) {
      Object.assign(stage, { isAsking, invitation: isAsking ? "" : say("ready") });
    }
    this.root.style.setProperty("--aspect", `${maze.rows / maze.cols}`);
    this.take(this.runs[0], step);
    const heat = new Map(votes.map(([at, count]) => [cellAt(maze, ...at), count]));
    const poll = { choice: -1, right: right ? cellAt(maze, ...right) : -1, heat };
    board.update({ poll: this.transport.position === this.first ? poll : undefined });
    board.view.fit();
    board.canvas.dispatchEvent(new Event("renewed"));
    part(this.root, "swap")
      .querySelectorAll("label")
      .forEach((label, at) => {
        find(label, "input", HTMLInputElement).checked = !at;
        find(label, "span", HTMLElement).textContent = this.runs[1] ? this.sideName(at) : "";
      });
  }

  /** To swap one container for another is to choose between them. @param {number} at */
  sideName(at) {
    const names = this.runs.map(({ containers }) => containers[0].name);
    return names[0] === names[1] ? this.nameOf(at) : names[at];
  }

  /** Of one of two runs. @param {number} at @param {Run[]} runs */
  nameOf(at, runs = this.runs) {
    return `${runs[at].label} ${distinction(runs[at], runs[1 - at])}`.trim();
  }

  /** Whatever depends on the room that there is. */
  arrange() {
    const [{ board, replay }, { stages }] = [this.stage, this.player];
    fitWords(this.root);
    if (!replay || this.editor.isDrawing || this.isOffScript) return;
    if (board.view.width !== board.canvas.clientWidth) board.resize();
    matchSizes(this.second ? stages : [this.stage]);
    const right = board.scene.poll?.right ?? -1;
    if (this.scene?.kind === "cell") {
      closeIn(board, right >= 0 ? right : replay.current, READABLE_CELL * board.view.textSize);
    }
    this.root.classList.toggle("large", board.view.fittedScale < READABLE_CELL * 10);
  }

  /** @override @param {Run} run */
  runsWith(run) {
    return this.second ? [run, this.second] : [run];
  }

  /** @override */
  showStep() {
    super.showStep();
    const { replays, position } = this.transport;
    const runs = replays.map(({ run }) => run);
    replays.forEach(({ run, length }, at) => {
      const name = make("b", {}, runs[1] ? this.nameOf(at, runs) : "");
      const isOver = runs[1] && !run.isPart && position >= length;
      const caption = part(this.player.stages[at].root, "caption");
      caption.replaceChildren(name, isOver ? figuresOf(run, runs) : "");
    });
    // An answer's rings would be taken for part of the steps that follow it.
    const { board } = this.stage;
    if (board.scene.poll && !this.scene?.isOpen && position !== this.first) {
      board.update({ poll: undefined });
    }
    this.onChange();
  }

  /** From the scene's first step, or from where it stands. */
  play() {
    const { transport } = this;
    const from = this.isAtEnd ? this.first : transport.position;
    if (from >= transport.length) return;
    find(this.root, ".scenery", HTMLElement).scrollIntoView({ block: "nearest" });
    if (stillness.matches) return transport.stepBy(Infinity);
    const needed = Math.max(2, (transport.length - from) / PLAYING_TIME);
    const speeds = [...transport.speeds.options].map(({ value }) => Number(value));
    const speed = transport.chosenSpeed ?? speeds.find((each) => each >= needed) ?? Infinity;
    transport.speeds.value = String(Math.min(speed, Math.max(...speeds)));
    transport.jump(from);
    transport.toggle();
  }

  /** @param {number} side */
  swap(side) {
    this.side = side;
    find(this.root, `[data-part=swap] [value="${side}"]`, HTMLInputElement).checked = true;
    this.transport.setPlaying(false);
    this.take(this.runs[side], this.scene?.lab?.first);
    this.play();
  }

  /** The whole run, free to be changed, until a scene is next shown. */
  async leaveScript() {
    const { position } = this.transport;
    this.take(await this.ask(new URLSearchParams(this.player.link)), position);
  }

  /** @override @param {URLSearchParams} link */
  async ask(link) {
    if (!this.isDrawable && !this.isOffScript) {
      [this.isOffScript, this.leftAt] = [true, this.transport.position];
      this.stage.board.update({ poll: undefined });
      this.showState();
      this.editor.show(this.editor.maze);
      this.onChange();
    }
    const [run, second] = await Promise.all([super.ask(link), this.askSecond(link)]);
    if (this.second && !second) return;
    this.second = second;
    return run;
  }

  /** @param {URLSearchParams} link */
  askSecond(link) {
    if (!this.second) return;
    const own = new URLSearchParams(link);
    for (const name of OPTIONS) own.set(name, this.second.options[name] ?? "");
    return this.secondLoader.load(own, (cause) => this.player.refuse(cause));
  }

  /** @override @param {Maze} maze @param {boolean} isFinal */
  edited(maze, isFinal) {
    super.edited(maze, isFinal);
    if (isFinal) this.onDraw(maze);
  }

  /** A drawing that was made earlier. @param {Maze} maze */
  restore(maze) {
    if (!this.editor.past.length) this.editor.remember(this.editor.maze);
    this.editor.show(maze);
    this.player.hold(Infinity);
    this.solve(this.options.addTo(sourceOf(maze)));
  }
}
