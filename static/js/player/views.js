// What is switched on and off around a run, presenting included. The address keeps it all.
import { closest } from "../dom.js";
import { addShortcuts } from "../keys.js";

/** `listing`, `result` and `workbench` count only while presenting: otherwise they are always shown. */
const USUAL = {
  tree: false,
  distances: false,
  show: "", // on each cell: g, h or f, or one of those and "-shaded"
  lines: false,
  storage: "",
  capacity: "8",
  present: false,
  container: true,
  sentence: true,
  listing: false,
  result: false,
  workbench: false,
};

/** @typedef {keyof typeof USUAL} View */

export const VIEWS = /** @type {View[]} */ (Object.keys(USUAL));
const MOST_CAPACITY = 64; // as in webapp/search/storage.py
const page = document.documentElement;

export class Views {
  on = { ...USUAL };
  hasRead = false;
  /** A page that opens a second window goes on presenting, though that ends the full screen. */
  needsFullScreen = true;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    document.addEventListener("change", (event) => {
      const box = closest(event, "[data-view]");
      if (!(box instanceof HTMLInputElement || box instanceof HTMLSelectElement)) return;
      const value = "checked" in box && box.type === "checkbox" ? box.checked : box.value;
      if (box.reportValidity()) this.set({ [String(box.dataset.view)]: value });
    });
    this.canPresent = Boolean(document.querySelector('[data-do="present"]'));
    if (!this.canPresent) return;
    const toggle = () => this.present(!this.on.present);
    document.addEventListener("click", (e) => closest(e, '[data-do="present"]') && toggle());
    addShortcuts({ p: toggle, Escape: () => this.present(false) });
    // On the whole screen, the browser keeps Escape to itself.
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement && this.needsFullScreen) this.set({ present: false });
    });
  }

  /** @param {URLSearchParams} params */
  read(params) {
    const wasPresenting = this.on.present;
    for (const name of VIEWS) {
      const [text, usual] = [params.get(name), USUAL[name]];
      const value = typeof usual === "string" ? text?.match(/^[\w-]*/)?.[0] : text !== "0";
      Object.assign(this.on, { [name]: text === null ? usual : value });
    }
    const capacity = Math.floor(Number(this.on.capacity));
    this.on.capacity = capacity >= 2 ? `${Math.min(capacity, MOST_CAPACITY)}` : USUAL.capacity;
    // Back and Forward change what is on show, and not whether it is being presented.
    this.on.present = this.hasRead ? wasPresenting : this.on.present && this.canPresent;
    this.hasRead = true;
    this.apply();
  }

  /** Those that are not as usual, as link parameters. @param {View[]} [names] */
  params(names = VIEWS) {
    const changed = names.filter((name) => this.on[name] !== USUAL[name]);
    return changed.map((name) => {
      const value = this.on[name];
      return `${name}=${typeof value === "string" ? value : Number(value)}`;
    });
  }

  /** @param {Partial<typeof USUAL>} changes */
  set(changes) {
    Object.assign(this.on, changes);
    this.apply();
    this.onChange();
  }

  /** @param {boolean} present */
  present(present) {
    this.set({ present });
    // Some phones have no full screen, and a frame may be refused it.
    if (present) page.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen?.();
  }

  apply() {
    for (const name of VIEWS) {
      const value = this.on[name];
      page.classList.toggle(`with-${name}`, Boolean(value));
      for (const box of document.querySelectorAll(`[data-view="${name}"]`)) {
        Object.assign(box, typeof value === "string" ? { value } : { checked: value });
      }
    }
    dispatchEvent(new Event("restyled"));
  }
}
