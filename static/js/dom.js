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
 * @returns {HTMLElementTagNameMap[K]}
 */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** The nearest element round an event's target. @param {Event} event @param {string} selector */
export function closest(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}

/** Whether a key belongs to a field or a dialog, and is no shortcut. @param {Event} event */
export const isTyping = (event) =>
  Boolean(closest(event, "input:not([type=range], [type=checkbox]), textarea, select, dialog"));

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Show a problem above the page, or clear it. @param {string} text */
export function toast(text) {
  const notice = find(document, "#toast", HTMLElement);
  // A modal dialog covers everything that is not inside it.
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  notice.textContent = text;
  notice.hidden = !text;
}
