// Parts that few visits use. bundle.js makes each a file of its own, which arrives on first use.

import { words } from "../client.js";
import { toast } from "../dom.js";

let failures = 0;

/** @param {string} file */
function fetchPart(file) {
  // A browser remembers an address that failed to import, so each try has its own.
  return import(new URL(`${file}?${failures}`, import.meta.url).href).catch(() => {
    failures++;
    toast(words.offline, "hint");
  });
}

/** @returns {Promise<typeof import("./picture.js") | undefined>} */
export const fetchPicture = () => fetchPart("picture.js");

/** @returns {Promise<typeof import("./tree.js") | undefined>} */
export const fetchTree = () => fetchPart("tree.js");
