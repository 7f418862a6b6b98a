// Two runs on one maze, under one transport. The second's options are the link's `b.` parameters.
import { readAddress, stepIn, writeAddress } from "./address.js";
import { button, find, make, part, toast } from "./dom.js";
import { Options } from "./lab/options.js";
import { Solving } from "./lab/solving.js";
import { notation } from "./notation.js";
import { Stage } from "./player/stage.js";
import { Transport } from "./player/transport.js";
import { number, say } from "./say.js";

/** @typedef {import("./player/replay.js").Replay} Replay */

const root = find(document, ".compare", HTMLElement);
const differ = button(root, "differ");
const halves = [...root.querySelectorAll("section")].map((half, at) => ({
  half,
  stage: new Stage(half),
  solving: new Solving(half),
  options: new Options(find(half, "form", HTMLFormElement), () => change(at)),
}));
/** @type {Transport} */
const transport = new Transport(find(root, ".transport", HTMLElement), (position) => {
  for (const { stage } of halves) stage.show(position, transport.playing ? transport.speed : 0);
  clearTimeout(timer);
  timer = setTimeout(saveAddress, 300);
});
let timer = 0;

/** The first step at which they do different things, or -1. @param {Replay} a @param {Replay} b */
function firstDifference(a, b) {
  for (let step = 0; step < Math.max(a.length, b.length); step++) {
    if (a.cell[step] !== b.cell[step] || a.action(step).op !== b.action(step).op) return step;
  }
  return a.run.steps === b.run.steps ? -1 : a.length - 1; // only what they print differs
}

/** @param {number} at @param {URLSearchParams} params @param {number} [position] */
function solve(at, params, position) {
  const { half, stage, solving, options } = halves[at];
  root.ariaBusy = "true";
  solving.request(params, {
    solved(run) {
      toast("");
      // Both are written in the first one's notation, so that they can be read side by side.
      stage.load(at ? { ...run, notation } : run);
      options.show(run.options);
      part(half, "rules").textContent = run.fault?.label ?? run.rules;
      const [a, b] = halves.map((side) => side.stage.replay);
      if (a && b) summarise(a, b, position);
    },
    refused: toast,
    unreachable: () => toast(say("unreachable")),
  });
}

/** @param {number} at */
function change(at) {
  const { stage, options } = halves[at];
  solve(at, options.addTo(new URLSearchParams(stage.replay?.maze.source)));
}

/** @param {Replay} a @param {Replay} b @param {number} [position] */
function summarise(a, b, position) {
  const rows = [a, b].map(({ run }) => {
    const figures = [run.steps, run.cost, run.explored, run.peak].map((n) =>
      n === null ? "–" : number(n),
    );
    const row = make("tr");
    row.append(
      ...[run.fault ? say("with-fault", { solver: run.label }) : run.label, ...figures].map(
        (textContent) => make("td", { textContent }),
      ),
    );
    return row;
  });
  find(root, "tbody", HTMLElement).replaceChildren(...rows);
  const step = firstDifference(a, b);
  differ.disabled = step < 0;
  differ.textContent = step < 0 ? say("no-difference") : say("difference", { step: step + 1 });
  differ.onclick = () => transport.jump(step + 1);
  find(document, "#back", HTMLAnchorElement).hash = a.run.link;
  const wasAtEnd = transport.position === transport.length;
  transport.load([a, b], position ?? (wasAtEnd ? Infinity : transport.position));
  root.ariaBusy = "false";
}

function saveAddress() {
  const [a, b] = halves.map(({ stage }) => stage.replay?.run);
  if (!a || !b) return;
  const second = new URLSearchParams(
    Object.entries(b.options).map(([name, value]) => [`b.${name}`, value]),
  );
  writeAddress(`${a.link}&${second}&step=${transport.position}`, false);
}

const first = readAddress();
const second = new URLSearchParams(first);
if (first.has("b.solver")) {
  for (const name of Object.keys(halves[1].options.values))
    second.set(name, first.get(`b.${name}`) ?? "");
} else {
  // A faulty solver is put beside its right self, and any other beside the queue or the stack.
  if (!first.has("fault")) second.set("solver", first.get("solver") === "bfs" ? "dfs" : "bfs");
  first.delete("fault");
}
[first, second].forEach((params, at) => {
  halves[at].stage.container.onJump = (position) => transport.jump(position);
  solve(at, params, stepIn(first));
});
