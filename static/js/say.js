// The scripts' words, which the server puts in the page (webapp/views/phrases.py).

/** @type {Record<string, string>} */
const phrases = JSON.parse(document.getElementById("phrases")?.textContent ?? "{}");
const language = document.documentElement.lang;
const lists = new Intl.ListFormat(language === "en" ? "en-GB" : language);

export const number = new Intl.NumberFormat(language).format;

/**
 * The phrase `scope.name`, or failing that `name`, filled in.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const phrase = phrases[key] ?? phrases[key.slice(key.indexOf(".") + 1)] ?? key;
  return phrase.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : value;
  });
}

/** @param {string[]} items */
export const list = (items) => lists.format(items);
