// One sentence for the latest step, with the neighbours that were passed over and why.
// The run brings its own wording (webapp/search/step_sentences.py), and names its narrator.
import { neighbour, WALL, wayBetween } from "../maze.js";
import { showCell } from "../notation.js";
import { fill, list, say } from "../say.js";

/**
 * @typedef {import("./replay.js").Replay} Replay
 * @typedef {[string, import("../say.js").Values?]} Phrase
 */

const NARRATORS = { plain, path: pathPhrase, frames: framesPhrase, frontier: frontierPhrase };

/** @param {string[]} parts */
const clauses = (parts) =>
  parts.length ? parts.reduce((first, second) => say("comma", { first, second })) : "";

/** @param {Replay} replay after one step at least */
export function sentence(replay) {
  const { run, position } = replay;
  const step = position - 1;
  const { narrator, sentences } = run.containers[replay.side(step)];
  const cell = showCell(run, replay.steps.cell[step]);
  const [key, values] = NARRATORS[narrator](replay, step);
  if (sentences[key]) return fill(sentences[key], { cell, ...values });
  // Any step at all can be told by what it does.
  const { op, mark } = replay.action(step);
  const entry = showCell(run, replay.entries.cell[replay.steps.entry[step]]);
  const parts = [op && sentences[`just-${op}`], mark && sentences[`just-${mark}`]];
  return parts.flatMap((part) => (part ? fill(part, { cell, entry }) : [])).join(" ");
}

/** With no reason given. @param {Replay} replay @param {number} step @returns {Phrase} */
function plain(replay, step) {
  const { name } = replay.action(step);
  if (name === "walk") return walkPhrase(replay, step);
  return [name === "exhausted" && replay.found ? "finished" : name, { number: replay.found }];
}

/** @param {Replay} replay @param {number} step @returns {Phrase} */
function pathPhrase(replay, step) {
  const { name, op } = replay.action(step);
  const { order } = replay.run;
  if (!op) return plain(replay, step);
  if (name === "start") return [name];
  const at = op === "push" ? cellInHand(replay, step) : replay.steps.cell[step];
  // A call takes up its loop where it left off. The plain stack looks at every direction again.
  const resumed = replay.action(step - 1).name === "return";
  const left = wayBetween(replay.maze, at, replay.steps.cell[step - 1]);
  const first = resumed ? order.indexOf(left) + 1 : 0;
  if (op === "push") return pushPhrase(replay, step, first);
  if (at === replay.maze.exit || first === order.length) return ["return-done"];
  return [name, { tried: clauses(reasons(replay, at, order.slice(first))) }];
}

/** @param {Replay} replay @param {number} step @returns {Phrase} */
function framesPhrase(replay, step) {
  const { name, op } = replay.action(step);
  if (!op) return [name];
  const way = replay.facing(replay.steps.entry[step]);
  const facing = say(`way.${way}`);
  if (name === "push") {
    const [key, values] = pushPhrase(replay, step, replay.run.order.indexOf(replay.way(step)));
    return [key, { ...values, facing }];
  }
  if (op === "push") return [name, { facing }];
  if (replay.action(step - 1).name === "dead-end") {
    return [name === "pop" ? "resume" : "give-up", { way: facing }];
  }
  return [name, { tried: clauses(reasons(replay, replay.steps.cell[step], [way])) }];
}

/** @param {Replay} replay @param {number} step @returns {Phrase} */
function frontierPhrase(replay, step) {
  const { name, op, mark } = replay.action(step);
  const { order } = replay.run;
  if (name === "walk") return walkPhrase(replay, step);
  if (name === "start" && !mark) return ["start-bare"];
  if (!op || name === "start" || name === "drop") return [name];
  const next = replay.action(step + 1);
  if (op === "pop" && !mark && next.name === "walk") return ["pop-exit"];
  const isLast = next.op === "pop" || next.name === "exhausted";
  const untried = order.slice(op === "push" ? order.indexOf(replay.way(step)) + 1 : 0);
  const at = op === "push" ? cellInHand(replay, step) : replay.steps.cell[step];
  const rest = isLast ? clauses(reasons(replay, at, untried)) : "";
  if (op === "pop") return [`pop${mark ? "-marks" : ""}${rest ? "-only" : ""}`, { rest }];
  const follows = replay.action(step - 1).name === name;
  const first = follows ? order.indexOf(replay.way(step - 1)) + 1 : 0;
  const [key, values] = pushPhrase(replay, step, first);
  return [rest ? `${key}-last` : key, { ...values, rest }];
}

/** @param {Replay} replay @param {number} step @returns {Phrase} */
function walkPhrase(replay, step) {
  if (!replay.walksOn(step)) return ["walk-exit"];
  const from = showCell(replay.run, replay.steps.cell[step - 1]);
  return [replay.walksOn(step + 1) ? "walk" : "walk-start", { from }];
}

/** @param {Replay} replay @param {number} step @param {number} first @returns {Phrase} */
function pushPhrase(replay, step, first) {
  const [from, way] = [cellInHand(replay, step), replay.way(step)];
  const passed = replay.run.order.slice(first, replay.run.order.indexOf(way));
  const tried = clauses([
    ...reasons(replay, from, passed),
    say("free", { ways: say(`way.${way}`) }),
  ]);
  return ["push", { from: showCell(replay.run, from), tried }];
}

/** The cell from which a push was made. @param {Replay} replay @param {number} step */
const cellInHand = ({ steps, entries }, step) => entries.cell[entries.parent[steps.entry[step]]];

/**
 * Why these directions were passed over. An open cell that the solver skipped was marked.
 * @param {Replay} replay @param {number} from @param {number[]} ways
 */
function reasons({ maze }, from, ways) {
  /** @type {Record<string, string[]>} */
  const groups = {};
  for (const way of ways) {
    const cell = neighbour(maze, from, way);
    const reason = cell < 0 ? "outside" : maze.cells[cell] === WALL ? "wall" : "marked";
    groups[reason] = [...(groups[reason] ?? []), say(`way.${way}`)];
  }
  return Object.entries(groups).map(([reason, names]) =>
    say(names.length > 1 ? `${reason}.many` : reason, { ways: list(names) }),
  );
}
