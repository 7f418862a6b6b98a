// The maze being edited, its undo history, and the tools above the board.
import { button, closest, find } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { cleared, NO_MAZE, OPEN, painted, resized, WALL } from "../maze.js";
import { drawByKeyboard } from "./keyboard.js";
import { drawByPointer } from "./pointer.js";

/** @typedef {import("../maze.js").Maze} Maze */

const HISTORY_CELLS = 50e6; // what the undo history may hold in all
const ZOOM_STEP = 1.6;

export class Editor {
  /** @type {Maze[]} */
  past = [];
  /** @type {Maze[]} */
  future = [];
  /** The maze as it was when the stroke in progress began. @type {Maze | null} */
  beforeStroke = null;
  panning = false;
  /** The maze can then only be looked at. */
  isLocked = false;
  /** A finger scrolls the page until it is told to draw. */
  drawsByTouch = false;
  /** Takes the next cell that is pressed, instead of the brush. @type {((cell: number) => void) | null} */
  onPick = null;
  /** What a change becomes, where parts of the maze are fixed. @type {(maze: Maze) => Maze} */
  constrain = (maze) => maze;

  /**
   * @param {HTMLElement} root
   * @param {import("../board/board.js").Board} board
   * @param {(maze: Maze, isFinal: boolean) => void} onChange not final while a stroke goes on
   */
  constructor(root, board, onChange) {
    this.root = root;
    this.board = board;
    this.onChange = onChange;
    this.sizes = ["rows", "cols"].map((name) =>
      find(root, `[data-part="${name}"]`, HTMLInputElement),
    );
    /** @type {Record<string, () => void>} */
    const commands = {
      undo: () => this.travel(this.past, this.future),
      redo: () => this.travel(this.future, this.past),
      clear: () => this.apply(cleared(this.maze)),
      plus: () => board.view.zoom(ZOOM_STEP),
      minus: () => board.view.zoom(1 / ZOOM_STEP),
      fit: () => board.view.fit(),
      pan: () => {
        this.panning = !this.panning;
      },
      draw: () => {
        this.drawsByTouch = !this.drawsByTouch;
      },
    };
    find(root, ".tools", HTMLElement).addEventListener("click", (event) => {
      commands[closest(event, "button")?.dataset.do ?? ""]?.();
      this.show(this.maze);
    });
    addShortcuts({
      "Ctrl+z": commands.undo,
      "Ctrl+y": commands.redo,
      "Ctrl+Shift+z": commands.redo,
    });
    for (const input of this.sizes) input.addEventListener("change", () => this.resize());
    find(root, '[data-part="brush"]', HTMLElement).addEventListener("change", () => {
      this.drawsByTouch = true;
      this.show(this.maze);
    });
    drawByPointer(this);
    drawByKeyboard(this);
  }

  get maze() {
    return this.board.scene.maze;
  }

  /** Every maze that has been on the board and is still kept. */
  get seen() {
    return [this.maze, ...this.past, ...this.future];
  }

  get isDrawing() {
    return this.beforeStroke !== null;
  }

  get brush() {
    return Number(find(this.root, '[data-part="brush"]', HTMLSelectElement).value);
  }

  /** The value that a stroke starting on a cell paints: it erases what the brush would draw. @param {number} cell */
  inkFor(cell) {
    return this.maze.cells[cell] === this.brush ? OPEN : this.brush;
  }

  /** Only the wall brush touches walls, and it erases nothing else. @param {number[]} cells @param {number} ink */
  paint(cells, ink) {
    const isForWalls = this.brush === WALL && ink === OPEN;
    const due = cells.filter(
      (cell) => ink === WALL || (this.maze.cells[cell] === WALL) === isForWalls,
    );
    this.apply(painted(this.maze, due, ink));
  }

  /** @param {number} cell */
  press(cell) {
    const { onPick } = this;
    this.onPick = null;
    if (onPick) onPick(cell);
    else this.paint([cell], this.inkFor(cell));
  }

  /** @param {Maze} maze */
  show(maze) {
    const isResized = maze.rows !== this.maze.rows || maze.cols !== this.maze.cols;
    if (maze !== NO_MAZE && (isResized || this.maze === NO_MAZE)) {
      [this.sizes[0].valueAsNumber, this.sizes[1].valueAsNumber] = [maze.rows, maze.cols];
    }
    this.board.update({ maze });
    button(this.root, "undo").disabled = !this.past.length;
    button(this.root, "redo").disabled = !this.future.length;
    button(this.root, "pan").ariaPressed = String(this.panning);
    button(this.root, "draw").ariaPressed = String(this.drawsByTouch);
    this.root.classList.toggle("drawing", this.drawsByTouch);
  }

  /** Let undo come back to a maze. @param {Maze} maze */
  remember(maze) {
    if (maze === NO_MAZE) return;
    this.past.push(maze);
    this.future = [];
    let held = this.past.reduce((sum, { cells }) => sum + cells.length, 0);
    while (held > HISTORY_CELLS) held -= this.past.shift()?.cells.length ?? held;
  }

  /** Make a change, on its own or as part of a stroke. @param {Maze} wanted */
  apply(wanted) {
    if (wanted === this.maze || !wanted.cells.length || this.isLocked) return;
    const maze = this.constrain(wanted);
    if (!this.beforeStroke) this.remember(this.maze);
    this.show(maze);
    this.onChange(maze, !this.beforeStroke);
  }

  beginStroke() {
    this.beforeStroke = this.maze;
  }

  /** @param {boolean} keep */
  endStroke(keep) {
    const [before, after] = [this.beforeStroke, this.maze];
    this.beforeStroke = null;
    if (!before || before === after) return;
    if (keep) this.remember(before);
    this.show(keep ? after : before);
    this.onChange(this.maze, true);
  }

  /** @param {Maze[]} from @param {Maze[]} to */
  travel(from, to) {
    const maze = this.isDrawing ? undefined : from.pop();
    if (!maze) return;
    if (this.maze !== NO_MAZE) to.push(this.maze);
    this.show(maze);
    this.onChange(maze, true);
  }

  resize() {
    const [rows, cols] = this.sizes.map((input) => input.valueAsNumber);
    if (this.maze !== NO_MAZE && this.sizes.every((input) => input.reportValidity()))
      this.apply(resized(this.maze, rows, cols));
  }
}
