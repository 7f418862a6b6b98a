// What is said of a line that has just run, and the variables that are shown beside it.
import { ARROWS, COL_STEP, place, ROW_STEP, WALL } from "../maze.js";
import { showCell, showPlace } from "../notation.js";
import { showKey } from "../player/ranking.js";
import { working } from "../player/sentence.js";
import { say } from "../say.js";
import { indexIn } from "./arrays.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 * @typedef {import("./walker.js").Beat} Beat
 * @typedef {import("./walker.js").Frame} Frame
 * @typedef {Record<string, string | number | undefined>} Variables by their names in the listing
 */

/** For a line that makes no step and no mark. @param {Replay} replay @param {Beat} beat @param {boolean} isLast of the run */
export function tell(replay, beat, isLast) {
  const { test, sets, calls, deed, does } = beat.node;
  const values = valuesOf(replay, beat.frame);
  const isUnknown = (sets === "key" || sets === "g") && beat.frame.g === undefined;
  if (test && !(sets === "to" && beat.fact)) return say(finding(replay, beat), values);
  if (calls) return say(calls === "visit" ? "line.call" : "line.walk", values);
  if (sets && !isUnknown) return say(`line.${sets}`, values);
  if (does.includes("push.mark") && replay.run.containers[0].turns) return say("line.mark", values);
  if (isLast && deed !== "print") return say("line.end");
  return deed ? say(`line.${deed}`) : say("line", { number: beat.line });
}

/** The phrase for a test's outcome. @param {Replay} replay @param {Beat} beat */
function finding({ run, maze }, { node: { test }, fact, frame: { to = 0 } }) {
  if (test === "free" && run.fault) return fact ? "free.passes" : "free.no";
  if (test === "free" && !fact) {
    return `free.${to < 0 ? "outside" : maze.cells[to] === WALL ? "wall" : "marked"}`;
  }
  return `${test}${test === "more" && run.containers[1] ? "-sides" : ""}.${fact ? "yes" : "no"}`;
}

/** The row and column of `to`, even off the grid. @param {Replay} replay @param {Frame} frame @returns {[number, number] | undefined} */
export function placeOfTo({ maze, run }, { from, to }) {
  if (!from) return to === undefined ? undefined : place(maze, to);
  const [[row, col], way] = [place(maze, from[0]), run.order[from[1]]];
  return [row + ROW_STEP[way], col + COL_STEP[way]];
}

/** For a phrase. @param {Replay} replay @param {Frame} frame */
function valuesOf(replay, frame) {
  const { run, maze, entries } = replay;
  const { cell = maze.start, d = 0, k = 0, n = 0, g, to = 0 } = frame;
  return {
    cell: showCell(run, cell),
    to: showPlace(run, placeOfTo(replay, frame) ?? place(maze, maze.start)),
    way: say(`way.${run.order[d] ?? 0}`),
    k: showCell(run, entries.cell[k]),
    n,
    g: g ?? "",
    bound: showKey(replay.bound, frame.f),
    keys: g === undefined ? "" : working(replay, g, to),
  };
}

/** @param {Replay} replay @param {Beat} beat @param {string} language @returns {Variables} */
export function variables(replay, beat, language) {
  const { run, containers } = replay;
  const { cell, d, n } = beat.frame;
  const to = placeOfTo(replay, beat.frame);
  const [seat, direction] = containers[0].container.turns ? ["seat", "di"] : ["cell", "d"];
  return {
    s: containers[1] ? beat.state.side : undefined,
    n,
    [seat]: cell === undefined ? undefined : showCell(run, cell),
    [direction]: d === undefined ? undefined : `${d} ${ARROWS[run.order[d]] ?? ""}`.trim(),
    to: to && showPlace(run, to),
    ...keys(replay, beat, language),
  };
}

/** @param {Replay} replay @param {Beat} beat @param {string} language @returns {Variables} */
function keys({ entries, run, bound }, { frame, state }, language) {
  const f = frame.f === undefined ? undefined : showKey(frame.f, bound);
  if (!run.bounds.length) return { g: frame.g, f };
  const hasLeast = /^(c|cpp|java)$/.test(language) && Number.isFinite(state.least);
  return {
    g: frame.cell === entries.cell[state.hand] ? entries.cost[state.hand] : undefined,
    g2: language === "pseudocode" ? undefined : frame.g,
    f,
    bound: bound === undefined ? undefined : showKey(bound, frame.f),
    least: hasLeast ? showKey(state.least, bound) : undefined,
  };
}

/** Those into the arrays, where the listing keeps its own; and the place on the way back.
 * @param {Replay} replay @param {Beat} beat @param {string} language @param {number} ring its queue's capacity, if that is circular
 * @returns {Variables} */
export function indices(replay, { frame: { k }, state }, language, ring) {
  const { run, containers, entries } = replay;
  const contents = containers[state.side];
  const hasArrays = language === "c" || (containers[1] && /cpp|java/.test(language));
  const node = k === undefined ? undefined : k < 0 ? "–" : showCell(run, entries.cell[k]);
  if (!hasArrays) return { k: node };
  if (ring) return { k: node, front: contents.front % ring, rear: contents.rear % ring };
  if (k === undefined || contents.container.discipline !== "queue")
    return { k: node, ...contents.indices };
  return {
    k: k < 0 ? -1 : indexIn(containers[replay.side(entries.step[k])], k),
    ...contents.indices,
  };
}
