// The key to a board: what this run draws, and nothing else.
import { strength } from "../board/figure.js";
import { make } from "../dom.js";
import { say } from "../say.js";
import { DEAD, VISITED } from "./timeline.js";

/** @param {import("./replay.js").Replay} replay @param {import("../board/figure.js").Scene} scene */
export function legend({ run, maze, uses, holdsPath }, { field, rival }) {
  const drawn = {
    held: true,
    trail: holdsPath,
    footprint: holdsPath && uses[VISITED],
    visited: !holdsPath && !field?.isShaded,
    other: run.containers[1],
    arrow: !holdsPath && !field,
    dead: uses[DEAD],
    current: true,
    path: true,
    cheapest: rival,
    printed: run.fault && run.columns.path,
  };
  const names = Object.entries(drawn).flatMap(([name, isDrawn]) => (isDrawn ? name : []));
  const terrain = [2, 3, 4, 5, 6, 7, 8, 9].filter((cost) => maze.cells.includes(cost));
  return [
    legendItem("wall"),
    ...terrain.map(terrainItem),
    ...names.map(legendItem),
    ...(field ? [field.legendItem()] : []),
  ];
}

/** @param {string} name */
export const legendItem = (name) => make("li", { className: name }, say(`legend.${name}`));

/** @param {number} cost */
function terrainItem(cost) {
  const item = make("li", { className: "terrain" }, `${say(`terrain.${cost}`)} ${cost}`);
  item.style.setProperty("--strength", `${strength(cost)}`);
  return item;
}
