// Who opened this page, and how the last form fared (templates/homework/frame.html).
import { find } from "../dom.js";

export const visit = find(document, "#visit", HTMLElement).dataset;

/** @param {Storage} storage @param {string} prefix */
export const keysIn = (storage, prefix) =>
  Object.keys(storage).filter((key) => key.startsWith(prefix));
