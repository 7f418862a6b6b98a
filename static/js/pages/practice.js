// Practice. Every move goes to the server, which sends back only the steps made so far.
import { numberIn, readAddress, writeAddress } from "../address.js";
import { closeIn, pickCells } from "../board/picking.js";
import { button, find, part, setFitted } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { place } from "../maze.js";
import { Loader } from "../player/loader.js";
import { Options } from "../player/options.js";
import { Stage } from "../player/stage.js";
import { say } from "../say.js";

const root = find(document, ".player", HTMLElement);
const stage = new Stage(find(root, ".stage", HTMLElement));
stage.isAsking = true;
const loader = new Loader();
const options = new Options(find(root, "form", HTMLFormElement), () => {
  const chosen = options.addTo(link);
  choicesWaiting++;
  inTurn(() => {
    choicesWaiting--;
    return begin(chosen);
  });
});
const advice = part(root, "advice");
let link = "";
let score = { done: 1, right: 0, isHelped: false };
let choicesWaiting = 0;
let latest = Promise.resolve();

/** Quick clicks are checked one after another. @param {() => Promise<void>} task */
function inTurn(task) {
  latest = latest.then(task);
}

/** @param {Record<string, string>} move */
async function play(move) {
  const params = new URLSearchParams(`${link}&done=${score.done}&${new URLSearchParams(move)}`);
  const run = await loader.load(params, (cause) => advise(cause, ""));
  if (!run) return;
  const { done, advice: words } = run.progress;
  const moved = done > score.done;
  const right = Math.min(done - 1, moved && !score.isHelped ? score.right + 1 : score.right);
  score = { done, right, isHelped: !moved && (score.isHelped || Boolean(words)) };
  link = run.link;
  writeAddress(`${link}&done=${done}&right=${right}${score.isHelped ? "&helped=1" : ""}`);
  show(run, moved, "hint" in move);
}

/** @param {import("../run.js").Run} run @param {boolean} moved @param {boolean} isHint */
function show(run, moved, isHint) {
  const { done, finished, advice: words } = run.progress;
  const wasInContainer = stage.root.querySelector(".entry:focus-visible");
  const replay = stage.load(run);
  if (moved) stage.show(replay.length - 1, 0);
  stage.show(replay.length, 0);
  if (wasInContainer && !wasInContainer.isConnected) stage.board.canvas.focus();
  closeIn(stage.board, replay.current);
  if (!choicesWaiting) options.show(run.options);
  const [push, pop] = run.containers[0].verbs;
  const instruction = say("your-move", { push, pop });
  if (finished) advise(say("practice-done"), "good");
  else advise(words ?? instruction, words ? (isHint ? "question" : "") : "calm");
  part(root, "title").textContent = run.label;
  part(root, "rules").textContent = [...run.ruleSentences, run.cellRule].join(" ");
  part(root, "score").textContent = say("score", { right: score.right, moves: done - 1 });
  Object.assign(part(root, "replay"), { hidden: !finished, hash: `${run.link}&step=0` });
  button(root, "hint").hidden = finished;
}

/** @param {string} words @param {string} tone */
function advise(words, tone) {
  advice.className = `notice ${tone}`;
  setFitted(advice, words);
}

/** The address holds the moves made, so that a reload goes on from them. @param {URLSearchParams} params */
function begin(params) {
  const [done, right] = [numberIn(params, "done") || 1, numberIn(params, "right") ?? 0];
  score = { done, right, isHelped: params.has("helped") };
  params.delete("done");
  link = String(params);
  return play({});
}

/** @param {Record<string, string>} move */
const send = (move) => inTurn(() => play(move));

function openAddress() {
  if (String(readAddress())) inTurn(() => begin(readAddress()));
  else location.replace(find(root, "form", HTMLFormElement).action);
}

pickCells(stage.board, (cell) => send({ push: place(stage.board.scene.maze, cell).join() }));
/** @param {number} _entry @param {number} at @param {number} side */
stage.onChoose = (_entry, at, side) => send({ pop: `${at}`, side: `${side}` });
button(root, "hint").addEventListener("click", () => send({ hint: "" }));
addShortcuts({ h: () => send({ hint: "" }) });
addEventListener("popstate", openAddress);
openAddress();
