// The lab. An edit or an option goes into the address at once, and then to the server for its run.
import { numberIn, queryOf, readAddress } from "../address.js";
import { find, part } from "../dom.js";
import { Editor } from "../editor/editor.js";
import { addShortcuts } from "../keys.js";
import { NO_MAZE } from "../maze.js";
import { mazeIn, sourceOf } from "../maze-code.js";
import { OnDemand } from "../on-demand.js";
import { Loader } from "../player/loader.js";
import { Options } from "../player/options.js";
import { Player } from "../player/player.js";
import { AT_RESULT } from "../player/transport.js";
import { say } from "../say.js";
import { ListingView } from "./listing.js";
import { ResultView } from "./result.js";

/**
 * @typedef {import("../run.js").Run} Run
 * @typedef {import("../maze.js").Maze} Maze
 */

const LIVE_CELLS = 100 * 100; // a larger maze is solved when the stroke ends, not during it

export class Lab {
  player = new Player();
  root = this.player.root;
  stage = this.player.stages[0];
  transport = this.player.transport;
  loader = new Loader(() => this.player.hold());
  editor = new Editor(this.root, this.stage.board, (maze, isFinal) => this.edited(maze, isFinal));
  options = new Options(find(this.root, "#options", HTMLFormElement), () => this.chosen());
  listing = new ListingView(find(this.root, ".listing", HTMLElement), this.player.views, () =>
    this.player.showStep(),
  );
  result = new ResultView(find(this.root, ".result", HTMLElement), (at) => this.transport.jump(at));
  bench = find(this.root, ".workbench", HTMLElement);
  tree = new OnDemand(
    "tree",
    ({ Tree }) => new Tree(find(this.root, ".tree", HTMLElement), this.stage, this.transport),
    this.orElse({ tree: false }),
  );
  lines = new OnDemand(
    "lines",
    ({ Lines }) => new Lines(this.stage, this.listing),
    this.orElse({ lines: false }),
  );
  storage = new OnDemand(
    "storage",
    ({ StorageView }) => new StorageView(this),
    this.orElse({ storage: "" }),
  );
  // With no view to switch off, it is asked for again with the next run.
  workbench = new OnDemand(
    "workbench",
    ({ Workbench }) => new Workbench(this.bench, this),
    (hasCome) => hasCome && this.player.showStep(),
  );
  /** The line within its step at which the address opens, until that can be shown. @type {number | undefined} */
  firstLine;

  constructor() {
    const isTouch = matchMedia("(pointer: coarse)").matches;
    const { views } = this.player;
    this.stage.invitation = say(isTouch ? "ready-touch" : "ready-mouse");
    this.player.onStep = () => this.showStep();
    addShortcuts({ l: () => views.set({ lines: !views.on.lines }) });
  }

  /** What to do once a view's part has come, or has not. @param {Partial<Player["views"]["on"]>} without */
  orElse(without) {
    return (/** @type {boolean} */ hasCome) => this.player.views.set(hasCome ? {} : without);
  }

  showStep() {
    const { replay } = this.stage;
    const { on } = this.player.views;
    // These come first, since their heights leave the others their room.
    this.result.show(replay);
    this.workbench.made?.show(replay);
    this.showLines();
    this.listing.show(replay, this.transport.lines && this.lines.made);
    this.storage.get(on.storage)?.show(replay);
    if (on.tree) this.tree.get(true)?.show(replay);
  }

  showLines() {
    const { replay } = this.stage;
    const isOn = this.player.views.on.lines;
    const [lines, flow] = [
      this.lines.get(isOn),
      isOn && replay && this.listing.steppable(replay.run),
    ];
    this.transport.lines = flow ? lines : undefined;
    if (!replay || !flow || !lines) return lines?.hide();
    lines.show(replay, flow, this.firstLine);
    this.firstLine = undefined;
  }

  async openAddress() {
    const params = readAddress();
    if (!String(params)) params.set("step", "0"); // a first visit is ready to play
    const link = this.player.open(params);
    this.firstLine = numberIn(params, "line");
    if (params.has("code")) this.listing.choose(params.get("code"));
    const query = `${queryOf(link)}&`;
    const known = this.editor.seen.find(({ source }) => source && query.startsWith(`${source}&`));
    this.showDamage("");
    if (known !== this.editor.maze) this.editor.remember(this.editor.maze);
    this.editor.show(known ?? mazeIn(link) ?? NO_MAZE);
    this.options.show(Object.fromEntries(link));
    this.player.link = queryOf(link);
    this.take(await this.loader.load(link, (cause) => this.showDamage(cause)));
  }

