// The lab: edits and options go to the server, and its trace goes to the player and the address.
import { readAddress, stepIn, writeAddress } from "../address.js";
import { find, part, toast } from "../dom.js";
import { Editor } from "../editor/editor.js";
import { fields } from "../maze.js";
import { Stage } from "../player/stage.js";
import { Transport } from "../player/transport.js";
import { say } from "../say.js";
import { ListingView } from "./listing.js";
import { Options } from "./options.js";
import { ResultView } from "./result.js";
import { Solving } from "./solving.js";

/**
 * @typedef {import("../client.js").Run} Run
 * @typedef {import("../maze.js").Maze} Maze
 * @typedef {"push" | "replace" | "none"} Entry what a reply does to the browser's history
 */

const LIVE_CELLS = 100 * 100; // a larger maze is solved when the stroke ends, not during it
const ADDRESS_PAUSE = 400; // browsers ration changes to the address

export class Lab {
  /** The address, less its step. */
  link = "";
  addressTimer = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.stage = new Stage(root);
    this.solving = new Solving(root);
    this.transport = new Transport(find(root, ".transport", HTMLElement), () => this.showStep());
    this.editor = new Editor(root, this.stage.board, (maze, isFinal) => this.edited(maze, isFinal));
    this.options = new Options(find(root, "#options", HTMLFormElement), () =>
      this.edited(this.editor.maze, true),
    );
    this.listing = new ListingView(find(root, ".listing", HTMLElement));
    this.result = new ResultView(find(root, ".result", HTMLElement), (at) =>
      this.transport.jump(at),
    );
    this.stage.container.onJump = (position) => this.transport.jump(position);
  }

  /** Show what the address names, or a drawing that never reached the server. */
  openAddress() {
    const params = readAddress();
    this.link = "";
    this.transport.setPlaying(false);
    this.editor.remember(this.editor.maze);
    if (history.state?.maze) {
      this.options.show(history.state.options);
      this.editor.show(history.state.maze);
      this.solve(this.options.addTo(fields(history.state.maze)), "replace");
    } else {
      this.solve(params, "replace", stepIn(params));
    }
  }

  /** Put another maze on the board. @param {URLSearchParams} source */
  open(source, onOpen = () => {}) {
    this.solve(this.options.addTo(source), "push", Infinity, () => {
      this.editor.remember(this.editor.maze);
      this.transport.setPlaying(false);
      onOpen();
    });
  }

  /** @param {Maze} maze @param {boolean} isFinal */
  edited(maze, isFinal) {
    if (!isFinal && maze.cells.length > LIVE_CELLS) return this.solving.cancel();
    this.solve(this.options.addTo(fields(maze)), isFinal ? "push" : "none");
  }

  /** @param {URLSearchParams} params @param {Entry} entry @param {number} [position] */
  solve(params, entry, position, onSolved = () => {}) {
    this.solving.request(params, {
      solved: (run) => {
        onSolved();
        this.load(run, entry, position);
      },
      refused: (cause) => (entry === "replace" ? this.showDamage(cause) : toast(cause)),
      unreachable: () => this.keepDrawing(position === undefined),
    });
  }

  /** @param {Run} run @param {Entry} entry @param {number} [position] */
  load(run, entry, position) {
    const { transport } = this;
    const wasAtEnd = transport.position === transport.length;
    const isNew = entry === "push" && run.link !== this.link;
    if (isNew) this.saveAddress(); // so that Back returns to the very step that was left
    toast("");
    this.showDamage("");
    this.editor.show(run.maze);
    this.options.show(run.options);
    transport.load([this.stage.load(run)], position ?? (wasAtEnd ? Infinity : transport.position));
    if (entry === "none") return;
    this.link = run.link;
    writeAddress(this.query, isNew);
  }

  showStep() {
    const { stage, transport } = this;
    stage.show(transport.position, transport.playing ? transport.speed : 0);
    this.result.show(stage.replay); // first, since its height leaves the listing its room
    this.listing.show(stage.replay);
    this.root.dispatchEvent(new Event("step"));
    // A long address is slow to write, so during playback it waits for a pause.
    if (this.addressTimer || (transport.playing && location.hash)) return;
    this.addressTimer = setTimeout(() => this.saveAddress(), ADDRESS_PAUSE);
  }

  get query() {
    const { position, length } = this.transport;
    return position < length ? `${this.link}&step=${position}` : this.link;
  }

  saveAddress() {
    clearTimeout(this.addressTimer);
    this.addressTimer = 0;
    if (this.link && this.link === this.stage.replay?.run.link) writeAddress(this.query, false);
  }

  /** The history entry holds the drawing, so even a reload does not lose it. @param {boolean} isEdit */
  keepDrawing(isEdit) {
    const { maze } = this.editor;
    toast(say("offline"));
    this.stage.unload();
    this.transport.setPlaying(false);
    this.result.show(null);
    if (isEdit) history.replaceState({ maze, options: this.options.values }, "");
  }

  /** @param {string} cause or nothing, to show the lab again */
  showDamage(cause) {
    const notice = find(document, "#damaged", HTMLElement);
    part(notice, "cause").textContent = cause;
    [notice.hidden, this.root.hidden] = [!cause, Boolean(cause)];
  }
}
