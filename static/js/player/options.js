// The form that chooses the solver and its conventions. Its field names are the link's.
import { closest } from "../dom.js";

const SET_BY_TEXTBOOK = ["order", "mark", "stop", "notation"];
export const OPTIONS = ["solver", "preset", ...SET_BY_TEXTBOOK, "fault"];

export class Options {
  /** @param {HTMLFormElement} form @param {(name: string) => void} onChange */
  constructor(form, onChange) {
    this.form = form;
    form.addEventListener("change", (event) => {
      const changed = closest(event, "[name]")?.getAttribute("name");
      // Left empty, they come back from the server as the textbook has them.
      if (changed === "preset") for (const name of SET_BY_TEXTBOOK) form[name].value = "";
      if (changed) onChange(changed);
    });
  }

  /** A link's parameters, with these options in place of its own. @param {URLSearchParams | string} link */
  addTo(link) {
    const params = new URLSearchParams(link);
    for (const name of OPTIONS) params.delete(name);
    new FormData(this.form).forEach((value, name) => {
      if (value) params.set(name, String(value));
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
    if (values.solver) this.form.solver.value = values.solver;
    const more = this.form.querySelector(".tabs summary");
    if (!(more instanceof HTMLElement)) return;
    const chosen = more.parentElement?.querySelector("label:has(:checked) b");
    more.textContent = chosen?.textContent ?? more.title;
  }
}
