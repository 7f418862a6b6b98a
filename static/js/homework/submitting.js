// Submit, which always says where the work stands.
import { pause, post, Refusal, words } from "../client.js";
import { fieldsOf, find, part, setNotice } from "../dom.js";
import { persist } from "../persist.js";
import { say } from "../say.js";

const SLOW = 3000; // milliseconds

/** @param {HTMLFormElement} form @param {import("./draft.js").Draft | null} draft none in a preview, or for a file */
export function setUpSubmit(form, draft) {
  const outcome = part(form, "outcome");
  /** @type {HTMLInputElement | null} */
  const picker = form.querySelector("[type=file]");
  /** The answer that is on its way. @type {{ text: string, controller: AbortController } | null} */
  let pending = null;

  /** @param {string} text */
  function tell(text) {
    setNotice(outcome, text);
    if (text) outcome.scrollIntoView({ block: "nearest" });
  }

  /** @param {Response} reply */
  async function show(reply) {
    tell("");
    if (reply.redirected) return location.assign(reply.url);
    const trial = find(document, "#trial", HTMLElement);
    trial.innerHTML = await reply.text();
    trial.scrollIntoView({ block: "nearest" });
  }

  /** It is sent until a receipt comes, since the same answer cannot count twice.
   * @param {URLSearchParams} answer @param {AbortSignal} signal */
  async function deliver(answer, signal) {
    draft?.send();
    const onFailure = () => {
      tell(say("retrying"));
      form.dispatchEvent(new Event("unconfirmed")); // for the count of attempts
    };
    const slow = setTimeout(() => outcome.hidden && tell(say("slow")), SLOW);
    /** @param {AbortSignal} signal */
    const send = (signal) => post(form.getAttribute("action") ?? "", answer, signal);
    const reply = await persist(send, { signal, onFailure }).finally(() => clearTimeout(slow));
    // So that no copy is left in this browser, and the receipt knows of any change made meanwhile.
    await Promise.race([draft?.send(), pause(SLOW)]);
    return reply;
  }

  /** @param {unknown} error */
  function explain(error) {
    const isRefused = error instanceof Refusal && error.status < 500;
    tell(isRefused ? `${error.message} ${say("not-submitted")}` : say("unconfirmed"));
    if (isRefused && error.status === 401 && draft) part(form, "sign-in").hidden = false;
  }

  /** As Submit is pressed, since the runner may have made the file again after it was chosen.
   * @param {HTMLInputElement} picker */
  async function hasReadFile(picker) {
    try {
      form.submission.value = (await picker.files?.[0]?.text()) ?? "";
      return true;
    } catch {
      picker.value = "";
      tell(`${words.changed} ${say("not-submitted")}`);
      return false;
    }
  }

  /** Another answer takes the place of one that is still on its way. @param {HTMLElement} button */
  async function submit(button) {
    if (picker && !(await hasReadFile(picker))) return;
    const [answer, controller] = [fieldsOf(form), new AbortController()];
    if (pending?.text === String(answer)) return;
    pending?.controller.abort();
    pending = { text: String(answer), controller };
    [button.ariaBusy, button.textContent] = ["true", say("submitting")];
    tell("");
    const { signal } = controller;
    const reply = await deliver(answer, signal).catch((error) => {
      if (!signal.aborted) explain(error);
    });
    if (signal.aborted) return;
    pending = null;
    if (reply) await show(reply).catch(explain);
    [button.ariaBusy, button.textContent] = [null, say("submit")];
  }

  // Leaving would stop the sending. A preview has nothing to lose.
  addEventListener(
    "beforeunload",
    (event) => pending && (draft || picker) && event.preventDefault(),
  );

  form.addEventListener("submit", (event) => {
    if (event.submitter?.dataset.do !== "submit") return;
    event.preventDefault();
    submit(event.submitter);
  });
}
