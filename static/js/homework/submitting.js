// Submit, which always says where the work stands.
import { patiently, pause, post, Refusal } from "../client.js";
import { fieldsOf, find, part, setNotice } from "../dom.js";
import { say } from "../say.js";

// In milliseconds.
const SLOW = 3000;
const PATIENCE = 40000;

/** @param {HTMLFormElement} form @param {import("./draft.js").Draft | null} draft none in a preview */
export function setUpSubmit(form, draft) {
  const outcome = part(form, "outcome");

  /** @param {string} words */
  function tell(words) {
    setNotice(outcome, words);
    if (words) outcome.scrollIntoView({ block: "nearest" });
  }

  /** @param {Response} reply */
  async function show(reply) {
    if (reply.redirected) return location.assign(reply.url);
    const trial = find(document, "#trial", HTMLElement);
    trial.innerHTML = await reply.text();
    trial.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} button */
  async function submit(button) {
    const slow = setTimeout(() => tell(say("slow")), SLOW);
    [button.ariaBusy, button.textContent] = ["true", say("submitting")];
    tell("");
    const drafted = draft?.send();
    try {
      const [address, answer] = [form.getAttribute("action") ?? "", fieldsOf(form)];
      const reply = await patiently(() => post(address, answer, AbortSignal.timeout(PATIENCE)));
      await Promise.race([drafted, pause(SLOW)]); // so that no copy is left in this browser
      tell("");
      await show(reply);
    } catch (error) {
      const isRefused = error instanceof Refusal && error.status < 500;
      if (isRefused) tell(`${error.message} ${say("not-submitted")}`);
      else {
        tell(say("unconfirmed"));
        form.dispatchEvent(new Event("unconfirmed")); // for the count of attempts
      }
      if (isRefused && error.status === 401 && draft) part(form, "sign-in").hidden = false;
    }
    clearTimeout(slow);
    [button.ariaBusy, button.textContent] = [null, say("submit")];
  }

  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    if (button?.dataset.do !== "submit") return;
    event.preventDefault();
    if (button.ariaBusy !== "true") submit(button);
  });
}
