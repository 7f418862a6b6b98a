// Writing a scene, beside a preview of it. Drawing on the preview changes the form's maze.
import { fieldsOf, find, part, setNotice } from "../dom.js";
import { causeOf, request } from "../lesson/requests.js";
import { SceneView } from "../lesson/scene-view.js";
import { OPEN, place } from "../maze.js";

const PAUSE = 250; // milliseconds of no typing

const form = find(document, "#scene", HTMLFormElement);
const view = new SceneView();
const problem = part(view.root, "problem");
const revealed = find(view.root, "[name=revealed]", HTMLInputElement);
let [timer, latest] = [0, new AbortController()];

/** As webapp/maze/write.py does. @param {import("../maze.js").Maze} maze */
function native(maze) {
  const { cells, start, exit } = maze;
  const symbols = Array.from(cells, (cost) => "#.23456789"[cost]);
  const isLettered = start !== exit && cells[start] === OPEN && cells[exit] === OPEN;
  if (isLettered) [symbols[start], symbols[exit]] = "SE";
  const note = `mazetrace: wall=# start=${place(maze, start)} exit=${place(maze, exit)}\n`;
  return (
    symbols.join("").replace(new RegExp(`.{${maze.cols}}`, "g"), "$&\n") + (isLettered ? "" : note)
  );
}

async function preview() {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const fields = {
    ...Object.fromEntries(fieldsOf(form)),
    ...(revealed.checked && { revealed: "" }),
  };
  try {
    const scene = await request(view.root.dataset.scenes ?? "", fields, { signal });
    if (view.editor.isDrawing) return;
    view.show(scene, revealed.checked && scene.kind !== "cell" ? Infinity : undefined);
    setNotice(problem, "");
  } catch (error) {
    if (!signal.aborted) setNotice(problem, causeOf(error));
    view.root.ariaBusy = "false";
    if (!view.scene) view.root.classList.add("wordy"); // there is nothing to show yet
  }
}

/** Just the fields that the kind of question uses, and one row more than are filled in. */
function showFields() {
  const kind = form.key.selectedOptions[0].dataset.kind ?? "";
  for (const box of form.querySelectorAll("[data-for]")) {
    box.toggleAttribute("hidden", !box.getAttribute("data-for")?.split(" ").includes(kind));
  }
  for (const list of form.querySelectorAll(".rows")) {
    const rows = [...list.children];
    const isFilled = rows.map((row) => Boolean(form[row.getAttribute("data-field") ?? ""].value));
    const shown = Math.max(isFilled.lastIndexOf(true) + 2, kind === "choice" ? 2 : 1);
    rows.forEach((row, at) => {
      row.toggleAttribute("hidden", at >= shown);
    });
  }
}

function changed() {
  showFields();
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE);
}

view.isAlwaysDrawable = true;
/** @param {import("../maze.js").Maze} maze */
view.onDraw = (maze) => {
  form.maze.value = native(maze);
  form.maze.dispatchEvent(new Event("input", { bubbles: true }));
};
form.addEventListener("input", changed);
revealed.addEventListener("change", preview);
view.panel.addEventListener("submit", (event) => event.preventDefault());
// By then homework.js has put back what was typed and not saved.
addEventListener("DOMContentLoaded", () => {
  showFields();
  preview();
});
