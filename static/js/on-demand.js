// Parts that few visits use. bundle.js makes each a file of its own, which arrives on first use,
// with the words, markup and styles that they share (templates/lab/on_demand.html).
import { words } from "./client.js";
import { make, toast } from "./dom.js";

/**
 * @typedef {object} Parts
 * @property {typeof import("./board/field.js")} field
 * @property {typeof import("./lab/lines.js")} lines
 * @property {typeof import("./lab/picture.js")} picture
 * @property {typeof import("./lab/storage.js")} storage
 * @property {typeof import("./lab/tree.js")} tree
 * @property {typeof import("./lab/workbench.js")} workbench
 */

let failures = 0;
/** @type {Promise<unknown> | undefined} */
let shared;

async function addShared() {
  const reply = await fetch("/lab/parts");
  if (!reply.ok) throw new Error(reply.statusText);
  const box = make("div", { hidden: true, innerHTML: await reply.text() });
  document.body.append(box);
  const sheet = box.querySelector("link");
  await new Promise((onload, onerror) => Object.assign(sheet ?? {}, { onload, onerror }));
}

/** Gives nothing if it cannot be had just now.
 * @template {keyof Parts} Name @param {Name} name @returns {Promise<Parts[Name] | undefined>} */
export async function fetchPart(name) {
  shared ??= addShared();
  try {
    // A browser remembers an address that failed to import, so each try has its own.
    const script = import(new URL(`${name}.js?${failures}`, import.meta.url).href);
    return (await Promise.all([script, shared]))[0];
  } catch {
    failures++;
    await shared.catch(() => {
      shared = undefined;
    });
    toast(words.offline, "hint");
  }
}

/** Something made from a part, once, and then used at once whenever it is wanted.
 * @template {keyof Parts} Name @template T */
export class OnDemand {
  /** @type {T | undefined} */
  made;
  isAwaited = false;

  /** @param {Name} name @param {(part: Parts[Name]) => T} make
   * @param {(hasCome: boolean) => void} onOutcome of fetching it */
  constructor(name, make, onOutcome) {
    this.fetch = async () => {
      this.isAwaited = true;
      const part = await fetchPart(name);
      [this.made, this.isAwaited] = [part && make(part), false];
      onOutcome(Boolean(part));
    };
  }

  /** @param {unknown} isWanted so that it is fetched, if it is not here yet */
  get(isWanted) {
    if (isWanted && !this.made && !this.isAwaited) this.fetch();
    return this.made;
  }
}
