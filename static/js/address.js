// The address bar, which always holds what is on the screen.

const LONGEST_QUERY = 1800; // as in webapp/views/links.py

export const readAddress = () =>
  new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : location.search);

/** A link with no step opens at the end. @param {URLSearchParams} params */
export const stepIn = (params) => Number(/^\d+$/.exec(params.get("step") ?? "")?.[0] ?? Infinity);

/** @param {string} query @param {boolean} isNew whether Back should return to what was there */
export function writeAddress(query, isNew) {
  const address = `${location.pathname}${query.length <= LONGEST_QUERY ? "?" : "#"}${query}`;
  if (isNew) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}
