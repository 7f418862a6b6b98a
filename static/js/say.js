// The scripts' words, which the server puts in the page (webapp/web/phrases.py).

/** @typedef {Record<string, string | number>} Values */

/** @type {Record<string, string>} */
const phrases = JSON.parse(document.getElementById("phrases")?.textContent ?? "{}");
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
export const say = (key, values = {}) => fill(phrases[key], values);

/** @param {string[]} items */
export const list = (items) => lists.format(items);
