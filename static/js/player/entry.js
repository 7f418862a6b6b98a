// What an entry says, and which entries are shown when not all of them fit.
import { ARROWS } from "../maze.js";
import { showCell, widestCell } from "../notation.js";
import { fill } from "../say.js";

/**
 * @typedef {import("./replay.js").Replay} Replay
 * @typedef {import("./contents.js").Contents} Contents
 * @typedef {{place: number} | {hidden: number, turnTo: number}} Row an entry, or a fold of many
 */

/** Its text, and a note in smaller type. @param {Replay} replay @param {Contents} contents @param {number} entry */
export function describe(replay, contents, entry) {
  const { run, entries } = replay;
  const [cell, parent] = [entries.cell[entry], entries.parent[entry]];
  const [text, note] = filled(contents, {
    cell: showCell(run, cell),
    from: showCell(run, entries.cell[parent]),
    facing: ARROWS[replay.facing(entry)],
    ordinal: `${entries.ordinal[entry]}`,
    g: `${entries.cost[entry]}`,
    ...replay.ranking?.values(entries.cost[entry], cell),
  });
  // An end has no predecessor, so its note loses the part that would name one.
  const parts = contents.container.note.split("\t");
  return [
    text,
    note
      .split("\t")
      .filter((_, at) => parent >= 0 || !parts[at].includes("{from}"))
      .join(" "),
  ];
}

/** As `describe`, for an entry at least as wide as any in the run. @param {Replay} replay @param {Contents} contents */
export function widest({ run, entries, ranking }, contents) {
  const [cell, rules] = [widestCell(run), ranking?.rules];
  const decimals = rules?.heuristic === "euclidean" ? ".00" : "";
  const [ordinal, g, key] = [entries.ordinal, entries.cost, entries.key].map(largest);
  return filled(contents, {
    cell,
    from: cell,
    facing: "→",
    ordinal: `${ordinal}`,
    g: `${g}`,
    weight: `${rules?.weight}`,
    h: `${run.maze.rows + run.maze.cols - 2}${decimals}`,
    key: `${Math.floor(key)}${entries.key.every(Number.isInteger) ? "" : ".00"}`,
  });
}

/** @param {Contents} contents @param {Record<string, string>} values */
const filled = ({ container }, values) =>
  [container.entry, container.note].map((template) => fill(template, values));

/** @param {ArrayLike<number>} column */
function largest(column) {
  let most = 0;
  for (let at = 0; at < column.length; at++) if (column[at] > most) most = column[at];
  return most;
}

/** The names of the ends at which an entry stands. @param {Contents} contents @param {number} place */
export function endsAt({ container, size }, place) {
  const places = [0, size - 1];
  return container.ends.filter((_, end) => places[end] === place);
}

/**
 * Both ends stay in view, and what lies between folds away.
 * @param {number} size @param {number} room for three rows at least @param {number} skip entries paged past
 * @returns {Row[]}
 */
export function rowsFor(size, room, skip) {
  /** @param {number} from @param {number} count */
  const run = (from, count) => Array.from({ length: count }, (_, at) => ({ place: from + at }));
  if (size <= room) return run(0, size);
  const left = skip ? room - 1 : room;
  const tail = Math.min(Math.max(1, Math.floor(room / 4)), left - 2);
  const shown = left - 1 - tail;
  const above = skip ? [{ hidden: skip, turnTo: Math.max(0, skip - shown) }] : [];
  if (size - skip <= left) return [...above, ...run(skip, size - skip)];
  const below = { hidden: size - skip - shown - tail, turnTo: skip + shown };
  return [...above, ...run(skip, shown), below, ...run(size - tail, tail)];
}
