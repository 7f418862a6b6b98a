// One sentence for the latest step, with the neighbours that were passed over and why.
import { neighbour, WALL, wayBetween } from "../maze.js";
import { showCell } from "../notation.js";
import { list, say } from "../say.js";

/**
 * @typedef {import("./replay.js").Replay} Replay
 * @typedef {[string, Record<string, string | number>?]} Phrase
 */

/** @param {string[]} parts */
const clauses = (parts) =>
  parts.length ? parts.reduce((first, second) => say("comma", { first, second })) : "";

/** @param {Replay} replay */
export function sentence(replay) {
  const step = replay.position - 1;
  const { container, holdsPath } = replay.run;
  const tell = container === "frames" ? framesPhrase : holdsPath ? pathPhrase : frontierPhrase;
  const [key, values] = step < 0 ? ["ready"] : (plainPhrase(replay, step) ?? tell(replay, step));
  const cell = showCell(replay.maze, replay.cell[step]);
  return say(`${container}.${key}`, { cell, ...values });
}

/** A faulty solver's reasons are not the rule's, so just say what it does. @param {Replay} replay @param {number} step @returns {Phrase | undefined} */
function plainPhrase(replay, step) {
  const { op, mark } = replay.action(step);
  if (!replay.run.fault || !op) return;
  const entry = showCell(replay.maze, replay.cell[op === "pop" ? replay.link[step] : step]);
  return [`plain-${op}${mark ? `-${mark}` : ""}`, { entry }];
}

/** @param {Replay} replay @param {number} step @returns {Phrase} */
function pathPhrase(replay, step) {
  const { name } = replay.action(step);
  const { order } = replay.run;
  if (name === "report") return [name, { number: replay.found }];
  if (name === "exhausted" && replay.finds.length) return ["finished"];
  if (!replay.action(step).op || name === "start") return [name];
  const at = replay.cell[name === "push" ? replay.link[step] : step];
  // A call takes up its loop where it left off. The plain stack looks at every direction again.
  const resumed = replay.action(step - 1).name === "return";
  const first = resumed ? order.indexOf(wayBetween(replay.maze, at, replay.cell[step - 1])) + 1 : 0;
  if (name === "push") return pushPhrase(replay, step, first);
  if (at === replay.maze.exit || first === order.length) return ["return-done"];
  return [name, { tried: clauses(reasons(replay, at, order.slice(first))) }];
}

/** @param {Replay} replay @param {number} step @returns {Phrase} */
function framesPhrase(replay, step) {
  const { name, op } = replay.action(step);
  if (op === "push") {
    const facing = say(`way.${replay.facing(step)}`);
    if (name !== "push") return [name, { facing }];
    const [key, values] = pushPhrase(replay, step, replay.run.order.indexOf(replay.way(step)));
    return [key, { ...values, facing }];
  }
  if (!op) return [name];
  const way = replay.facing(replay.link[step]);
  if (replay.action(step - 1).name === "dead-end") {
    return [name === "pop" ? "resume" : "give-up", { way: say(`way.${way}`) }];
  }
  return [name, { tried: clauses(reasons(replay, replay.cell[step], [way])) }];
}

/** @param {Replay} replay @param {number} step @returns {Phrase} */
function frontierPhrase(replay, step) {
  const { name, op, mark } = replay.action(step);
  const { order } = replay.run;
  const previous = replay.action(step - 1).name;
  if (name === "walk") {
    if (previous !== "walk") return ["walk-exit"];
    const from = showCell(replay.maze, replay.cell[step - 1]);
    return [step === replay.length - 1 ? "walk-start" : name, { from }];
  }
  if (name === "start" && !mark) return ["start-bare"];
  if (!op || name === "start" || name === "drop") return [name];
  const next = replay.action(step + 1);
  const isLast = next.op === "pop" || next.name === "exhausted";
  const untried = order.slice(op === "push" ? order.indexOf(replay.way(step)) + 1 : 0);
  const rest = isLast ? clauses(reasons(replay, replay.cell[replay.link[step]], untried)) : "";
  if (op === "pop") return [`pop${mark ? "-marks" : ""}${rest ? "-only" : ""}`, { rest }];
  const first = previous === name ? order.indexOf(replay.way(step - 1)) + 1 : 0;
  const [key, values] = pushPhrase(replay, step, first);
  return [rest ? `${key}-last` : key, { ...values, rest }];
}

/** @param {Replay} replay @param {number} step @param {number} first @returns {Phrase} */
function pushPhrase(replay, step, first) {
  const [from, way] = [replay.cell[replay.link[step]], replay.way(step)];
  const passed = replay.run.order.slice(first, replay.run.order.indexOf(way));
  const tried = clauses([
    ...reasons(replay, from, passed),
    say("free", { ways: say(`way.${way}`) }),
  ]);
  return ["push", { from: showCell(replay.maze, from), tried }];
}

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
