// The dialogs that make a maze, or that take the one on the board elsewhere.
import { button, closest, fieldsOf, find, part, setNotice } from "../dom.js";
import { fetchPart } from "../on-demand.js";

/** @param {import("./lab.js").Lab} lab */
export function setUpGenerate(lab) {
  const dialog = find(document, "#generate", HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);
  let awaited = 0;
  const problem = part(form, "problem");
  /** @param {string} cause */
  const tell = (cause) => setNotice(problem, cause);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    tell("");
    awaited++;
    const isMade = await lab.generate(fieldsOf(form), tell);
    awaited--;
    if (isMade) dialog.close();
  });
  // Closing it early calls the new maze off.
  dialog.addEventListener("close", () => awaited && lab.solve());
  button(form, "reseed").addEventListener("click", () => {
    form.seed.value = Math.random().toString(36).slice(2, 7);
    form.requestSubmit();
  });
}

/** @param {import("./lab.js").Lab} lab */
export function setUpExport({ player, stage, transport }) {
  const dialog = find(document, "#export", HTMLDialogElement);
  dialog.addEventListener("opened", () => transport.jump(transport.position));
  dialog.addEventListener("click", async (event) => {
    const type = closest(event, "[data-picture]")?.dataset.picture;
    if (type) (await fetchPart("picture"))?.savePicture(stage, type);
  });
  // These forms, for downloads and for checking work, take the lab's link with them.
  for (const form of document.querySelectorAll("#export form, #to-check")) {
    form.addEventListener("submit", () => {
      find(form, '[name="link"]', HTMLInputElement).value = player.link;
    });
  }
}
