// A poll on a phone. htmx keeps #status fresh, and this follows it.
import { find, part, toast } from "../dom.js";
import { Answering } from "../lesson/answering.js";
import { causeOf, request } from "../lesson/requests.js";
import { SceneView } from "../lesson/scene-view.js";
import { say } from "../say.js";

const view = new SceneView();
const answering = new Answering(view);
const data = /** @type {Record<string, string>} */ (view.root.dataset);
/** The latest that was counted. */
let vote = { poll: data.poll, answer: data.answer };
/** The next to be sent, since two at once could arrive in either order. @type {typeof vote | undefined} */
let unsent;
let isSending = false;
let wanted = "";
let loading = new AbortController();

async function follow() {
  const { state = "" } = find(document, "#status", HTMLElement).dataset;
  if (state === wanted || isSending) return;
  wanted = state;
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  const own = state.startsWith(`${vote.poll}-`) ? vote : {};
  try {
    view.show(await request(data.scenes, { state, ...own }, { signal }));
    answering.begin(view.scene?.answer ?? "");
  } catch (error) {
    if (!signal.aborted) toast(causeOf(error));
  }
}

/** @param {string} answer */
async function send(answer) {
  unsent = { poll: String(view.scene?.poll), answer };
  const receipt = part(view.panel, "receipt");
  const before = receipt.innerHTML;
  receipt.innerHTML = `<p class="notice question">${say("sending")}</p>`;
  if (isSending) return;
  isSending = true;
  while (unsent) {
    /** @type {typeof vote} */
    const sent = unsent;
    unsent = undefined;
    try {
      const reply = await request(data.votes, sent);
      vote = { poll: sent.poll, answer: reply.answer };
      if (!unsent) receipt.innerHTML = reply.receipt;
    } catch (error) {
      if (!unsent) receipt.innerHTML = before;
      answering.refuse(causeOf(error));
    }
  }
  isSending = false;
  follow();
}

answering.onAnswer = send;
/** @param {string} draft @param {AbortSignal} signal */
answering.onDraft = (draft, signal) => request(data.scenes, { draft }, { signal });
document.addEventListener("htmx:after:swap", follow);
follow();
