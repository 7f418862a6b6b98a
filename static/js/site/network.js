// What htmx, and a page that the server was too busy to give, do about a bad connection.
import {
  errorOf,
  isOurs,
  patiently,
  pauseToRetry,
  Refusal,
  Unreachable,
  words,
} from "../client.js";
import { clearToast, closest, toast } from "../dom.js";

// In milliseconds, for what keeps asking the server for news.
const SLOW = 2000;
const SILENT = 6000;
const LOST = 15000;

/** Only our own refusals are swapped in. Other failures leave the page as it is. @type {typeof fetch} */
async function send(path, options) {
  const response = await fetch(path, options);
  if (response.ok || (isOurs(response) && response.status < 500)) return response;
  throw await errorOf(response);
}

let silence = 0;

/** It says when it is behind, and asks again at its own pace. @type {typeof fetch} */
async function follow(path, options) {
  const began = performance.now();
  silence ||= setTimeout(() => toast(words.behind, "prompt"), SILENT);
  const response = await send(path, options);
  clearTimeout(silence);
  silence = 0;
  if (performance.now() - began > SLOW) toast(words.behind, "prompt");
  else clearToast(words.behind);
  return response;
}

/** @param {Event} event */
const detailOf = (event) => /** @type {CustomEvent} */ (event).detail;

/** @param {Event} event */
const follows = (event) => detailOf(event).ctx?.sourceElement.matches("[data-follows]");

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = detailOf(event);
  if (follows(event)) ctx.request.timeout = LOST;
  /** @type {typeof fetch} */
  const sendPatiently = (path, options) => patiently(() => send(path, options));
  ctx.fetch = follows(event) ? follow : sendPatiently;
});

let failure = "";

document.addEventListener("htmx:error", (event) => {
  if (follows(event) || closest(event, "[data-tells-failure]")) return;
  const { error } = detailOf(event);
  failure =
    error instanceof Refusal || error instanceof Unreachable ? error.message : words.offline;
  toast(failure);
});

document.addEventListener("htmx:before:response", (event) => follows(event) || clearToast(failure));

const unsent = document.querySelector("#resend");
if (unsent instanceof HTMLFormElement) {
  const isPost = unsent.getAttribute("method") === "post";
  let isSent = false;
  const resend = () => {
    if (!isSent) isPost ? HTMLFormElement.prototype.submit.call(unsent) : location.reload();
    isSent = true;
  };
  unsent.addEventListener("submit", (event) => {
    event.preventDefault();
    resend();
  });
  pauseToRetry().then(resend);
}
