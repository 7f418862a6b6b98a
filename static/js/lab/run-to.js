// Playing on to the next step of some kind.
import { clearToast, closest, toast } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { say } from "../say.js";

/** @typedef {import("../player/replay.js").Replay} Replay */

/** The first pop after a push; on a frontier, the pop of a cell that adds nothing. @param {Replay} replay @param {number} step */
function isBacktrack(replay, step) {
  const { name, op } = replay.action(step);
  if (!replay.holdsPath) return op === "pop" && replay.action(step + 1).op === "pop";
  return op === "pop" && name !== "pop" && replay.action(step - 1).name !== name;
}

/** @param {import("./lab.js").Lab} lab @param {(replay: Replay, step: number) => boolean} wanted */
function playTo({ stage: { replay }, transport }, wanted) {
  if (!replay) return;
  const first = transport.position < replay.length ? transport.position : 0;
  for (let step = first; step < replay.length; step++) {
    if (wanted(replay, step)) return transport.playTo(first, step + 1);
  }
  toast(say("no-such-step"), "hint");
}

/** @param {import("./lab.js").Lab} lab */
export function setUpRunTo(lab) {
  const backtrack = () => playTo(lab, isBacktrack);
  const path = () => {
    const finds = new Set(lab.stage.replay?.finds);
    playTo(lab, (_, step) => finds.has(step));
  };
  const cell = () => {
    toast(say("choose-cell"), "prompt");
    lab.editor.onPick = (picked) => {
      clearToast(say("choose-cell"));
      playTo(
        lab,
        (replay, at) => replay.steps.cell[at] === picked && Boolean(replay.action(at).op),
      );
    };
  };
  /** @type {Record<string, () => void>} */
  const targets = { backtrack, path, cell };
  document.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !lab.editor.onPick) return;
      event.preventDefault();
      lab.editor.onPick = null;
      clearToast(say("choose-cell"));
    },
    true,
  );
  addShortcuts({ b: backtrack, n: path, c: cell });
  document.addEventListener("click", (event) => {
    targets[closest(event, "[data-run-to]")?.dataset.runTo ?? ""]?.();
  });
}
