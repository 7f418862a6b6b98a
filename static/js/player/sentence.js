// One sentence for the latest step, with the neighbours that were passed over and why.
// The run brings its own wording (webapp/search/step_sentences.py), and names its narrator.
import { neighbour, WALL, wayBetween } from "../maze.js";
import { showCell } from "../notation.js";
import { fill, list, say } from "../say.js";
import { showKey } from "./ranking.js";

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
  if (!sentences[key]) return deed(replay, step);
  return fill(sentences[key], { cell, bound: showKey(replay.bound), ...values });
}

/** Any step at all can be told by just what it does.
 * @param {Replay} replay @param {number} step @param {{op: string | null, mark: string | null}} [action] or a part of it */
export function deed(replay, step, { op, mark } = replay.action(step)) {
  const { run } = replay;
  const { sentences } = run.containers[replay.side(step)];
  const cell = showCell(run, replay.steps.cell[step]);
  const entry = showCell(run, replay.entries.cell[replay.steps.entry[step]]);
  const parts = [op && sentences[`just-${op}`], mark && sentences[`just-${mark}`]];
  return parts.flatMap((part) => (part ? fill(part, { cell, entry }) : [])).join(" ");
}

/** How a key is worked out. @param {Replay} replay @param {number} g @param {number} cell */
export const working = ({ run, ranking, bound }, g, cell) =>
  ranking ? fill(run.containers[0].working, ranking.values(g, cell, bound)) : "";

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
  if (name === "bound") {
    const before = replay.run.bounds[replay.rounds.indexOf(step) - 1];
    return [step ? "bound-rises" : name, { bound: showKey(replay.bound, before) }];
  }
  if (!op && name !== "cut-off") return plain(replay, step);
  if (name === "start") return [name];
  const at = op === "pop" ? replay.steps.cell[step] : cellInHand(replay, step);
  // A call takes up its loop where it left off. The plain stack looks at every direction again.
  const resumed = ["return", "cut-off"].includes(replay.action(step - 1).name);
  const left = wayBetween(replay.maze, at, replay.steps.cell[step - 1]);
  const first = resumed ? order.indexOf(left) + 1 : 0;
  if (op !== "pop") return pushPhrase(replay, step, first);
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
  if (name === "drop") return [name, staleCosts(replay, step)];
  if (name === "meet") {
    const from = showCell(replay.run, cellInHand(replay, step));
    return [name, { from, way: say(`way.${replay.way(step)}`) }];
  }
  if (!op || name === "start") return [name];
  const next = replay.action(step + 1);
  if (op === "pop" && !mark && next.name === "walk") return ["pop-exit"];
  const isLast = next.op === "pop" || next.name === "exhausted";
  const untried = order.slice(op === "push" ? order.indexOf(replay.way(step)) + 1 : 0);
  const at = op === "push" ? cellInHand(replay, step) : replay.steps.cell[step];
  const rest = isLast ? clauses(reasons(replay, at, untried)) : "";
  if (op === "pop")
    return [
      `pop${mark ? "-marks" : ""}${rest ? "-only" : ""}`,
      { rest, why: whyNext(replay, step) },
    ];
  const follows = replay.action(step - 1).name === name;
  const first = follows ? order.indexOf(replay.way(step - 1)) + 1 : 0;
  const [key, values] = pushPhrase(replay, step, first);
  return [rest ? `${key}-last` : key, { ...values, rest }];
}

/** Of the copy that is dropped, and of the one that had its cell marked. @param {Replay} replay @param {number} step */
function staleCosts({ steps, entries, run }, step) {
  let marking = step;
  while (steps.cell[marking] !== steps.cell[step] || !run.actions[run.codes[marking] >> 3].mark)
    marking--;
  return { g: entries.cost[steps.entry[step]], best: entries.cost[steps.entry[marking]] };
}

/** Why an entry has just left a priority queue before the rest. @param {Replay} replay @param {number} step */
function whyNext(replay, step) {
  const { ranking, entries, containers } = replay;
  if (!ranking) return "";
  const entry = replay.steps.entry[step];
  const tied = containers[0]
    .inLeavingOrder()
    .filter((other) => entries.key[other] === entries.key[entry]);
  const [{ ties }, cell] = [ranking.rules, entries.cell[entry]];
  const isLevel = ties === "near" && ranking.h(entries.cell[tied[0]]) === ranking.h(cell);
  const why = tied.length ? `why-${ties}${isLevel ? "-first" : ""}` : "why-least";
  const keys = working(replay, entries.cost[entry], cell);
  return fill(containers[0].container.sentences[why], { keys, count: tied.length + 1 });
}

/** @param {Replay} replay @param {number} step @returns {Phrase} */
function walkPhrase(replay, step) {
  if (!replay.walksOn(step)) return ["walk-exit"];
  const from = showCell(replay.run, replay.steps.cell[step - 1]);
  const isCut = replay.run.isPart && replay.entries.parent[replay.steps.entry[step]] >= 0;
  return [replay.walksOn(step + 1) || isCut ? "walk" : "walk-start", { from }];
}

/** @param {Replay} replay @param {number} step @param {number} first @returns {Phrase} */
function pushPhrase(replay, step, first) {
  const [from, way] = [cellInHand(replay, step), replay.way(step)];
  const passed = replay.run.order.slice(first, replay.run.order.indexOf(way));
  const tried = clauses([
    ...reasons(replay, from, passed),
    say("free", { ways: say(`way.${way}`) }),
  ]);
  const cell = replay.steps.cell[step];
  const g = replay.entries.cost[entryInHand(replay, step)] + (replay.ranking?.toll(cell) ?? 1);
  const values = { from: showCell(replay.run, from), tried, keys: working(replay, g, cell) };
  const bound = showKey(replay.bound, replay.ranking?.key(g, cell));
  return [replay.action(step).name, { ...values, bound }];
}

/** The entry from which a step looked at a neighbour. @param {Replay} replay @param {number} step */
function entryInHand(replay, step) {
  const entry = replay.steps.entry[step];
  return replay.action(step).op ? replay.entries.parent[entry] : entry;
}

/** @param {Replay} replay @param {number} step */
const cellInHand = (replay, step) => replay.entries.cell[entryInHand(replay, step)];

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