  /** Only the server knows whether a recipe makes a maze, so the address waits for it.
   * @param {URLSearchParams} recipe @param {(cause: string) => void} onRefusal */
  async generate(recipe, onRefusal) {
    const run = await this.loader.load(this.options.addTo(recipe), (cause) => {
      onRefusal(cause);
      this.solve(); // whose run may have been dropped
    });
    if (!run) return false;
    this.editor.remember(this.editor.maze);
    this.player.setLink(run.link, true);
    this.rewind();
    this.take(run);
    return true;
  }

  /** @param {Maze} maze */
  import(maze) {
    this.showDamage("");
    this.editor.apply(maze);
    this.rewind();
  }

  /** Another maze opens ready to play if the last had not been played, and otherwise solved. */
  rewind() {
    this.transport.setPlaying(false);
    this.player.hold(this.transport.step === 0 ? 0 : AT_RESULT);
  }

  /** @param {Maze} maze @param {boolean} isFinal */
  edited(maze, isFinal) {
    if (!isFinal && maze.cells.length > LIVE_CELLS) {
      this.loader.cancel();
      return this.player.hold();
    }
    const link = this.options.addTo(sourceOf(maze));
    if (isFinal) this.player.setLink(link, true);
    this.solve(link);
  }

  async chosen() {
    const [link, before] = [this.options.addTo(this.player.link), this.stage.replay?.run];
    this.player.setLink(link, true);
    const run = await this.ask(link);
    const listsPaths = run?.promise === "all" && before?.promise !== "all";
    this.take(run, listsPaths && !this.transport.playing ? AT_RESULT : undefined);
  }

  /** Change how entries are keyed, and show what comes of it.
   * @param {string} name @param {string} value @param {boolean} [isNew] whether Back should undo it */
  async tune(name, value, isNew = true) {
    this.options.form[name].value = value;
    const link = this.options.addTo(this.player.link);
    if (isNew) this.player.setLink(link, true); // and otherwise the run brings it soon enough
    this.take(await this.ask(link), AT_RESULT);
  }

  /** @param {URLSearchParams} [link] or else the one in the address */
  async solve(link = new URLSearchParams(this.player.link)) {
    this.take(await this.ask(link));
  }

  /** @param {URLSearchParams} link */
  ask(link) {
    return this.loader.load(link, (cause) => this.player.refuse(cause));
  }

  /** @param {Run | undefined} run @param {number} [step] */
  take(run, step) {
    if (!run) return;
    this.editor.show(run.maze);
    this.options.show(run.options, run.possibleFaults);
    const planted = find(this.root, ".planted", HTMLElement);
    [planted.hidden, planted.textContent] = [!run.fault, run.title];
    this.bench.hidden = !run.offers.includes("costs");
    this.workbench.get(!this.bench.hidden);
    this.player.load(this.runsWith(run), step);
    this.offerStorages(run);
    for (const box of this.root.querySelectorAll('[data-view="distances"]')) {
      box.toggleAttribute("disabled", !this.stage.replay?.hasDistances);
    }
    if (!this.editor.isDrawing) this.player.setLink(run.link ?? "");
  }

  /** All that are played beside it, and itself. @param {Run} run */
  runsWith(run) {
    return [run];
  }

  /** One that does not suit the container gives way to the first that does. @param {Run} run */
  offerStorages({ offers }) {
    const { views } = this.player;
    let first = "";
    for (const option of document.querySelectorAll(
      '[data-view="storage"] option:not([value=""])',
    )) {
      const value = `${option.getAttribute("value")}`;
      Object.assign(option, { hidden: !offers.includes(value), disabled: !offers.includes(value) });
      first ||= offers.includes(value) ? value : "";
    }
    if (views.on.storage && !offers.includes(views.on.storage)) views.set({ storage: first });
  }

  /** @param {string} cause or nothing, to show the lab again */
  showDamage(cause) {
    const notice = find(document, "#damaged", HTMLElement);
    part(notice, "cause").textContent = cause;
    [notice.hidden, this.root.hidden] = [!cause, Boolean(cause)];
    if (!cause) return;
    this.player.link = "";
    this.options.show({}); // so that a maze pasted here is not refused for the link's options
  }
}
