// Writing a trace by choosing cells.
import { pickCells } from "../board/picking.js";
import { button, find, part } from "../dom.js";
import { showCell } from "../notation.js";

/** @param {HTMLElement} pen @param {import("../board/board.js").Board} board @param {HTMLTextAreaElement} text */
export function setUpPen(pen, board, text) {
  const lines = () => text.value.trimEnd().split("\n").filter(Boolean);

  /** @param {string[]} written */
  function write(written) {
    text.value = written.join("\n");
    text.scrollTop = text.scrollHeight;
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** On a phone the text is out of sight, so the cells that it names are framed. */
  function showLines() {
    const cells = [...board.scene.maze.cells.keys()];
    board.update({
      framed: cells.filter((cell) => text.value.includes(showCell(board.scene, cell))),
    });
    part(pen, "last").textContent = lines().length ? `${lines().length}. ${lines().at(-1)}` : "";
    button(pen, "unwrite").disabled = lines().length < 2;
  }

  pickCells(board, (cell) => {
    const verb = find(pen, ":checked", HTMLInputElement).value;
    write([...lines(), `${verb} ${showCell(board.scene, cell)}`]);
  });
  button(pen, "unwrite").addEventListener("click", () => write(lines().slice(0, -1)));
  text.addEventListener("input", showLines);
  return showLines;
}
