// The import dialog. htmx fetches the preview; this draws it and passes on the user's answers.
import { Board } from "../board/board.js";
import { closest, find } from "../dom.js";
import { Hints, TYPED } from "../hints.js";
import { isTyping } from "../keys.js";
import { fromFields, place } from "../maze.js";

const PAUSE = 200; // milliseconds of quiet before typed text is read

/** @param {DataTransfer | null} data */
const textIn = (data) => data?.getData("text/plain") ?? "";

/** @param {(maze: import("../maze.js").Maze) => void} use takes the maze that was accepted */
export function setUpImport(use) {
  const dialog = find(document, "#import", HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);
  const hints = new Hints(form);
  const { text, file } = hints;
  let timer = 0;

  /** @param {number} delay */
  function read(delay) {
    form.querySelector("[data-source]")?.setAttribute("disabled", ""); // it shows older input
    clearTimeout(timer);
    timer = setTimeout(() => form.dispatchEvent(new Event("read")), delay);
  }

  /** @param {DataTransfer | null} data what was pasted or dropped on the page */
  function take(data) {
    const [words, files] = [textIn(data), data?.files];
    // Office puts a picture of the text beside it, and a file manager puts the file's name.
    const isFile = files?.length && (!words.trim() || words.trim().endsWith(files[0].name));
    if (isFile) file.files = files;
    else if (words.trim()) text.value = words;
    else return;
    if (!dialog.open) dialog.showModal();
    text.blur(); // so that pasting again replaces it, and does not make one maze of two
    hints.startOver(isFile ? file : text);
    read(0);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    if (event.target === text) read(PAUSE);
    else if (event.target === file) read(0);
    else if (!closest(event, "[type=radio]")) read(3 * PAUSE);
  });
  form.addEventListener("click", (event) => {
    if (hints.takes(event)) read(0);
    const button = closest(event, "button");
    if (!button?.dataset.source) return;
    dialog.close();
    for (const name of TYPED) hints.answered.add(name); // typed for this maze alone
    use({
      ...fromFields(find(form, ".sample", HTMLElement).dataset),
      source: button.dataset.source,
    });
  });
  form.addEventListener("htmx:after:swap", () => {
    const [sample, accept] = [".sample", ".primary"].map((name) => form.querySelector(name));
    const isInField = document.activeElement?.matches("form :is(input, textarea)");
    if (accept instanceof HTMLElement && !isInField) accept.focus(); // for Enter
    if (!(sample instanceof HTMLElement)) return;
    const [board, maze] = [
      new Board(find(sample, "canvas", HTMLCanvasElement)),
      fromFields(sample.dataset),
    ];
    board.update({ maze });
    sample.addEventListener("click", (event) => {
      const [cell, end] = [board.cellUnder(event), String(new FormData(form).get("placing"))];
      if (!maze.cells[cell]) return;
      hints.answer(end, place(maze, cell).join());
      read(0);
    });
  });
  dialog.addEventListener("opened", () => text.select());
  document.addEventListener("paste", (event) => {
    const isOtherDialog = document.querySelector("dialog[open]:not(#import)");
    const isSize =
      closest(event, "[type=number]") && /^\s*\d{1,4}\s*$/.test(textIn(event.clipboardData));
    if (isTyping(event) || isOtherDialog || isSize) return;
    event.preventDefault(); // or the browser would paste it again, into the field that opens
    take(event.clipboardData);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
}
