// The workbench: how entries are keyed, and what that does to the path, beside the optimum.
import { centre, disc } from "../board/figure.js";
import { closest, find, part, setNotice } from "../dom.js";
import { showCell } from "../notation.js";
import { showKey } from "../player/ranking.js";
import { number, say } from "../say.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 * @typedef {import("../run.js").Run} Run
 */

export class Workbench {
  /** What was last shown. @type {unknown[]} */
  subject = [];
  /** The weight that is wanted next, while the run for another is awaited. */
  nextWeight = "";
  isBusy = false;
  isSliding = false;

  /** @param {HTMLElement} root @param {import("./lab.js").Lab} lab */
  constructor(root, lab) {
    this.root = root;
    this.lab = lab;
    root.append(find(document, "#workbench", HTMLTemplateElement).content.cloneNode(true));
    this.slider = find(root, "[type=range]", HTMLInputElement);
    this.figure = find(root, "[type=number]", HTMLInputElement);
    this.slider.addEventListener("input", () => this.weigh(this.slider.value));
    this.slider.addEventListener("change", () => this.release());
    this.figure.addEventListener("change", () => {
      if (this.figure.reportValidity()) this.weigh(this.figure.value);
      this.release();
    });
    root.addEventListener("change", (event) => {
      const select = closest(event, "[data-option]");
      if (select instanceof HTMLSelectElement) lab.tune(`${select.dataset.option}`, select.value);
    });
    lab.player.views.apply();
  }

  /** One request at a time, so that a long slide is drawn as it goes. Back undoes the whole of it. @param {string} weight */
  async weigh(weight) {
    [this.slider.value, this.figure.value, this.nextWeight] = [weight, weight, weight];
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.nextWeight) {
      const [wanted, isNew] = [this.nextWeight, !this.isSliding];
      [this.nextWeight, this.isSliding] = ["", true];
      await this.lab.tune("weight", wanted, isNew);
    }
    this.isBusy = false;
  }

  /** A workbench that has been used stays on show while presenting. */
  release() {
    const { views } = this.lab.player;
    this.isSliding = false;
    if (!views.on.workbench) views.set({ workbench: true });
  }

  /** @param {Replay | null} replay */
  show(replay) {
    const isOver = Boolean(replay && replay.position === replay.length);
    const { board } = this.lab.stage;
    const subject = [replay, isOver, board.scene.field];
    if (subject.every((item, at) => item === this.subject[at])) return;
    this.subject = subject;
    const run = replay?.run;
    if (run) this.showOptions(run);
    const best = isOver ? run?.optimum : null; // like the other figures, these wait for the end
    const figures = [run?.cost, run?.expanded, best?.cost, best?.expanded];
    this.root.querySelectorAll("tbody td").forEach((cell, at) => {
      const figure = best && figures[at];
      cell.textContent = typeof figure === "number" ? number(figure) : "–";
    });
    find(this.root, "table", HTMLElement).hidden = !best;
    const remark = part(this.root, "remark");
    setNotice(remark, replay && best ? verdict(replay, best) : "");
    remark.classList.toggle("calm", !best?.path);
    board.update({
      rival: run && best?.path ? rival(run, best, board) : undefined,
    });
    this.lab.stage.showLegend();
  }

  /** @param {Run} run */
  showOptions({ offers, ranking, options }) {
    for (const field of this.root.querySelectorAll("[data-needs]")) {
      field.toggleAttribute("hidden", !offers.includes(`${field.getAttribute("data-needs")}`));
    }
    const select = (/** @type {string} */ name) =>
      find(this.root, `[data-option=${name}]`, HTMLSelectElement);
    select("heuristic").value = ranking?.heuristic ?? "";
    select("ties").value = ranking?.ties ?? "";
    if (!this.isBusy) [this.slider.value, this.figure.value] = Array(2).fill(options.weight ?? "1");
  }
}

/** @param {Replay} replay @param {import("../run.js").Optimum} best */
function verdict({ run, ranking }, { cost, path, overestimate }) {
  if (!path) return run.overestimates && !run.fault && run.cost === cost ? say("lucky") : "";
  const dearer = say("dearer", { more: (run.cost ?? 0) - cost });
  if (!run.ranking?.counts_g) return `${dearer} ${say("dearer.greedy")}`;
  if (!overestimate) return run.fault ? dearer : `${dearer} ${say("dearer.early")}`;
  const { cell, estimate, left } = overestimate;
  const { weight, h } = ranking?.values(0, cell) ?? {};
  const working = weight === "1" ? "" : `${weight} × ${h} = `;
  const where = { cell: showCell(run, cell), estimate: working + showKey(estimate), left };
  return `${dearer} ${say("dearer.over", where)}`;
}

/** The cheapest path in dots, which keep off the numbers, and a ring where it was made to look too dear.
 * @param {Run} run @param {import("../run.js").Optimum} best @param {import("../board/board.js").Board} board */
function rival({ maze, ranking }, { path = [], overestimate }, { view, scene: { field } }) {
  const unit = Math.max(1, 24 / view.fittedScale); // so that it shows on small cells
  const points = path.map((cell) => centre(maze, cell));
  const dots = [];
  for (let along = unit / 8; along < points.length - 1; along += unit / 4) {
    const nearest = Math.round(along);
    const hasNumber = unit === 1 && !field?.isShaded && field?.value(path[nearest]) !== undefined;
    if (hasNumber && Math.abs(along - nearest) < 0.3) continue;
    const [[x, y], [nextX, nextY]] = points.slice(Math.floor(along), Math.floor(along) + 2);
    dots.push(`M${x + (along % 1) * (nextX - x)} ${y + (along % 1) * (nextY - y)}h0.001`);
  }
  const blamed = ranking?.counts_g && overestimate;
  const ring = blamed ? disc(...centre(maze, blamed.cell), 0.4 * unit) : "";
  return [
    { d: dots.join(""), colour: "ink", width: 0.12 * unit },
    { d: ring, colour: "panel", width: 0.13 * unit },
    { d: ring, colour: "bad", width: 0.07 * unit },
  ];
}
