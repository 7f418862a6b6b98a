// Two runs on one maze, under one transport. The second's options are the link's `b.` parameters.
import { queryOf, readAddress } from "../address.js";
import { button, find, make, part } from "../dom.js";
import { Loader } from "../player/loader.js";
import { OPTIONS, Options } from "../player/options.js";
import { distinction, matchSizes, weighting } from "../player/pair.js";
import { Player } from "../player/player.js";
import { setUpShare } from "../player/share.js";
import { number, say } from "../say.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 * @typedef {import("../run.js").Run} Run
 */

const player = new Player();
const differ = button(player.root, "differ");
const sides = player.stages.map((stage, at) => ({
  stage,
  loader: new Loader(() => player.hold()),
  options: new Options(find(stage.root, "form", HTMLFormElement), () => {
    solve(at, sides[at].options.addTo(sides[at].link));
    player.setLink(bothLinks(), true);
  }),
  link: new URLSearchParams(),
  run: /** @type {Run | undefined} */ (undefined),
}));

function bothLinks() {
  const both = new URLSearchParams(sides[0].link);
  for (const name of OPTIONS) {
    const value = sides[1].link.get(name);
    if (value) both.set(`b.${name}`, value);
  }
  return both;
}

/** @param {URLSearchParams} both */
function eachLink(both) {
  const first = new URLSearchParams([...both].filter(([name]) => !name.startsWith("b.")));
  const second = new URLSearchParams(first);
  if (both.has("b.solver")) {
    for (const name of OPTIONS) second.set(name, both.get(`b.${name}`) ?? "");
  } else if (first.has("fault")) {
    first.delete("fault"); // so that the faulty solver stands beside its right self
  } else {
    const rivals = JSON.parse(find(player.root, ".summary", HTMLElement).dataset.rivals ?? "");
    second.set("solver", rivals[first.get("solver") ?? ""] ?? rivals.dfs);
    second.delete("ties");
  }
  return [first, second];
}

/** @param {number} at @param {URLSearchParams} link */
async function solve(at, link) {
  const side = sides[at];
  Object.assign(side, { link, run: undefined });
  const run = await side.loader.load(link, (cause) => player.refuse(cause));
  if (!run) return;
  Object.assign(side, { link: new URLSearchParams(run.link), run });
  side.options.show(run.options, run.possibleFaults);
  const rules = [weighting(run), `${run.ruleSentences[0]} ${run.cellRule}`].filter(Boolean);
  const caption = run.fault ? run.title : rules.join(". ");
  Object.assign(part(side.stage.root, "rules"), {
    textContent: caption,
    title: run.ruleSentences.join(" "),
  });
  const runs = sides.flatMap((each) => each.run ?? []);
  if (runs.length < sides.length) return;
  player.load(runs);
  matchSizes(player.stages);
  player.setLink(bothLinks());
  summarise(player.transport.replays);
}

/** The first step at which they do different things, or -1. @param {Replay} a @param {Replay} b */
function firstDifference(a, b) {
  for (let step = 0; step < Math.max(a.length, b.length); step++) {
    const [first, second] = [a.action(step), b.action(step)];
    const moves = first.op || first.mark || second.op || second.mark;
    if (first.op !== second.op || (moves && a.steps.cell[step] !== b.steps.cell[step])) return step;
    if (step >= a.length || step >= b.length) return step;
  }
  return a.run.pathLength === b.run.pathLength ? -1 : a.length - 1; // only what they print differs
}

/** The table counts both alike, whatever their textbooks would. @param {Replay[]} replays */
function summarise(replays) {
  const rows = replays.map(({ run, peak }, at) => {
    const badge = make("b", { className: "badge" }, "AB"[at]);
    const detail = make("small", {}, distinction(run, replays[1 - at].run));
    const figures = [run.pathLength, run.cost, run.explored, peak];
    const cells = figures.map((n) => make("td", {}, n === null ? "–" : number(n)));
    return make("tr", {}, make("th", { scope: "row" }, badge, ` ${run.label} `, detail), ...cells);
  });
  find(player.root, "tbody", HTMLElement).replaceChildren(...rows);
  const step = firstDifference(replays[0], replays[1]);
  differ.disabled = step < 0;
  differ.textContent = step < 0 ? say("no-difference") : say("difference", { step: step + 1 });
  differ.onclick = () => player.transport.jump(step + 1);
}

function openAddress() {
  eachLink(player.open(readAddress())).forEach((link, at) => {
    sides[at].options.show(Object.fromEntries(link));
    solve(at, link);
  });
  player.link = queryOf(bothLinks());
}

player.onStep = () => {
  const isHeld = !player.transport.replays.length;
  find(player.root, ".summary", HTMLElement).classList.toggle("stale", isHeld);
};
player.onwardLink = () => queryOf(sides[0].link);
const resizes = new ResizeObserver(() => matchSizes(player.stages));
for (const { board } of player.stages) resizes.observe(board.canvas);
setUpShare(player);
addEventListener("popstate", openAddress);
openAddress();
