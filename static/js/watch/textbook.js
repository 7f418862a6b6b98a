// The textbook's run beside a watched one. They keep level by the cells that they have come to.
import { button, fieldsOf, find, make, part, toast } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { Loader } from "../player/loader.js";
import { matchSizes } from "../player/pair.js";
import { Stage } from "../player/stage.js";
import { say } from "../say.js";

/** @typedef {{title: string, pairs: number[][], difference: number | null, verdict: string[]}} Compared */

export class Textbook {
  loader = new Loader();
  /** @type {Compared | undefined} */
  compared;
  /** The watched run, as its address has it. */
  code = "";

  /** @param {import("../player/player.js").Player} player */
  constructor(player) {
    const template = find(document, "#textbook", HTMLTemplateElement);
    const root = find(document.importNode(template.content, true), ".stage", HTMLElement);
    root.hidden = true;
    template.after(root);
    this.player = player;
    this.stage = Object.assign(new Stage(root), { invitation: "" });
    this.form = find(root, "form", HTMLFormElement);
    this.box = find(player.root, '[data-part="compare"]', HTMLInputElement);
    for (const each of [this.box, this.form]) each.addEventListener("change", () => this.update());
    button(player.root, "differ").addEventListener("click", () => this.jump());
    addShortcuts({ c: () => this.code && this.box.click() });
    new ResizeObserver(() => this.fit()).observe(this.stage.board.canvas);
  }

  /** @param {string} code */
  reset(code) {
    [this.code, this.box.checked] = [code, false];
    this.update();
  }

  async update() {
    const { root } = this.player;
    this.loader.cancel();
    this.take(undefined);
    if (!this.box.checked) return;
    const asked = new URLSearchParams([
      ...fieldsOf(this.form),
      ["compare", ""],
      ["run", this.code],
    ]);
    const run = await this.loader.load(asked, (cause) => toast(cause, "hint"));
    if (!run) return;
    const compared = /** @type {typeof run & Compared} */ (run);
    this.stage.load(run);
    part(root, "findings").replaceChildren(...compared.verdict.map((text) => make("p", {}, text)));
    part(root, "rules").textContent = compared.title;
    button(root, "differ").hidden = compared.difference === null;
    this.take(compared);
    this.jump();
  }

  /** @param {Compared | undefined} compared */
  take(compared) {
    const { root } = this.player;
    this.compared = compared;
    this.stage.root.hidden = !this.box.checked;
    root.classList.toggle("comparing", this.box.checked);
    part(root, "verdict").hidden = !compared;
    if (!compared) {
      this.stage.unload(say("solving"));
      this.stage.board.update({ maze: this.player.stages[0].board.scene.maze });
    }
    this.fit();
  }

  jump() {
    const { transport } = this.player;
    transport.jump(this.compared?.difference ?? transport.position);
  }

  fit() {
    matchSizes([...this.player.stages, ...(this.compared ? [this.stage] : [])]);
  }

  show() {
    const { position, playing, speed } = this.player.transport;
    const pair = this.compared?.pairs.findLast(([own]) => own <= position);
    this.stage.show(pair?.[1] ?? 0, playing ? speed : 0);
  }
}
