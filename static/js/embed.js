// The compact player that course notes put in a frame, and that exercises play a run in.
import { readAddress, stepIn } from "./address.js";
import { find } from "./dom.js";
import { Solving } from "./lab/solving.js";
import { stillness } from "./player/flight.js";
import { Stage } from "./player/stage.js";
import { Transport } from "./player/transport.js";
import { say } from "./say.js";

const root = find(document, ".player", HTMLElement);
const params = readAddress();
const stage = new Stage(root);
/** @type {Transport} */
const transport = new Transport(find(root, ".transport", HTMLElement), (position) =>
  stage.show(position, transport.playing ? transport.speed : 0),
);
stage.container.onJump = (position) => transport.jump(position);
root.querySelector(":scope > a")?.setAttribute("href", `/${location.search}${location.hash}`);

/** @param {string} text */
function tell(text) {
  stage.sentence.textContent = text;
}

new Solving(root).request(params, {
  solved(run) {
    const replay = stage.load(run);
    const range = /^(\d+)-(\d+)$/.exec(params.get("loop") ?? "");
    const [first, last] = [1, 2].map((at) => Math.min(replay.length, Number(range?.[at])));
    transport.loop = first < last ? [first, last] : null;
    transport.load([replay], transport.loop ? first : stepIn(params));
    if (transport.loop && !stillness.matches) transport.toggle();
  },
  refused: tell,
  unreachable: () => tell(say("unreachable")),
});
