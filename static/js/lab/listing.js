// The listing, with the lines of the latest step lit.
import { find, make, part } from "../dom.js";

export class ListingView {
  /** @type {import("../player/replay.js").Replay | null} */
  replay = null;
  /** @type {import("../client.js").Listing | undefined} */
  listing;
  lit = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.list = find(root, "ol", HTMLOListElement);
    this.language = find(root, "select", HTMLSelectElement);
    this.language.addEventListener("change", () => this.show(this.replay));
  }

  /** @param {ListingView["replay"]} replay */
  show(replay) {
    this.replay = replay;
    if (!replay) return;
    const listing = replay.run.listings[this.language.value];
    const { name } = replay.action(replay.position - 1);
    if (listing === this.listing && name === this.lit) return;
    if (listing !== this.listing) {
      part(this.root, "title").textContent = replay.run.title;
      this.list.replaceChildren(...listing.lines.map((textContent) => make("li", { textContent })));
      this.list.children[(replay.run.fault?.lines?.[this.language.value] ?? 0) - 1]?.classList.add(
        "broken",
      );
    }
    [this.listing, this.lit] = [listing, name];
    const lines = [listing.tags[name], listing.tags[`${name}.mark`]];
    [...this.list.children].forEach((line, at) => {
      line.ariaCurrent = lines.includes(at + 1) ? "step" : null;
    });
    this.reveal(this.list.children[lines[0] - 1]);
  }

  /** Scroll the listing alone, and never the page. @param {Element | undefined} line */
  reveal(line) {
    if (!(line instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = this.list;
    const isSeen =
      line.offsetTop >= scrollTop &&
      line.offsetTop + 2 * line.offsetHeight <= scrollTop + clientHeight;
    if (!isSeen) this.list.scrollTop = line.offsetTop - clientHeight / 2;
  }
}
