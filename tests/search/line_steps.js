// The player's line steps for runs that test_listing.py packs: JSON in, and JSON out.
import { readFileSync } from "node:fs";
import { Walker } from "../../static/js/lab/walker.js";
import { Replay } from "../../static/js/player/replay.js";
import { readRun } from "../../static/js/run.js";

function lineSteps(replay, flow) {
  const walker = new Walker(replay, flow);
  const beats = Array.from({ length: replay.length + 1 }, (_, at) => walker.beatsAt(at));
  if (beats.slice(1).some((ofStep) => !ofStep.length)) throw new Error("a step has no line");
  return beats.flat().flatMap((beat) => (beat.isRepeat ? [] : [[beat.line, beat.state.position]]));
}

const answers = JSON.parse(readFileSync(0, "utf8")).map(({ flows, runs }) => {
  const replays = runs.map(
    (run) => new Replay(readRun(new Uint8Array(Buffer.from(run, "base64")))),
  );
  const each = ([language, flow]) => [language, replays.map((replay) => lineSteps(replay, flow))];
  return Object.fromEntries(Object.entries(flows).map(each));
});
process.stdout.write(JSON.stringify(answers));
