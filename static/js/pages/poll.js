// The room's question on the instructor's screen, where it came from the lab.
import { closest, toast } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { causeOf, request } from "../lesson/requests.js";
import { SceneView } from "../lesson/scene-view.js";

const view = new SceneView();
const data = /** @type {Record<string, string>} */ (view.root.dataset);
let isWaiting = false;

/** @param {string} action */
async function command(action) {
  if (isWaiting) return;
  isWaiting = true;
  try {
    view.show(await request(data.hall, { do: action, poll: String(view.scene?.poll ?? "") }));
    // The lab offers the way back to a round that is open.
    sessionStorage.setItem("open poll", view.scene?.isOpen ? location.pathname : "");
  } catch (error) {
    toast(causeOf(error));
  }
  isWaiting = false;
}

view.panel.addEventListener("click", (event) => {
  const action = closest(event, "[data-command]")?.dataset.command;
  if (action && event.detail < 2) command(action);
});
const advance = () => {
  if (view.isAtEnd)
    view.panel.querySelector(".primary")?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  else view.transport.stepBy(1);
};
addShortcuts({ PageDown: advance, ArrowRight: advance });
view.player.views.read(new URLSearchParams());
view.player.views.set({ present: true });
command("");
