// The form that chooses the solver and its conventions. Its field names are the link's.
import { closest, find } from "../dom.js";

const SET_BY_TEXTBOOK = ["order", "mark", "stop", "notation"];
export const OPTIONS = [
  "solver",
  "preset",
  ...SET_BY_TEXTBOOK,
  "heuristic",
  "weight",
  "ties",
  "fault",
];
/** @type {Record<string, string>} */
const USUAL = { weight: "1", ties: "first" };

export class Options {
  /** @param {HTMLFormElement} form @param {(name: string) => void} onChange */
  constructor(form, onChange) {
    this.form = form;
    /** Those that a solver has when it is chosen here with no textbook. @type {Record<string, string>} */
    this.ownTies = JSON.parse(find(form, "[data-ties]", HTMLElement).dataset.ties ?? "");
    this.usualTies = "";
    form.addEventListener("change", (event) => {
      const field = closest(event, "[name]");
      if (field instanceof HTMLInputElement && !field.reportValidity()) return;
      const changed = field?.getAttribute("name");
      // Left empty, they come back from the server as the textbook has them.
      if (changed === "preset") for (const name of SET_BY_TEXTBOOK) form[name].value = "";
      if (changed === "preset" || changed === "solver") this.chooseTies(changed === "preset");
      if (changed) onChange(changed);
    });
    // Enter in the weight's field is no reason to leave the page.
    form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && closest(event, "[type=number]")) {
        event.preventDefault();
        closest(event, "input")?.blur();
      }
    });
  }

  get suitedTies() {
    return (!this.form.preset.value && this.ownTies[this.form.solver.value]) || USUAL.ties;
  }

  /** A rule that the user chose stays, unless a textbook overrules it. @param {boolean} isOverruled */
  chooseTies(isOverruled) {
    const { ties } = this.form;
    if (isOverruled || [this.usualTies, USUAL.ties].includes(ties.value))
      ties.value = this.suitedTies;
    this.usualTies = this.suitedTies;
  }

  /** A link's parameters, with these options in place of its own. @param {URLSearchParams | string} link */
  addTo(link) {
    const params = new URLSearchParams(link);
    for (const name of OPTIONS) params.delete(name);
    new FormData(this.form).forEach((value, name) => {
      if (value && value !== USUAL[name]) params.set(name, String(value));
    });
    return params;
  }

  /** @param {Record<string, string>} values those left out are the usual ones @param {string[]} [faults] that can be planted */
  show(values, faults) {
    for (const select of this.form.querySelectorAll("select")) {
      const value = values[select.name] || select.options[0].value;
      select.value = value;
      // A link may hold an order of eight directions that the menu does not list.
      if (select.value !== value) select.add(new Option(value, value, false, true));
    }
    for (const option of (faults && this.form.fault?.options) ?? []) {
      // Safari shows hidden options, but does respect disabled ones.
      option.hidden = Boolean(option.value) && !faults?.includes(option.value);
      option.disabled = option.hidden;
    }
    for (const name of ["heuristic", "weight", "ties"]) {
      this.form[name].value = values[name] || USUAL[name] || "";
    }
    if (values.solver) this.form.solver.value = values.solver;
    this.usualTies = this.suitedTies;
    this.form.dispatchEvent(new Event("shown", { bubbles: true }));
    const more = this.form.querySelector(".tabs summary");
    if (!(more instanceof HTMLElement)) return;
    const chosen = more.parentElement?.querySelector("label:has(:checked) b");
    more.textContent = chosen?.textContent ?? more.title;
  }
}
