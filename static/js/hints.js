// A form's maze, as text or a file, and the fields that say its wall, start and exit.
import { closest, find } from "./dom.js";

export const TYPED = ["wall", "start", "exit"]; // the fields that can be typed in

export class Hints {
  /** @type {Set<string>} the fields that clicks have filled in, as opposed to typing */
  answered = new Set();

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.text = find(form, "textarea", HTMLTextAreaElement);
    this.file = this.field("file");
    form.addEventListener("input", ({ target }) => {
      if (target === this.text || target === this.file) this.startOver(target);
      else if (target instanceof HTMLInputElement) this.answered.delete(target.name);
    });
  }

  /** @param {string} name */
  field(name) {
    return find(this.form, `input[name="${name}"]`, HTMLInputElement);
  }

  /** Answers about one maze say nothing of the next. @param {EventTarget | null} source */
  startOver(source) {
    this.forget();
    this.field("reading").value = "";
    if (source === this.text) this.file.value = "";
  }

  forget() {
    for (const name of this.answered) this.field(name).value = "";
    this.answered.clear();
  }

  /** @param {string} name @param {string} value */
  answer(name, value) {
    if (name === "reading") this.forget();
    this.field(name).value = value;
    this.answered.add(name);
  }

  /** Whether this click answered a question. @param {Event} event */
  takes(event) {
    const button = closest(event, "[data-answer]");
    if (button instanceof HTMLButtonElement) this.answer(button.name, button.value);
    return Boolean(button);
  }
}
