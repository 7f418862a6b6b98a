// The lab. An edit or an option goes into the address at once, and then to the server for its run.
import { queryOf, readAddress } from "../address.js";
import { find, part } from "../dom.js";
import { Editor } from "../editor/editor.js";
import { NO_MAZE } from "../maze.js";
import { mazeIn, sourceOf } from "../maze-code.js";
import { Loader } from "../player/loader.js";
import { Options } from "../player/options.js";
import { Player } from "../player/player.js";
import { AT_RESULT } from "../player/transport.js";
import { say } from "../say.js";
import { ListingView } from "./listing.js";
import { fetchTree } from "./on-demand.js";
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
  listing = new ListingView(find(this.root, ".listing", HTMLElement));
  result = new ResultView(find(this.root, ".result", HTMLElement), (at) => this.transport.jump(at));
  /** @type {Promise<import("./tree.js").Tree | undefined> | undefined} */
  tree;

  constructor() {
    const isTouch = matchMedia("(pointer: coarse)").matches;
    this.stage.invitation = say(isTouch ? "ready-touch" : "ready-mouse");
    this.player.onStep = () => {
      const { replay } = this.stage;
      this.result.show(replay); // first, since its height leaves the others their room
      this.listing.show(replay);
      if (this.player.views.on.tree) this.showTree();
    };
  }

  async showTree() {
    const root = find(this.root, ".tree", HTMLElement);
    this.tree ??= fetchTree().then(
      (part) => part && new part.Tree(root, this.stage, this.transport),
    );
    const tree = await this.tree;
    if (tree) return tree.show(this.stage.replay);
    this.tree = undefined;
    this.player.views.set({ tree: false });
  }

  async openAddress() {
    const params = readAddress();
    if (!String(params)) params.set("step", "0"); // a first visit is ready to play
    const link = this.player.open(params);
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
    this.player.load([run], step);
    for (const box of this.root.querySelectorAll('[data-view="distances"]')) {
      box.toggleAttribute("disabled", !this.stage.replay?.hasDistances);
    }
    if (!this.editor.isDrawing) this.player.setLink(run.link);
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
