// An answer's draft. The server keeps it; this browser holds only what has yet to get there.
import { post, Refusal } from "../client.js";
import { button, clearToast, fieldsOf, part, toast } from "../dom.js";
import { say } from "../say.js";
import { keysIn } from "./visit.js";

/** @typedef {Record<string, string>} Values */

// In milliseconds.
const PAUSE = 1000; // from a change to its saving
const REST = 4000; // between saves, so that a class typing at once is few writes
const PATIENCE = 15000;
const REMEMBERED = 20; // revisions that were sent and not confirmed

const ANSWER = ["size", "cells", "start", "exit", "text"];

/** @param {Values} a @param {Values} b */
const isSame = (a, b) => ANSWER.every((name) => (a[name] ?? "") === (b[name] ?? ""));

export class Draft {
  timer = 0;
  sentAt = 0;
  isDirty = false;
  /** The request under way. @type {Promise<void> | null} */
  sending = null;
  isKept = false;
  hasFailed = false;
  /** The server's draft, while it conflicts with this page's. @type {{ revision: string, fields: Values } | null} */
  rival = null;

  /** @param {HTMLFormElement} form @param {(values: Values) => void} show puts an answer on the page */
  constructor(form, show) {
    this.form = form;
    this.status = part(form, "draft");
    this.key = `draft ${this.status.dataset.key}`;
    /** The revisions that this page's answer was built on (webapp/course/drafts.py). */
    this.after = [this.status.dataset.revision ?? ""];
    if (!("isAttempt" in this.status.dataset)) this.recover(show);
    button(form, "mine").addEventListener("click", () => this.settle());
    button(form, "theirs").addEventListener("click", () => this.settle(show));
    addEventListener("leaving", (event) =>
      /** @type {CustomEvent} */ (event).detail.push(this.send()),
    );
    addEventListener("online", () => this.send());
    document.addEventListener("visibilitychange", () => this.send());

    addEventListener(
      "beforeunload",
      (event) => this.isDirty && !this.isKept && event.preventDefault(),
    );
  }

  get values() {
    const present = ANSWER.filter((name) => this.form.elements.namedItem(name));
    return Object.fromEntries(present.map((name) => [name, String(this.form[name].value)]));
  }

  /** What an earlier visit could not send. Revision 0003's keys end in the task's fingerprint.
   * @param {(values: Values) => void} show */
  recover(show) {
    const older = keysIn(localStorage, `${this.key} `);
    const key = [this.key, `${this.key} ${this.form.task.value}`, ...older].find((each) =>
      localStorage.getItem(each),
    );
    if (!key) return;
    const { after = [""], ...values } = JSON.parse(localStorage.getItem(key) ?? "");
    this.after = after;
    show(values);
    this.changed();
    for (const each of older) localStorage.removeItem(each);
  }

  changed() {
    // A reload must now show the draft, and not the attempt that it was begun from.
    if (location.search) history.replaceState(null, "", location.pathname);
    document.querySelector("#continuing")?.replaceChildren(say("continuing"));
    this.isDirty = true;
    this.keep();
    if (this.rival) return;
    if (!this.hasFailed) this.tell(say("saving"));
    this.sendSoon();
  }

  keep() {
    try {
      localStorage.setItem(this.key, JSON.stringify({ ...this.values, after: this.after }));
      this.isKept = true;
    } catch {
      this.isKept = false; // storage is full
    }
  }

  sendSoon() {
    this.timer ||= setTimeout(() => this.send(), Math.max(PAUSE, this.sentAt + REST - Date.now()));
  }

  /** Resolves once what is on the page now has been sent, or could not be. */
  async send() {
    while (this.sending) await this.sending;
    clearTimeout(this.timer);
    this.timer = 0;
    if (!this.isDirty || this.rival) return;
    this.sending = this.request().finally(() => {
      this.sending = null;
    });
    await this.sending;
    if (this.isDirty && !this.rival) this.sendSoon();
  }

  async request() {
    const [values, body] = [this.values, fieldsOf(this.form)];
    const revision = crypto.getRandomValues(new Uint32Array(2)).join("-");
    body.set("revision", revision);
    body.set("after", this.after.join(" "));
    this.after = [this.after[0], ...[...this.after.slice(1), revision].slice(-REMEMBERED)];
    if (localStorage.getItem(this.key)) this.keep(); // unless signing out has cleared it
    this.sentAt = Date.now();
    try {
      const reply = await post(
        this.status.dataset.url ?? "",
        body,
        AbortSignal.timeout(PATIENCE),
        true,
      );
      this.receive(await reply.json(), revision, values);
    } catch (error) {
      this.fail(/** @type {Error} */ (error));
    }
  }

  /** @param {{ revision: string, fields: Values }} stored @param {string} revision @param {Values} sent */
  receive(stored, revision, sent) {
    this.hasFailed = false;
    part(this.form, "sign-in").hidden = true;
    if (stored.revision !== revision && !isSame(stored.fields, sent)) return this.conflict(stored);
    this.after = [stored.revision];
    this.isDirty = !isSame(sent, this.values);
    if (this.isDirty) return this.keep();
    this.forget(sent);
    this.tell(say("saved"));
  }

  /** Unless another tab has since kept its own there. @param {Values} values */
  forget(values) {
    if (isSame(JSON.parse(localStorage.getItem(this.key) ?? "{}"), values))
      localStorage.removeItem(this.key);
  }

  /** @param {Error} error */
  fail(error) {
    this.hasFailed = true;
    part(this.form, "sign-in").hidden = !(error instanceof Refusal && error.status === 401);
    const refused = error instanceof Refusal && `${say("unsaved-here")} ${error.message}`;
    this.tell(this.isKept ? refused || say("unsaved") : say("unkept"), true);
  }

  /** @param {{ revision: string, fields: Values }} stored */
  conflict(stored) {
    this.rival = stored;
    const { text = "" } = stored.fields;
    part(this.form, "theirs").textContent =
      text === (this.values.text ?? "") ? say("other-drawing") : text;
    part(this.form, "conflict").hidden = false;
    part(this.form, "conflict").scrollIntoView({ block: "nearest" });
    this.tell(say("unsaved-here"), true);
  }

  /** @param {(values: Values) => void} [show] to take the other draft */
  settle(show) {
    if (!this.rival) return;
    show?.(this.rival.fields);
    [this.after, this.rival] = [[this.rival.revision], null];
    part(this.form, "conflict").hidden = true;
    this.changed();
    this.send();
  }

  /** @param {string} words */
  tell(words, isTrouble = false) {
    const before = this.status.textContent;
    if (before === words) return;
    this.status.textContent = words;
    // On a phone, the line itself may be out of sight.
    const { top, bottom } = this.status.getBoundingClientRect();
    if (this.hasFailed && (top < 0 || bottom > innerHeight)) toast(words);
    else clearToast(before);
    this.status.classList.toggle("danger", isTrouble);
  }
}
