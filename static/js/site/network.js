// What htmx does about a bad connection.
import { errorOf, isOurs, Refusal, words } from "../client.js";
import { clearToast, toast } from "../dom.js";
import { BRIEF, PATIENCE, persist } from "../persist.js";

// In milliseconds, for what keeps asking the server for news.
const SLOW = 2000;
const SILENT = 4000;
const LOST = 15000;
const SLOWEST_UPLOAD = 10; // bytes a millisecond

/** @param {RequestInit["body"]} body */
const partsOf = (body) => (body instanceof FormData ? [...body.values()] : [`${body}`]);

/** Browsers cannot send a file that was saved again, and would blame the network. @param {File | string} part */
async function checkFile(part) {
  if (part instanceof File && part.size) {
    await part
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => Promise.reject(new Refusal(words.changed)));
  }
}

/** Only our own refusals are swapped in. Other failures leave the page as it is. @type {typeof fetch} */
async function send(path, options) {
  await Promise.all(partsOf(options?.body).map(checkFile));
  const response = await fetch(path, options);
  if (!response.ok && !(isOurs(response) && response.status < 500)) throw await errorOf(response);
  await response.clone().arrayBuffer(); // a reply that stops part way has failed too
  return response;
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

/** @param {Element} source @returns {typeof fetch} */
const sendFor = (source) => (path, options) =>
  persist((signal) => send(path, { ...options, signal }), {
    signal: options?.signal,
    patience:
      (source.matches("[data-brief]") ? BRIEF : PATIENCE) +
      new Blob(partsOf(options?.body)).size / SLOWEST_UPLOAD,
    onFailure: source.matches("[data-quiet]")
      ? () => source.dispatchEvent(new Event("failed"))
      : undefined,
  });

/** @param {Event} event */
const detailOf = (event) => /** @type {CustomEvent} */ (event).detail;

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = detailOf(event);
  const follows = ctx.sourceElement.matches("[data-follows]");
  ctx.request.timeout = follows ? LOST : 0;
  ctx.fetch = follows ? follow : sendFor(ctx.sourceElement);
});

let refusal = "";

/** @param {Event} event */
const isTold = (event) =>
  !detailOf(event).ctx?.sourceElement.matches("[data-follows], [data-quiet]");

document.addEventListener("htmx:error", (event) => {
  const { error } = detailOf(event);
  if (!(isTold(event) && error instanceof Refusal)) return;
  refusal = error.message;
  toast(refusal);
});

document.addEventListener("htmx:before:request", (event) => isTold(event) && clearToast(refusal));
