// A question's editor, held to what the question fixes.
import { part, setNotice } from "../dom.js";
import { Editor } from "../editor/editor.js";
import { setUpImport } from "../editor/importer.js";
import { changed, fields, resized } from "../maze.js";
import { say } from "../say.js";

/** @typedef {import("../maze.js").Maze} Maze */

/**
 * @param {HTMLElement} root
 * @param {import("../board/board.js").Board} board
 * @param {Maze} given
 * @param {(maze: Maze) => void} onChange
 */
export function setUpDrawing(root, board, given, onChange) {
  /** @type {(number | null)[]} */
  const [rows, cols] = JSON.parse(root.dataset.sides ?? "");
  const locked = root.dataset.locked?.split(",").filter(Boolean).map(Number);
  const largest = Number(root.dataset.largest);

  /** @param {string} words */
  const tell = (words) => setNotice(part(root, "refusal"), words);

  const editor = new Editor(root, board, (maze) => {
    tell("");
    onChange(maze);
  });
  editor.constrain = (wanted) => {
    const maze = resized(wanted, rows ?? wanted.rows, cols ?? wanted.cols);
    if (!locked) return maze;
    for (const cell of [...locked, given.start, given.exit]) maze.cells[cell] = given.cells[cell];
    return changed(given, { cells: maze.cells });
  };
  [editor.sizes[0].disabled, editor.sizes[1].disabled] = [Boolean(rows), Boolean(cols)];
  if (locked) board.update({ framed: locked });

  setUpImport((maze) => {
    const size = { rows: maze.rows, cols: maze.cols };
    if (size.rows !== (rows ?? size.rows) || size.cols !== (cols ?? size.cols)) {
      tell(say("wrong-size", { ...size, wanted: `${rows ?? size.rows} × ${cols ?? size.cols}` }));
    } else if (Math.max(size.rows, size.cols) > largest) {
      tell(say("wrong-size", { ...size, wanted: say("at-most", { side: largest }) }));
    } else {
      editor.apply(maze);
      if (String(fields(editor.maze)) !== String(fields(maze))) tell(say("fixed-parts"));
    }
  });
  return editor;
}
