/**
 * The element that a template promises is there.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`missing ${selector}`);
  return found;
}

/** @param {ParentNode} root @param {string} name */
export const part = (root, name) => find(root, `[data-part="${name}"]`, HTMLElement);

/** @param {ParentNode} root @param {string} name */
export const button = (root, name) => find(root, `[data-do="${name}"]`, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** The nearest element round an event's target. @param {Event} event @param {string} selector */
export function closest(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return found instanceof HTMLElement || found instanceof SVGElement ? found : null;
}

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) => new URLSearchParams(/** @type {any} */ (new FormData(form)));

/** Words for a box that is hidden while it has none. @param {HTMLElement} box @param {string} words */
export function setNotice(box, words) {
  box.textContent = words;
  box.hidden = !words;
}

/** Words for a box of fixed size, so that nothing round it moves. @param {HTMLElement} box @param {string} words */
export function setFitted(box, words) {
  if (box.textContent === words) return;
  box.replaceChildren(make("span", {}, words));
  fit(box);
}

/** Set its words smaller if they are many. @param {HTMLElement} box */
export function fit(box) {
  const text = box.querySelector("span");
  if (!text) return;
  text.style.fontSize = "";
  for (let size = 0.9; size > 0.55 && text.offsetHeight > box.clientHeight; size -= 0.1) {
    text.style.fontSize = `${size}em`;
  }
}

/** Scroll a box, and never the page, to show something in it. @param {Element} box @param {Element} target */
export function reveal(box, target) {
  const [outer, inner] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom + inner.height > outer.top + box.clientHeight) {
    box.scrollTop += inner.top - outer.top - box.clientHeight / 2;
  }
  const isAside = inner.left < outer.left || inner.right + inner.width / 2 > outer.right;
  if (isAside && inner.width < box.clientWidth / 2) {
    box.scrollLeft += inner.left - outer.left - box.clientWidth / 2;
  }
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

const HINT_TIME = 3000; // milliseconds

/**
 * Show a message above the page, or clear it.
 * @param {string} text
 * @param {"problem" | "prompt" | "hint"} [kind] a hint goes away by itself
 */
export function toast(text, kind = "problem") {
  const notice = find(document, "#toast", HTMLElement);
  // A modal dialog covers everything that is not inside it.
  const place = document.querySelector("dialog[open]") ?? document.body;
  if (notice.parentElement !== place) place.append(notice);
  if (notice.textContent === text) return; // or a screen reader would say it again
  notice.classList.toggle("question", kind !== "problem");
  setNotice(notice, text);
  if (kind === "hint") setTimeout(() => clearToast(text), HINT_TIME);
}

/** Take away one's own message, and nobody else's. @param {string} text */
export function clearToast(text) {
  if (find(document, "#toast", HTMLElement).textContent === text) toast("");
}
