// The form that chooses the solver and its conventions. Its field names are the link's.

export class Options {
  /** @param {HTMLFormElement} form @param {() => void} onChange */
  constructor(form, onChange) {
    this.form = form;
    form.addEventListener("change", onChange);
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  get values() {
    return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(this.form)));
  }

  /** @param {URLSearchParams} params */
  addTo(params) {
    for (const [name, value] of Object.entries(this.values)) params.set(name, value);
    return params;
  }

  /** @param {Record<string, string>} values */
  show(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = /** @type {HTMLInputElement | null} */ (this.form.elements.namedItem(name));
      if (field) field.value = value;
      // A link may hold an order of eight directions that the menu does not list.
      if (field instanceof HTMLSelectElement && field.value !== value) {
        field.add(new Option(value, value, false, true));
      }
    }
  }
}
