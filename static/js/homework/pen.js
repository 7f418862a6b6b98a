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

  /** On a phone the text is out of sight, so the cells that it has put in and not taken out are framed. */
  function showLines() {
    const [push, pop] = Array.from(pen.querySelectorAll("input"), (input) => input.value);
    /** @param {string} verb @param {number} cell */
    const times = (verb, cell) => text.value.split(`${verb} ${showCell(board.scene, cell)}`).length;
    const cells = [...board.scene.maze.cells.keys()];
    board.update({ framed: cells.filter((cell) => times(push, cell) > times(pop, cell)) });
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
