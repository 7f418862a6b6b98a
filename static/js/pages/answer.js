// A homework question: the board and the text fill one form, which is drafted and then submitted.
import { Board } from "../board/board.js";
import { find } from "../dom.js";
import { Draft } from "../homework/draft.js";
import { setUpDrawing } from "../homework/drawing.js";
import { setUpPen } from "../homework/pen.js";
import { setUpSubmit } from "../homework/submitting.js";
import { fields, fromFields } from "../maze.js";

const root = find(document, "#answer", HTMLElement);
const form = find(root, "#work", HTMLFormElement);
const given = fromFields(JSON.parse(root.dataset.given ?? ""));
const board = new Board(find(root, "canvas", HTMLCanvasElement));
board.update({ notation: JSON.parse(root.dataset.notation ?? "") });

/** @param {import("../maze.js").Maze} maze */
function record(maze) {
  for (const [name, value] of fields(maze)) form[name].value = value;
  form.dispatchEvent(new Event("drawn"));
}

const editor = form.cells
  ? setUpDrawing(root, board, given, (maze) => {
      record(maze);
      draft?.changed();
    })
  : null;
const pen = root.querySelector('[data-part="pen"]');
const showLines = pen instanceof HTMLElement ? setUpPen(pen, board, form.text) : null;

/** @param {Record<string, string>} values */
function show(values) {
  if (form.text && values.text !== undefined) form.text.value = values.text;
  if (!editor) board.update({ maze: given });
  showLines?.();
  if (!editor) return;
  editor.show(editor.constrain(values.cells ? fromFields(values) : given));
  record(editor.maze);
}

// Not from `value`, into which Back and reload may have put older words than the server's draft.
const inputs = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, textarea")]);
show(Object.fromEntries(inputs.map((input) => [input.name, input.defaultValue])));
/** @type {Draft | null} */
const draft = form.querySelector('[data-part="draft"]') && new Draft(form, show);
form.addEventListener("input", () => draft?.changed());
setUpSubmit(form, draft);
