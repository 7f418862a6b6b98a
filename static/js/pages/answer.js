// A homework question: the editor fills the form, and a draft of the form stays in this browser.
import { Board } from "../board/board.js";
import { pickCells } from "../board/picking.js";
import { find, toast } from "../dom.js";
import { Editor } from "../editor/editor.js";
import { setUpImport } from "../editor/importer.js";
import { changed, fields, fromFields } from "../maze.js";
import { showCell } from "../notation.js";
import { say } from "../say.js";

/** @typedef {import("../maze.js").Maze} Maze */

const root = find(document, "#answer", HTMLElement);
const form = find(root, "#work", HTMLFormElement);
const key = `draft ${root.dataset.draft}`;
const DRAFTED = ["size", "cells", "start", "exit", "text"];

const values = () => Object.fromEntries(DRAFTED.map((name) => [name, form[name]?.value]));
const save = () => localStorage.setItem(key, JSON.stringify(values()));

/** @param {Iterable<[string, string]>} entries */
function fill(entries) {
  for (const [name, value] of entries) if (form[name]) form[name].value = value;
}

/** @param {Maze} given @param {number[]} locked @returns {(maze: Maze) => Maze} */
const keeping = (given, locked) => (maze) => {
  if (maze.rows !== given.rows || maze.cols !== given.cols) {
    toast(say("fixed-size", { rows: given.rows, cols: given.cols }), "hint");
    return fromFields(values());
  }
  const cells = maze.cells.slice();
  for (const cell of [...locked, given.start, given.exit]) cells[cell] = given.cells[cell];
  return changed(given, { cells });
};

/** @param {Maze} given */
function setUpEditor(given) {
  /** @param {Maze} maze */
  const record = (maze) => {
    fill(fields(maze));
    form.dispatchEvent(new Event("drawn"));
  };
  const editor = new Editor(root, board, (maze) => {
    record(maze);
    save();
  });
  if (root.dataset.locked !== undefined) {
    const locked = root.dataset.locked.match(/\d+/g)?.map(Number) ?? [];
    editor.constrain = keeping(given, locked);
    board.update({ framed: locked });
  }
  editor.show(fromFields(values()));
  addEventListener("load", () => record(editor.maze));
  setUpImport((maze) => editor.apply(maze));
}

const given = values();
const board = new Board(find(root, "canvas", HTMLCanvasElement));
board.update({ notation: JSON.parse(root.dataset.notation ?? "") });
fill(Object.entries(JSON.parse(localStorage.getItem(key) ?? "{}")));
form.addEventListener("input", save);
if (root.querySelector(".tools")) setUpEditor(fromFields(given));
else board.update({ maze: fromFields(given) });
if (form.pen) {
  pickCells(board, (cell) => {
    form.text.value =
      `${form.text.value.trimEnd()}\n${form.pen.value} ${showCell(board.scene, cell)}`.trim();
    form.text.scrollTop = form.text.scrollHeight;
    save();
  });
}
