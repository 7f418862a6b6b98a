// The address bar, which always holds what is on the screen.

const LONGEST_QUERY = 1800; // as in webapp/tutor/addresses.py

export const readAddress = () =>
  new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : location.search);

/** A whole number in a link, if it is there. @param {URLSearchParams} params @param {string} name */
export function numberIn(params, name) {
  const text = params.get(name) ?? "";
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

/** Commas are left as they are, to be read. @param {URLSearchParams} params */
export const queryOf = (params) => String(params).replaceAll("%2C", ",");

/** @param {string} path @param {string} query */
export const address = (path, query) =>
  `${path}${query.length <= LONGEST_QUERY ? "?" : "#"}${query}`;

/** @param {string} query @param {boolean} [isNew] whether Back should return to what was there */
export function writeAddress(query, isNew) {
  const target = address(location.pathname, query);
  if (target === location.pathname + location.search + location.hash) return;
  if (isNew) history.pushState(null, "", target);
  else history.replaceState(null, "", target);
}
