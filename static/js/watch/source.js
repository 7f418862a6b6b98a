// A watched program's source, with the line that ran and its variables.
import { clamp, find, make, part, reveal } from "../dom.js";
import { line } from "../lab/listing.js";

/**
 * @typedef {object} Recorded What a watched run has besides (webapp/web/watching.py).
 * @property {{name: string, lines: [string, string][][]}[]} sources
 * @property {number[][]} moments each line that ran: its source, its number, and its variables
 * @property {string[]} variables
 * @property {{moments: Int32Array}} columns the moment of each step
 * @property {string[]} reading
 * @property {string} ending
 * @property {string} output
 */

const PAGE = 1000; // lines at a time, since a log may have many thousands

export class SourceView {
  /** The latest line to have run. Several may lie between two steps. */
  moment = -1;
  position = 0;
  page = "";

  /** @param {HTMLElement} root @param {Recorded} run */
  constructor(root, run) {
    this.run = run;
    this.name = part(root, "name");
    this.list = find(root, ".listing ol", HTMLOListElement);
    this.variables = find(root, ".variables", HTMLElement);
    root.classList.toggle("has-variables", run.variables.length > 0);
  }

  get isOver() {
    return this.position === this.run.columns.moments.length;
  }

  /** @param {number} count of lines @returns the steps that are done by then */
  advance(count) {
    const { moments, columns } = this.run;
    this.moment = clamp(this.moment + count, -1, moments.length - 1);
    this.position = columns.moments.findLastIndex((moment) => moment <= this.moment) + 1;
    return this.position;
  }

  /** @param {number} position */
  show(position) {
    const { moments, columns, variables } = this.run;
    if (position !== this.position) this.moment = columns.moments[position - 1] ?? -1;
    this.position = position;
    const [source, number, ...now] = moments[Math.max(0, this.moment)];
    const item = this.itemFor(source, number);
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (item) reveal(this.list, item);
    if (this.moment < 0) return this.variables.replaceChildren();
    item?.setAttribute("aria-current", "step");
    const before = moments[this.moment - 1]?.slice(2) ?? [];
    const shown = now.map((at) => make(before.includes(at) ? "span" : "b", {}, variables[at]));
    this.variables.replaceChildren(...shown);
  }

  /** @param {number} source @param {number} number */
  itemFor(source, number) {
    const skipped = Math.floor(Math.max(0, number - 1) / PAGE) * PAGE;
    if (this.page !== `${source} ${skipped}`) {
      const { name, lines } = this.run.sources[source];
      const items = lines.slice(skipped, skipped + PAGE).map((pieces) => line(pieces, "span"));
      this.page = `${source} ${skipped}`;
      this.name.textContent = name;
      this.list.style.counterReset = `line ${skipped}`;
      this.list.replaceChildren(...items);
    }
    return this.list.children.item(number - 1 - skipped);
  }
}
