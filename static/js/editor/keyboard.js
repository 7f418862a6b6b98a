// Drawing with the keys, while the board has the focus.
import { addCursor, isPress } from "../board/cursor.js";
import { moved, OPEN, painted } from "../maze.js";

/** @param {import("./editor.js").Editor} editor */
export function drawByKeyboard(editor) {
  addCursor(editor.board, (event, cell, from) => {
    const { maze } = editor;
    const end = /** @type {const} */ ({ s: "start", e: "exit" })[event.key.toLowerCase()];
    if (cell !== from && event.shiftKey) editor.paint([cell], maze.cells[from]);
    else if (isPress(event)) editor.press(cell);
    else if (end)
      editor.apply(moved(maze.cells[cell] ? maze : painted(maze, [cell], OPEN), end, cell));
    else return false;
    return true;
  });
}
