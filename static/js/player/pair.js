// Two runs on one maze, side by side.
import { LARGEST_CELL } from "../board/view.js";

/** @typedef {import("../run.js").Run} Run */

/** Unsaid, a weight would pass for A*'s own doing. @param {Run} run */
export const weighting = ({ offers, options }) =>
  offers.includes("weight") && options.weight ? `h × ${options.weight}` : "";

/** What sets a run apart from the other. @param {Run} run @param {Run} other */
export function distinction(run, other) {
  if (run.fault && run.fault.label !== other.fault?.label) return run.fault.label;
  if (run.options.preset !== other.options.preset) return run.textbook;
  if (run.label !== other.label) return weighting(run);
  return run.ruleSentences.filter((rule) => !other.ruleSentences.includes(rule)).join(" ");
}

/** A pile and a line leave their mazes different room, but the two should look alike.
 * @param {import("./stage.js").Stage[]} stages */
export function matchSizes(stages) {
  const views = stages.map(({ board }) =>
    Object.assign(board.view, { largestFitted: LARGEST_CELL }),
  );
  const smaller = Math.min(...views.map((view) => view.fittedScale));
  for (const { board } of stages) {
    Object.assign(board.view, { largestFitted: smaller }).fit();
    board.update({});
  }
}
