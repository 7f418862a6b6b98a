// The form that chooses the solver and its conventions. Its field names are the link's.
import { closest } from "../dom.js";

const SET_BY_TEXTBOOK = ["order", "mark", "stop", "notation"];

export class Options {
  /** @param {HTMLFormElement} form @param {() => void} onChange */
  constructor(form, onChange) {
    this.form = form;
    form.addEventListener("change", (event) => {
      // Left empty, they come back from the server as the textbook has them.
      if (closest(event, "[name=preset]"))
        for (const name of SET_BY_TEXTBOOK) form[name].value = "";
      if (closest(event, "[name]")) onChange();
    });
  }

  get values() {
    return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(this.form)));
  }

  /** @param {URLSearchParams} params */
  addTo(params) {
    for (const [name, value] of Object.entries(this.values)) params.set(name, value);
    return params;
  }

  /** @param {Record<string, string>} values those left out are the usual ones */
  show(values) {
    for (const select of this.form.querySelectorAll("select")) {
      const value = values[select.name] ?? select.options[0].value;
      select.value = value;
      // A link may hold an order of eight directions that the menu does not list.
      if (select.value !== value) select.add(new Option(value, value, false, true));
    }
    for (const option of this.form.querySelectorAll("option")) {
      option.hidden = option.dataset.solvers?.split(" ").includes(values.solver) === false;
    }
    this.form.solver.value = values.solver;
    const more = this.form.querySelector(".tabs summary");
    if (!(more instanceof HTMLElement)) return;
    const chosen = more.parentElement?.querySelector("label:has(:checked) b");
    more.textContent = chosen?.textContent ?? more.title;
  }
}
