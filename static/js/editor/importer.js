// The import dialog. htmx fetches the preview; this draws it and passes on the user's answers.
import { Board } from "../board/board.js";
import { closest, find, isTyping } from "../dom.js";
import { fromFields, place } from "../maze.js";

const PAUSE = 200; // milliseconds of quiet before typed text is read

/** @param {(source: string) => void} use takes the link parameters of the maze that was accepted */
export function setUpImport(use) {
  const dialog = find(document, "#import", HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);
  const [text, file] = [find(form, "textarea", HTMLTextAreaElement), field("file")];
  let timer = 0;

  /** @param {string} name */
  function field(name) {
    return find(form, `input[name="${name}"]`, HTMLInputElement);
  }

  /** @param {number} delay */
  function read(delay) {
    form.querySelector("[data-source]")?.setAttribute("disabled", ""); // it shows older input
    clearTimeout(timer);
    timer = setTimeout(() => form.dispatchEvent(new Event("read")), delay);
  }

  /** Answers about one maze say nothing of the next. @param {HTMLElement} source */
  function startOver(source) {
    for (const name of ["wall", "start", "exit"]) field(name).value = "";
    if (source === text) file.value = "";
    read(source === text ? PAUSE : 0);
  }

  /** @param {string} name @param {string} value */
  function answer(name, value) {
    field(name).value = value;
    read(0);
  }

  /** @param {DataTransfer | null} data what was pasted or dropped on the page */
  function take(data) {
    if (data?.files.length) file.files = data.files;
    else if (data?.getData("text").trim()) text.value = data.getData("text");
    else return;
    if (!dialog.open) dialog.showModal();
    startOver(data.files.length ? file : text);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    if (event.target === text || event.target === file)
      startOver(event.target === text ? text : file);
    else if (!closest(event, "[type=radio]")) read(3 * PAUSE);
  });
  form.addEventListener("click", (event) => {
    const button = closest(event, "button");
    if (button?.dataset.answer) answer(button.dataset.answer, button.getAttribute("value") ?? "");
    if (!button?.dataset.source) return;
    dialog.close();
    use(button.dataset.source);
  });
  form.addEventListener("htmx:after:swap", () => {
    const sample = form.querySelector(".sample");
    if (!(sample instanceof HTMLElement)) return;
    const [board, maze] = [
      new Board(find(sample, "canvas", HTMLCanvasElement)),
      fromFields(sample.dataset),
    ];
    board.update({ maze });
    sample.addEventListener("click", (event) => {
      const [cell, end] = [board.cellUnder(event), String(new FormData(form).get("placing"))];
      if (maze.cells[cell]) answer(end, place(maze, cell).join());
    });
  });
  document.addEventListener("paste", (event) => isTyping(event) || take(event.clipboardData));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
}
