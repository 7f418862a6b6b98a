// The dialogs that make a maze, or that take the one on the board elsewhere.
import { button, closest, find } from "../dom.js";

/** @param {import("./lab.js").Lab} lab */
export function setUpDialogs(lab) {
  const recipe = find(document, '[data-part="recipe"]', HTMLFormElement);
  recipe.addEventListener("submit", (event) => {
    event.preventDefault();
    const source = new URLSearchParams(/** @type {any} */ (new FormData(recipe)));
    lab.open(source, () => recipe.closest("dialog")?.close());
  });
  button(recipe, "reseed").addEventListener("click", () => {
    recipe.seed.value = Math.random().toString(36).slice(2, 7);
    recipe.requestSubmit();
  });

  // A dialog's form says which of these it wants, by having a field of that name.
  const fill = (/** @type {Event} */ event) => {
    const { position: step, length: last } = lab.transport;
    lab.transport.jump(step);
    for (const [name, value] of Object.entries({ link: lab.link, step, last })) {
      const field = closest(event, "dialog")?.querySelector(`[name="${name}"]`);
      if (field instanceof HTMLInputElement) field.value = String(value);
    }
  };
  document.addEventListener("opened", fill, true);

  document.addEventListener("click", async (event) => {
    const type = closest(event, "[data-picture]")?.dataset.picture;
    if (type) (await import("./picture.js")).savePicture(lab.stage, type);
  });
}
