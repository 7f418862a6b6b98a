// A program's own run, which the address holds whole.
import { readAddress } from "../address.js";
import { post } from "../client.js";
import { closest, find, part, setNotice } from "../dom.js";
import { persist } from "../persist.js";
import { Loader } from "../player/loader.js";
import { Player } from "../player/player.js";
import { SourceView } from "../watch/source.js";
import { Textbook } from "../watch/textbook.js";

const player = new Player();
const [loader, textbook] = [new Loader(), new Textbook(player)];
const { root, transport } = player;
const welcome = find(document, "#welcome", HTMLElement);
const picker = find(welcome, "[type=file]", HTMLInputElement);
/** @type {SourceView | undefined} */
let source;

/** @param {boolean} hasRun @param {string} [refusal] */
function setScreen(hasRun, refusal = "") {
  [root.hidden, welcome.hidden] = [!hasRun, hasRun];
  setNotice(part(welcome, "refusal"), refusal);
}

/** @param {URLSearchParams} params */
async function open(params) {
  source = undefined;
  const code = player.open(params).get("run") ?? "";
  loader.cancel();
  textbook.reset("");
  setScreen(Boolean(code));
  const link = new URLSearchParams({ run: code });
  const run = code && (await loader.load(link, (cause) => setScreen(false, cause)));
  if (!run) return;
  const recorded = /** @type {typeof run & import("../watch/source.js").Recorded} */ (run);
  source = new SourceView(root, recorded);
  root.classList.toggle(
    "shows-path",
    run.actions.some(({ mark }) => mark === "path"),
  );
  document.title = `${recorded.sources[recorded.moments[0][0]].name} · Mazetrace`;
  part(root, "reading").textContent = recorded.reading.join(" ");
  setNotice(part(root, "ending"), recorded.ending);
  part(root, "printed").hidden = !recorded.output.trim();
  find(root, "pre", HTMLElement).textContent = recorded.output;
  player.load([run]);
  player.setLink(link);
  textbook.reset(code);
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  const body = new FormData();
  body.set("file", file);
  /** @param {AbortSignal} signal */
  const send = async (signal) => (await post(picker.dataset.url ?? "", body, signal)).json();
  try {
    const { query } = await persist(send, { signal: AbortSignal.timeout(60000) });
    player.saveAddress();
    history.pushState(null, "", `${location.pathname}#${query}`);
    open(new URLSearchParams(query));
  } catch (error) {
    transport.setPlaying(false);
    setScreen(false, /** @type {Error} */ (error).message);
  }
  picker.value = "";
}

// In the fragment even when it is short, since it holds a student's source.
player.writeAddress = (query) => history.replaceState(null, "", `#${query}`);
player.onStep = () => {
  transport.lines = player.views.on.lines ? source : undefined;
  source?.show(transport.position);
  textbook.show();
};
picker.addEventListener("change", () => openFile(picker.files?.[0]));
document.addEventListener("click", (event) => closest(event, '[data-do="open"]') && picker.click());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]);
});
addEventListener("popstate", () => open(readAddress()));
open(readAddress());
