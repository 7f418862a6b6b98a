// The exact number of paths, asked for apart from the run so that playback never waits for it.
import { pause, post } from "../client.js";
import { persist } from "../persist.js";
import { say } from "../say.js";

let controller = new AbortController();

/** @param {HTMLElement} label @param {import("../run.js").Run} run */
export async function showCount(label, run) {
  controller.abort();
  controller = new AbortController();
  const { signal } = controller;
  label.hidden = !run.truncated || run.promise !== "all" || Boolean(run.fault);
  if (label.hidden) return;
  label.textContent = say("counting");
  // An editor's next stroke makes this count moot, so let a moment pass first.
  await pause(500);
  /** @param {AbortSignal} signal */
  const send = async (signal) =>
    (await post("/lab/count", new URLSearchParams(run.link), signal)).text();
  // The label already says that it is waiting.
  const reply = await persist(send, { signal, onFailure() {} }).catch(() => say("uncounted"));
  if (!signal.aborted) label.textContent = reply;
}
