// The listing, with the lines of the latest step lit, and a planted fault shown as its edit.
import { find, make, part, reveal } from "../dom.js";

export class ListingView {
  /** @type {import("../player/replay.js").Replay | null} */
  replay = null;
  /** @type {import("../run.js").Listing | undefined} */
  listing;
  /** @type {import("../run.js").Action | undefined} */
  lit;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.list = find(root, "ol", HTMLOListElement);
    this.language = find(root, "select", HTMLSelectElement);
    new ResizeObserver(() => this.revealLine()).observe(this.list);
    this.language.addEventListener("change", () => this.show(this.replay));
  }

  /** @param {ListingView["replay"]} replay */
  show(replay) {
    this.replay = replay;
    this.root.classList.toggle("stale", !replay);
    if (!replay) return;
    const listing = replay.run.listings[this.language.value];
    const action = replay.action(replay.position - 1);
    if (listing === this.listing && action === this.lit) return;
    if (listing !== this.listing) {
      part(this.root, "title").textContent = replay.run.title;
      this.list.replaceChildren(...listing.lines.map((text, at) => line(listing, text, at + 1)));
    }
    [this.listing, this.lit] = [listing, action];
    const lines = [listing.tags[action.name], action.mark && listing.tags[`${action.name}.mark`]];
    [...this.list.children].forEach((item, at) => {
      item.ariaCurrent = lines.includes(at + 1) ? "step" : null;
    });
    this.revealLine();
  }

  revealLine() {
    const line = this.list.querySelector("[aria-current]") ?? this.list.querySelector("del, ins");
    if (line) reveal(this.list, line);
  }
}

/** @param {import("../run.js").Listing} listing @param {string} text @param {number} number */
function line({ removed, added }, text, number) {
  const code = text.trimStart();
  const tag = removed.includes(number) ? "del" : added.includes(number) ? "ins" : "span";
  const indent = text.slice(0, text.length - code.length);
  const item = make("li", {}, make("span", {}, indent, make(tag, {}, code)));
  item.style.setProperty("--indent", String(indent.length));
  return item;
}
