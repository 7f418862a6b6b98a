// Between a lesson's page and its window of notes. The name outlasts a reload of either.

/**
 * @typedef {object} Place What the notes are told.
 * @property {number} at
 * @property {string} position
 * @property {string} votes
 */

/** For the lesson's page. Each tab has its own. */
export function channelName() {
  const name = sessionStorage.getItem("notes") ?? Math.random().toString(36).slice(2);
  sessionStorage.setItem("notes", name);
  return name;
}

/** @param {string} name */
export const openChannel = (name) => new BroadcastChannel(`notes ${name}`);
