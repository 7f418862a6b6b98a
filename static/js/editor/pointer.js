// Drawing, dragging the ends, panning and zooming, by mouse, pen or touch.
import { toast } from "../dom.js";
import { cellAt, moved } from "../maze.js";
import { say } from "../say.js";

/** @typedef {[number, number]} Pair */

/** Every place from one to another, each sharing a side with the last, so a wall has no leaks. @param {Pair} from @param {Pair} to */
function line([row, col], [lastRow, lastCol]) {
  const [rows, cols] = [Math.abs(lastRow - row), Math.abs(lastCol - col)];
  /** @type {Pair[]} */
  const places = [[row, col]];
  for (let [down, across] = [0, 0]; down < rows || across < cols;) {
    if ((down + 0.5) * cols < (across + 0.5) * rows) down++;
    else across++;
    places.push([row + down * Math.sign(lastRow - row), col + across * Math.sign(lastCol - col)]);
  }
  return places;
}

/** @param {import("./editor.js").Editor} editor */
export function drawByPointer(editor) {
  const { board } = editor;
  const { canvas, view } = board;
  /** Where each pointer that is down was last seen. @type {Map<number, Pair>} */
  const pointers = new Map();
  /** What moving the pointer does. @type {(from: Pair, to: Pair) => void} */
  let drag = () => {};
  let isIdleTouch = false;

  /** A small cell's badge is larger than the cell. @param {MouseEvent} event */
  const endUnder = (event) =>
    /** @type {const} */ (["start", "exit"]).find((end) => {
      const [x, y] = board.screenPoint(editor.maze[end]);
      return (
        board.cellUnder(event) === editor.maze[end] ||
        Math.hypot(x - event.clientX, y - event.clientY) < 7
      );
    });

  /** @param {Pair} from @param {Pair} to */
  function panOrPinch(from, to) {
    const other = [...pointers.values()].find((point) => point !== to);
    /** @param {Pair} point */
    const spread = (point) => (other && Math.hypot(point[0] - other[0], point[1] - other[1])) || 1;
    view.pan((to[0] - from[0]) / pointers.size, (to[1] - from[1]) / pointers.size);
    if (other) view.zoom(spread(to) / spread(from), (to[0] + other[0]) / 2, (to[1] + other[1]) / 2);
    board.update({});
  }

  /** @param {PointerEvent} event @returns {typeof drag} */
  function stroke(event) {
    const [end, ink] = [endUnder(event), editor.inkFor(board.cellUnder(event))];
    editor.beginStroke();
    return (from, to) => {
      const cells = line(view.placeAt(...from), view.placeAt(...to)).map((at) =>
        cellAt(editor.maze, ...at),
      );
      if (end) editor.apply(moved(editor.maze, end, cells[cells.length - 1]));
      else editor.paint(cells, ink);
    };
  }

  canvas.addEventListener("pointerdown", (event) => {
    // Focus stays off the board, so that the arrow keys go on stepping the player.
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    isIdleTouch = false;
    if (editor.onPick && !editor.isLocked) return editor.press(board.cellUnder(event));
    canvas.setPointerCapture(event.pointerId);
    const point = board.canvasPoint(event);
    pointers.set(event.pointerId, point);
    editor.endStroke(false); // a second finger means that the first was not drawing
    // A pen scrolls too, but only on a touch screen, which is also where the pencil is offered.
    const canScroll = event.pointerType !== "mouse" && matchMedia("(any-pointer: coarse)").matches;
    isIdleTouch = canScroll && !editor.drawsByTouch && !editor.isLocked;
    const isBrush = pointers.size === 1 && !event.button && !editor.panning && !isIdleTouch;
    const draws = isBrush && !editor.isLocked && board.cellUnder(event) >= 0;
    drag = draws ? stroke(event) : panOrPinch;
    if (!endUnder(event)) drag(point, point);
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), board.canvasPoint(event)];
    if (!from) {
      canvas.style.cursor = editor.panning || endUnder(event) ? "grab" : "";
      return;
    }
    pointers.set(event.pointerId, to);
    drag(from, to);
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    editor.endStroke(true);
  });

  canvas.addEventListener("click", () => isIdleTouch && toast(say("pencil"), "hint"));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      // While the whole of a small maze is in sight, the wheel is for scrolling the page.
      if (!event.ctrlKey && !view.isZoomed && view.scale > 16) return;
      event.preventDefault();
      view.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), ...board.canvasPoint(event));
      board.update({});
    },
    { passive: false },
  );
}
