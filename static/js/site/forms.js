// An ordinary form waits until the server answers. Otherwise the browser would leave the page for an
// error page, its own or a proxy's.
import { isOurs, Unreachable } from "../client.js";
import { closest } from "../dom.js";
import { BRIEF, pauseToRetry, persist } from "../persist.js";

const BUSY = 2000; // milliseconds. A form may also give a download, and stay

let latest = new AbortController();
let isWayOpen = false;
let isChangeUnsent = false;

/** Gives false if another form has been sent meanwhile. */
async function reachServer() {
  latest.abort();
  latest = new AbortController();
  /** @param {AbortSignal} signal */
  const knock = async (signal) => {
    const reply = await fetch("/", { method: "HEAD", cache: "no-store", signal });
    if (!isOurs(reply) && reply.status >= 500) throw new Unreachable();
    return true;
  };
  return persist(knock, { signal: latest.signal, patience: BRIEF }).catch(() => false);
}

addEventListener("submit", async (event) => {
  const [form, { submitter }] = [closest(event, "form:not([method=dialog])"), event];
  if (!(form instanceof HTMLFormElement) || event.defaultPrevented || isWayOpen) return;
  // The server acts on a form once, but a second request would lose the reply to the first.
  const button = submitter ?? form;
  const isChange = form.matches("[method=post]");
  if (isChange && button.ariaBusy === "true") return event.preventDefault();
  button.ariaBusy = "true";
  if (!form.matches("[target]") && !button.matches("[formtarget]")) {
    event.preventDefault();
    isChangeUnsent ||= isChange;
    isWayOpen = await reachServer();
    if (isWayOpen && isChange) isChangeUnsent = false;
    if (isWayOpen) form.requestSubmit(submitter);
    isWayOpen = false;
  }
  setTimeout(() => button.removeAttribute("aria-busy"), BUSY);
});

// Whoever pressed Save takes it for sent, but leaving now would drop it.
addEventListener("beforeunload", (event) => isChangeUnsent && event.preventDefault());

// The page that a busy server gives holds the request that it put off.
const unsent = document.querySelector("#resend");
if (unsent instanceof HTMLFormElement) {
  const isPost = unsent.getAttribute("method") === "post";
  const pressed = new AbortController();
  unsent.addEventListener("submit", (event) => {
    event.preventDefault();
    pressed.abort();
  });
  pauseToRetry(pressed.signal)
    .then(reachServer)
    .then(() => (isPost ? HTMLFormElement.prototype.submit.call(unsent) : location.reload()));
}
