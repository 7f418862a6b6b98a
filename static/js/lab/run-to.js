// Playing on to the next step of some kind.
import { toast } from "../dom.js";
import { say } from "../say.js";

/** @typedef {import("../player/replay.js").Replay} Replay */

/** The first pop after a push; on a frontier, the pop of a cell that adds nothing. @param {Replay} replay @param {number} step */
function isBacktrack(replay, step) {
  const { name, op } = replay.action(step);
  if (!replay.run.holdsPath) return op === "pop" && replay.action(step + 1).op === "pop";
  return op === "pop" && name !== "pop" && replay.action(step - 1).name !== name;
}

/** @param {import("./lab.js").Lab} lab @param {(replay: Replay, step: number) => boolean} wanted */
function playTo({ stage: { replay }, transport }, wanted) {
  if (!replay) return;
  const first = transport.position < replay.length ? transport.position : 0;
  for (let step = first; step < replay.length; step++) {
    if (wanted(replay, step)) return transport.playTo(first, step + 1);
  }
  toast(say("no-such-step"));
  setTimeout(() => toast(""), 2500);
}

/** @param {import("./lab.js").Lab} lab @param {string} target */
export function runTo(lab, target) {
  if (target === "backtrack") return playTo(lab, isBacktrack);
  if (target === "path") {
    const finds = new Set(lab.stage.replay?.finds);
    return playTo(lab, (_, step) => finds.has(step));
  }
  toast(say("choose-cell"));
  lab.editor.onPick = (cell) => {
    toast("");
    playTo(lab, (replay, step) => replay.cell[step] === cell && replay.action(step).op !== null);
  };
}
