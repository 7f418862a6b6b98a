// What is typed into a form marked data-keep stays with this tab until the server has saved it.
import { make } from "../dom.js";
import { visit } from "./visit.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */
/** @typedef {{ values: Record<string, string>, base: string }} Kept */

const PREFIX = `typed ${visit.who} `;
const SENT = `${PREFIX}sent`;

/** @param {Field} field */
const isBox = (field) => field instanceof HTMLInputElement && field.type === "checkbox";

/** @param {Field} field */
const nameOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);

/** @param {Field} field */
const read = (field) => ("checked" in field && isBox(field) ? String(field.checked) : field.value);

/** @param {Field} field @param {string} value */
function write(field, value) {
  if ("checked" in field && isBox(field)) field.checked = value === "true";
  else field.value = value;
}

class Keeper {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.key = PREFIX + new URL(form.getAttribute("action") ?? "", location.href).pathname;
    this.fields = /** @type {Field[]} */ ([
      ...form.querySelectorAll("[name]:not(button, [type=hidden])"),
    ]);
    // What the form showed when the typing began, by which the server sees a colleague's changes.
    this.base = /** @type {HTMLInputElement | null} */ (form.querySelector("[data-base]"));
    /** @type {Kept} */
    this.kept = JSON.parse(sessionStorage.getItem(this.key) ?? "null") ?? { values: {}, base: "" };
    form.addEventListener("input", (event) => this.note(/** @type {Field} */ (event.target)));
    form.addEventListener("submit", ({ submitter }) => {
      if (!submitter?.hasAttribute("formnovalidate")) sessionStorage.setItem(SENT, this.key);
    });
    if (visit.outcome === "refused" && sessionStorage.getItem(SENT) === this.key) this.store();
    else this.restore();
  }

  /** @param {Field} field */
  note(field) {
    this.kept.values[nameOf(field)] = read(field);
    this.store();
  }

  store() {
    this.kept.base = this.base?.value ?? "";
    sessionStorage.setItem(this.key, JSON.stringify(this.kept));
  }

  restore() {
    const { values, base } = this.kept;
    const changed = this.fields.filter(
      (field) => (values[nameOf(field)] ?? read(field)) !== read(field),
    );
    if (!changed.length) return this.discard();
    for (const field of changed) {
      write(field, values[nameOf(field)]);
      field.closest("details")?.setAttribute("open", "");
    }
    if (this.base) this.base.value = base;
    const discard = make("button", { type: "button" }, visit.discard ?? "");
    discard.addEventListener("click", () => {
      this.discard();
      location.replace(location.pathname + location.search);
    });
    this.form.prepend(
      make("p", { className: "notice question row small kept" }, visit.unsaved ?? "", discard),
    );
  }

  discard() {
    this.kept.values = {};
    sessionStorage.removeItem(this.key);
  }
}

// A preview stands between a form and its saving, and sends it on.
const isAsking = document.querySelector("[name=agreed]");
if (visit.outcome === "saved") sessionStorage.removeItem(sessionStorage.getItem(SENT) ?? "");
for (const form of document.querySelectorAll("form[data-keep]")) {
  new Keeper(/** @type {HTMLFormElement} */ (form));
}
if (!isAsking) sessionStorage.removeItem(SENT);
