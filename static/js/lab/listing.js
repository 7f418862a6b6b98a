// The listing, with the lines of the latest step lit, and a planted fault shown as its edit.
import { post } from "../client.js";
import { find, make, part, reveal, toast } from "../dom.js";
import { kept } from "../kept.js";
import { persist } from "../persist.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 * @typedef {import("../run.js").Listing} Listing
 * @typedef {Listing & import("./walker.js").Flow} Steppable
 */

const KEPT = "listing language";

export class ListingView {
  /** @type {Listing | undefined} */
  listing;
  /** The lines that are lit. */
  lit = "";
  /** A run brings its pseudocode. Any other listing, or the way through one, is asked for. */
  asked = { query: "", controller: new AbortController() };
  /** @type {{query: string, listing: Steppable} | undefined} */
  fetched;

  /** @param {HTMLElement} root @param {import("../player/views.js").Views} views @param {() => void} onChange of the listing that there is to show */
  constructor(root, views, onChange) {
    this.views = views;
    this.root = root;
    this.onChange = onChange;
    this.list = find(root, "ol", HTMLOListElement);
    this.language = find(root, "select", HTMLSelectElement);
    this.choose(kept()?.getItem(KEPT));
    new ResizeObserver(() => this.revealLine()).observe(this.list);
    this.language.addEventListener("change", () => {
      kept()?.setItem(KEPT, this.language.value);
      part(root, "download").ariaBusy = null; // it is another file now
      onChange();
    });
  }

  /** @param {string | null} [language] */
  choose(language) {
    this.language.value = language ?? "";
    this.language.value ||= "pseudocode";
  }

  /** Gives nothing until it has come. @param {import("../run.js").Run} run */
  steppable(run) {
    const [language, { storage, capacity }] = [this.language.value, this.views.on];
    const ring = storage === "ring" && language === "c" && { storage, capacity };
    const query = String(new URLSearchParams({ ...run.options, ...ring, language }));
    if (query === this.fetched?.query) return this.fetched.listing;
    if (query !== this.asked.query) this.ask(query);
  }

  /** @param {string} query */
  async ask(query) {
    this.asked.controller.abort();
    this.asked = { query, controller: new AbortController() };
    const { signal } = this.asked.controller;
    /** @param {AbortSignal} signal */
    const send = async (signal) =>
      (await post("/lab/listing", new URLSearchParams(query), signal)).json();
    try {
      this.fetched = { query, listing: await persist(send, { signal }) };
    } catch (error) {
      return signal.aborted || toast(String(error instanceof Error && error.message));
    }
    this.onChange();
  }

  /** @param {Replay | null} replay @param {import("./lines.js").Lines} [lines] while it is stepped by line */
  show(replay, lines) {
    const isProse = this.language.value === "pseudocode";
    const listing = replay && (isProse ? replay.run.listing : this.steppable(replay.run));
    Object.assign(part(this.root, "download"), {
      hidden: isProse,
      formAction: `/export/program/${this.language.value}`,
    });
    this.root.classList.toggle("stale", !listing);
    if (!replay || !listing) return;
    const numbers = lines ? [lines.beat?.line] : linesOf(replay, listing);
    const lit = `${numbers} ${lines?.outcome}`;
    if (listing === this.listing && lit === this.lit) return;
    if (listing !== this.listing) {
      part(this.root, "title").textContent = replay.run.title;
      this.list.replaceChildren(
        ...listing.lines.map((pieces, at) => line(pieces, editAt(listing, at + 1))),
      );
    }
    [this.listing, this.lit] = [listing, lit];
    this.list.querySelectorAll("li").forEach((item, at) => {
      item.ariaCurrent = numbers.includes(at + 1) ? "step" : null;
      item.dataset.outcome = (item.ariaCurrent && lines?.outcome) || "";
    });
    this.revealLine();
  }

  revealLine() {
    const first = this.list.children[(this.listing?.tags.start ?? 1) - 1];
    const line = this.list.querySelector("[aria-current]") ?? this.list.querySelector("del, ins");
    if (line ?? first) reveal(this.list, line ?? first);
  }
}

/** Those of the latest step, and of its mark. @param {Replay} replay @param {Listing} listing */
function linesOf(replay, { tags }) {
  const { name, mark } = replay.action(replay.position - 1);
  const after = replay.action(replay.position - 2).name;
  const names = mark ? [name, `${name}.mark`] : [name];
  return names.map((tag) => tags[`${after}/${tag}`] ?? tags[tag]);
}

/** @param {Listing} listing @param {number} number */
const editAt = ({ removed, added }, number) =>
  removed.includes(number) ? "del" : added.includes(number) ? "ins" : "span";

/** @param {[string, string][]} pieces @param {"span" | "del" | "ins"} tag */
export function line(pieces, tag) {
  const text = pieces.map(([words]) => words).join("");
  const indent = text.length - text.trimStart().length;
  let skipped = 0;
  const code = pieces.map(([words, className]) => {
    const rest = words.slice(Math.max(0, indent - skipped));
    skipped += words.length;
    return className ? make("span", { className }, rest) : rest;
  });
  const item = make("li", {}, make("span", {}, text.slice(0, indent), make(tag, {}, ...code)));
  item.style.setProperty("--indent", String(indent));
  return item;
}
