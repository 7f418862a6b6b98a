// A player with nothing to change: in course notes, and for the run in Find the bug.
import { readAddress } from "../address.js";
import { stillness } from "../player/flight.js";
import { Loader } from "../player/loader.js";
import { Player } from "../player/player.js";

const player = new Player();
const { transport, root } = player;

async function open() {
  const link = player.open(readAddress());
  const run = await new Loader().load(link, (cause) => player.refuse(cause));
  if (!run) return;
  root.querySelector('[data-part="title"]')?.replaceChildren(run.title);
  player.onwardLink = () => run.link;
  player.load([run]);
  const range = /^(\d+)-(\d+)$/.exec(link.get("loop") ?? "");
  const [first, last] = [1, 2].map((at) => Math.min(transport.length, Number(range?.[at])));
  if (first < last) {
    transport.loop = [first, last];
    transport.jump(first);
    if (!stillness.matches) transport.toggle();
  }
}

// Find the bug's menu of solvers.
const choices = root.querySelector("form.options");
if (choices instanceof HTMLFormElement)
  choices.addEventListener("change", () => choices.requestSubmit());

open();
