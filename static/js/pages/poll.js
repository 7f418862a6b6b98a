// A poll's board, on a phone or on the screen. htmx keeps #status fresh, and this follows it.
import { closeIn, pickCells } from "../board/picking.js";
import { find, part, toast } from "../dom.js";
import { cellAt, place } from "../maze.js";
import { Loader } from "../player/loader.js";
import { Stage } from "../player/stage.js";

const root = find(document, ".player", HTMLElement);
const stage = new Stage(find(root, ".stage", HTMLElement));
stage.isAsking = true;
const loader = new Loader();
const ballot = root.querySelector("#ballot");
let [wanted, shown] = ["", ""];
let tapped = ""; // and not yet answered

/** @param {string} poll */
async function load(poll) {
  wanted = poll;
  const run = await loader.load(new URLSearchParams({ poll }), (cause) => {
    toast(cause, "hint");
    wanted = ""; // so that the next status tries again
  });
  if (!run) return;
  const replay = stage.load(run);
  stage.show(replay.length, 0);
  if (ballot) closeIn(stage.board, replay.current);
  shown = poll;
  root.querySelector("#refused")?.replaceChildren();
  follow();
}

function follow() {
  const { poll = "", choice, right, votes = "[]" } = find(root, "#status", HTMLElement).dataset;
  if (poll !== wanted) load(poll);
  const { maze } = stage.board.scene;
  /** @param {string} [text] */
  const cell = (text) =>
    text ? cellAt(maze, .../** @type {[number, number]} */ (JSON.parse(`[${text}]`))) : -1;
  /** @type {[[number, number], number][]} */
  const counts = JSON.parse(votes);
  const heat = new Map(counts.map(([at, count]) => [cellAt(maze, ...at), count]));
  stage.board.update({ poll: { choice: cell(tapped || choice), right: cell(right), heat } });
  if (ballot) [part(root, "sending").hidden, part(root, "vote").hidden] = [!tapped, !!tapped];
}

if (ballot instanceof HTMLFormElement) {
  /** @param {number} cell */
  const vote = (cell) => {
    [ballot.cell.value, ballot.poll.value] = [place(stage.board.scene.maze, cell).join(), shown];
    root.querySelector("#refused")?.replaceChildren();
    ballot.dispatchEvent(new Event("cast"));
    tapped = ballot.cell.value;
    follow();
  };
  /** @param {Event} event */
  const contextOf = (event) => /** @type {CustomEvent} */ (event).detail.ctx;
  // The status that was there at the tap may have been replaced, and htmx would drop the reply.
  ballot.addEventListener("htmx:after:request", (event) => {
    contextOf(event).target = find(root, "#status", HTMLElement);
  });
  ballot.addEventListener("htmx:finally:request", (event) => {
    if (contextOf(event).request.body.get("cell") === tapped) tapped = "";
    follow();
  });
  pickCells(stage.board, vote);
  /** @param {number} entry */
  stage.onChoose = (entry) => vote(stage.replay?.entries.cell[entry] ?? 0);
}
document.addEventListener("htmx:after:swap", follow);
follow();
