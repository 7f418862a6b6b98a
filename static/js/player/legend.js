// The key to a board: what this run draws, and nothing else.
import { make } from "../dom.js";
import { isWeighted } from "../maze.js";
import { say } from "../say.js";
import { DEAD, VISITED } from "./timeline.js";

/** @param {import("./replay.js").Replay} replay @param {boolean} wantsDistances */
export function legend({ run, maze, uses, holdsPath, hasDistances }, wantsDistances) {
  const showsDistances = wantsDistances && hasDistances;
  const drawn = {
    wall: true,
    costly: isWeighted(maze),
    held: true,
    trail: holdsPath,
    footprint: holdsPath && uses[VISITED],
    visited: !holdsPath,
    arrow: !holdsPath && !showsDistances,
    distance: showsDistances,
    dead: uses[DEAD],
    current: true,
    path: true,
    printed: run.fault && run.columns.path,
  };
  const names = Object.entries(drawn).flatMap(([name, isDrawn]) => (isDrawn ? name : []));
  return names.map(legendItem);
}

/** @param {string} name */
export const legendItem = (name) => make("li", { className: name }, say(`legend.${name}`));
