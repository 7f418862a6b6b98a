// Practice. Every move goes to the server, which sends back only the steps made so far.
import { readAddress, writeAddress } from "./address.js";
import { closeIn, pickCells } from "./board/picking.js";
import { fetchRun, Refusal } from "./client.js";
import { button, find, part, toast } from "./dom.js";
import { Options } from "./lab/options.js";
import { place } from "./maze.js";
import { Stage } from "./player/stage.js";
import { say } from "./say.js";

const root = find(document, ".exercise", HTMLElement);
const stage = new Stage(root);
const options = new Options(find(root, "form", HTMLFormElement), () =>
  begin(options.addTo(new URLSearchParams(stage.replay?.maze.source))),
);
const advice = part(root, "advice");
let link = new URLSearchParams();
let score = { done: 1, right: 0, isHelped: false };
/** Quick clicks are checked one after another. */
let turn = Promise.resolve();

/** @param {Record<string, string>} move */
async function play(move) {
  root.ariaBusy = "true";
  const params = new URLSearchParams([...link, ["done", `${score.done}`], ...Object.entries(move)]);
  try {
    show(await fetchRun(params, undefined, "/practice/move"), "hint" in move);
  } catch (error) {
    toast(error instanceof Refusal ? error.message : say("try-again"));
  }
  root.ariaBusy = "false";
}

/** @param {Record<string, string>} move */
function send(move) {
  turn = turn.then(() => play(move));
}

/** @param {import("./client.js").Run} run @param {boolean} isHint */
function show(run, isHint) {
  const { done, finished, advice: words } = run.progress;
  const moved = done > score.done;
  const right = score.right + Number(moved && !score.isHelped);
  score = { done, right, isHelped: !moved && (score.isHelped || Boolean(words)) };
  toast("");
  const replay = stage.load(run);
  stage.show(replay.length - Number(moved), 0);
  stage.show(replay.length, 0);
  closeIn(stage.board, replay.current);
  options.show(run.options);
  link = new URLSearchParams(run.link);
  if (done === 1) writeAddress(run.link, false);
  advice.textContent = finished ? say("practice-done") : words;
  advice.className = `notice ${finished ? "good" : isHint ? "question" : ""}`;
  advice.hidden = !advice.textContent;
  part(root, "rules").textContent = `${run.title}. ${run.rules}`;
  part(root, "score").textContent = say("score", { right, moves: done - 1 });
  Object.assign(part(root, "replay"), { hidden: !finished, hash: run.link });
  button(root, "hint").hidden = finished;
}

/** @param {URLSearchParams} params */
function begin(params) {
  turn = turn.then(() => {
    [link, score] = [params, { done: 1, right: 0, isHelped: false }];
  });
  send({});
}

pickCells(stage.board, (cell) => send({ push: place(stage.board.scene.maze, cell).join() }));
stage.container.onJump = (_, at) => send({ pop: `${at}` });
button(root, "hint").addEventListener("click", () => send({ hint: "" }));
if (readAddress().size) begin(readAddress());
else location.replace("/practice/new");
