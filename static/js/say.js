// The scripts' words, which the server puts in the page (webapp/web/phrases.py).

/** @typedef {Record<string, string | number>} Values */

/** @param {string} id @returns {Record<string, string>} */
const read = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "{}");

const phrases = read("phrases");
const language = document.documentElement.lang;
const lists = new Intl.ListFormat(language === "en" ? "en-GB" : language);

export const briefly = new Intl.NumberFormat(language, { notation: "compact" }).format;
export const number = new Intl.NumberFormat(language).format;

/** @param {string} template @param {Values} values for its `{placeholders}` */
export const fill = (template, values) =>
  template.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : value;
  });

/** @param {string} key @param {Values} [values] */
export function say(key, values = {}) {
  if (!(key in phrases)) Object.assign(phrases, read("more-phrases")); // which come on demand
  return fill(phrases[key], values);
}

/** @param {string[]} items */
export const list = (items) => lists.format(items);
