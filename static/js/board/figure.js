// The board as a list of shapes, measured in cells. The canvas and the SVG export both draw these.
import { clamp } from "../dom.js";
import { COL_STEP, OPEN, place, ROW_STEP, WALL } from "../maze.js";
import { rowLabel } from "../notation.js";
import { DEAD, HELD, PATH, SECOND, stateOf, VISITED, wayOf } from "../player/timeline.js";

/**
 * @typedef {object} Scene
 * @property {import("../maze.js").Maze} maze
 * @property {import("../notation.js").Notation} notation
 * @property {import("../player/replay.js").Replay | null} replay
 * @property {number} pointed a cell to light up, or -1
 * @property {import("./field.js").Field} [field] a number on each cell, or its shade
 * @property {{cell: number, look: number}} [early] a cell's look part way through a step
 * @property {(Shape | Text)[]} [probe] what a line of the listing looks at
 * @property {(Shape | Text)[]} [rival] a cheaper path than the run's
 * @property {{choice: number, right: number, heat: Map<number, number>}} [poll] votes by cell
 * @property {number[]} [framed] cells that are locked
 * @typedef {import("./view.js").View} View
 * @typedef {{d: string, colour: string, width?: number}} Shape stroked if it has a width, else filled
 * @typedef {{text: string, x: number, y: number, size: number, colour: string, bold?: boolean}} Text
 */

export const SMALLEST_MARKED_CELL = 7; // pixels
const SMALLEST_COSTED_CELL = 22;

/** @param {number} x @param {number} y @param {number} half */
export const square = (x, y, half) =>
  `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;

/** @param {number} x @param {number} y @param {number} r */
export const disc = (x, y, r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @param {Scene["maze"]} maze @param {number} cell @returns {[number, number]} */
export function centre(maze, cell) {
  const [row, col] = place(maze, cell);
  return [col + 0.5, row + 0.5];
}

/** @param {Scene["maze"]} maze @param {Iterable<number>} cells */
export const lineThrough = (maze, cells) =>
  `M${Array.from(cells, (cell) => centre(maze, cell)).join("L")}`;

/** An arrow that points back the way a cell was entered. @param {number} x @param {number} y @param {number} way */
function arrowBack(x, y, way) {
  const unit = way % 2 ? 0.071 : 0.1;
  const [u, v] = [-COL_STEP[way] * unit, -ROW_STEP[way] * unit];
  const head = `m${-1.5 * u - 1.3 * v} ${-1.5 * v + 1.3 * u}L${x + 2 * u} ${y + 2 * v}`;
  return `M${x - 2 * u} ${y - 2 * v}l${4 * u} ${4 * v}${head}l${-1.5 * u + 1.3 * v} ${-1.5 * v - 1.3 * u}`;
}

/** The name of a cell's colour, if the search or the field gives it one. @param {Scene} scene @param {number} cell @param {number} look */
function fillOf({ field }, cell, look) {
  const state = stateOf(look);
  if (state === HELD) return "held";
  const done = look & SECOND ? "other" : "visited";
  return field?.shade(cell) ?? (state === DEAD ? "dead" : state && done);
}

/** How strong a cost's shade is. Low costs are the common ones, so they differ most. @param {number} cost */
export const strength = (cost) => Math.max(0, 1.2 - 1.8 / cost);

/** The cells in sight, each state with its colour and its own mark. @param {Scene} scene @param {View} view @returns {(Shape | Text)[]} */
export function cellShapes(scene, view) {
  const { maze, replay, field, early } = scene;
  const { top, left, bottom, right } = view.window;
  const d = { wall: "", boxes: "", dots: "", crosses: "", arrows: "", trail: "", path: "" };
  /** By colour. @type {Record<string, string>[]} */
  const [grounds, fills] = [{}, {}];
  /** @param {Record<string, string>} layer @param {string} colour @param {string} d */
  const add = (layer, colour, d) => {
    layer[colour] = (layer[colour] ?? "") + d;
  };
  /** @type {Text[]} */
  const costs = [];
  const [holdsPath, isPath] = [replay?.holdsPath, replay?.isPath];
  for (let row = top; row < bottom; row++) {
    for (let col = left; col < right; col++) {
      const [cell, x, y] = [row * maze.cols + col, col + 0.5, row + 0.5];
      const cost = maze.cells[cell];
      if (cost === WALL) d.wall += square(x, y, 0.5);
      // A wall that was just drawn hides what the last run did there.
      if (cost === WALL && replay?.maze.cells[cell] !== WALL) continue;
      const look = cell === early?.cell ? early.look : (replay?.looks[cell] ?? 0);
      const [state, way, fill] = [stateOf(look), wayOf(look), fillOf(scene, cell, look)];
      // Terrain keeps a strip along the foot of a cell that has another colour.
      if (cost > OPEN) add(grounds, `panel terrain ${strength(cost)}`, square(x, y, 0.5));
      if (fill) add(fills, fill, `M${col} ${row}h1v${cost > OPEN ? 0.71 : 1}h-1z`);
      if (cost > OPEN && view.scale >= SMALLEST_COSTED_CELL) {
        costs.push({ text: `${cost}`, x: x + 0.33, y: y + 0.33, size: 0.23, colour: "ink" });
      }
      if (state === HELD) d.boxes += square(x, y, field || cost > OPEN ? 0.465 : 0.39);
      if (state === DEAD) d.crosses += `M${x - 0.15} ${y - 0.15}l.3 .3m0 -.3l-.3 .3`;
      if (state === VISITED && (holdsPath || way < 0)) d.dots += disc(x, y, 0.09);
      if (way < 0 || state === DEAD || (holdsPath && state !== HELD)) continue;
      const back = `M${x} ${y}l${-COL_STEP[way]} ${-ROW_STEP[way]}`;
      if (state === PATH || isPath) d.path += back;
      else if (holdsPath) d.trail += back;
      else if (!field) d.arrows += arrowBack(x, y, way);
    }
  }
  const met = replay?.meeting.map((entry) => replay.entries.cell[entry]) ?? [];
  if (stateOf(replay?.looks[met[1]] ?? 0) === PATH) d.path += lineThrough(maze, met);
  let grid = "";
  for (let row = top; row <= bottom; row++) grid += `M${left} ${row}H${right}`;
  for (let col = left; col <= right; col++) grid += `M${col} ${top}V${bottom}`;
  const { under = [], over = [] } = field?.shapes(view) ?? {};
  return [
    { d: `M${left} ${top}H${right}V${bottom}H${left}z`, colour: "panel" },
    ...[grounds, fills].flatMap(Object.entries).map(([colour, d]) => ({ d, colour })),
    { d: grid, colour: "line", width: Math.min(0.05, 1 / view.scale) },
    ...under,
    { d: d.wall, colour: "wall" },
    { d: d.boxes, colour: "held-edge", width: 0.03 },
    { d: d.dots, colour: "visited-edge" },
    { d: d.crosses, colour: "muted", width: 0.05 },
    { d: d.arrows, colour: "visited-edge", width: 0.05 },
    { d: d.trail, colour: "held-edge", width: 0.08 },
    { d: d.path, colour: "path", width: Math.max(0.16, 3 / view.scale) },
    ...costs,
    ...over,
  ];
}

/** What stays legible however small the cells are. @param {Scene} scene @param {View} view @returns {(Shape | Text)[]} */
export function markers(scene, view) {
  const { maze, replay, pointed, field, framed = [], poll, probe = [], rival = [] } = scene;
  // On specks, larger still.
  const unit = Math.max(1, (view.scale < SMALLEST_MARKED_CELL ? 22 : 15) / view.scale);
  const [start, exit] = [centre(maze, maze.start), centre(maze, maze.exit)];
  /** @type {(Shape | Text)[]} */
  const shapes = [
    { d: `M0 0H${maze.cols}V${maze.rows}H0z`, colour: "wall", width: 2 / view.scale },
    ...rival,
  ];
  /** @param {string} text @param {[number, number]} at @param {string} d @param {string} colour */
  const badge = (text, [x, y], d, colour) =>
    shapes.push({ d, colour }, { text, x, y, size: 0.42 * unit, colour: "panel", bold: true });
  const atExit = field?.atExit;
  if (maze.exit >= 0)
    badge(atExit ?? "E", exit, square(...exit, (atExit ? 0.42 : 0.29) * unit), "path");
  if (atExit)
    shapes.push({
      text: "E",
      x: exit[0] - 0.3 * unit,
      y: exit[1] - 0.3 * unit,
      size: 0.2 * unit,
      colour: "panel",
      bold: true,
    });
  if (maze.start >= 0) {
    badge(maze.start === maze.exit ? "SE" : "S", start, disc(...start, 0.32 * unit), "good");
  }
  /** @param {number} cell @param {string} colour */
  const ring = (cell, colour) =>
    cell >= 0 &&
    shapes.push({ d: square(...centre(maze, cell), 0.46 * unit), colour, width: 0.1 * unit });
  const frames = framed.map((cell) =>
    square(...centre(maze, cell), maze.cells[cell] > OPEN ? 0.46 : 0.33),
  );
  shapes.push({ d: frames.join(""), colour: "edge", width: 0.08 });
  const printed = replay?.run.fault && replay.position === replay.length && replay.run.columns.path;
  if (printed) {
    shapes.unshift({ d: lineThrough(maze, printed), colour: "ink", width: 0.05 * unit });
  }
  ring(replay?.current ?? -1, "accent");
  // The more votes, the larger the disc.
  const most = Math.max(1, ...(poll?.heat.values() ?? []));
  for (const [cell, count] of poll?.heat ?? []) {
    const at = centre(maze, cell);
    badge(
      `${count}`,
      at,
      disc(...at, (0.22 + 0.26 * Math.sqrt(count / most)) * unit),
      cell === poll?.right ? "good" : "bad",
    );
  }
  shapes.push(...probe);
  ring(pointed, "ink");
  ring(poll?.choice ?? -1, "path");
  ring(poll?.right ?? -1, "good");
  return shapes;
}

/** Row and column numbers, thinned out to fit. They keep to the edge as the maze is panned. @param {Scene} scene @param {View} view @returns {Text[]} */
export function labels({ notation }, view) {
  const { top, left, bottom, right } = view.window;
  const pixel = 1 / view.scale;
  const size = view.textSize * clamp(view.scale / 40, 0.75, 1.1);
  const style = { size: size * pixel, colour: "muted" };
  /** @param {number} from @param {number} to @param {number} room */
  const ticks = (from, to, room) => {
    const every = [1, 2, 5, 10, 20, 50, 100, 200].find((n) => n * view.scale >= room) ?? 500;
    return Array.from({ length: to - from }, (_, at) => from + at).filter((n) => n % every === 0);
  };
  const x = (Math.max(0, view.left - view.x) - view.left / 2) * pixel;
  const y = (Math.max(0, view.top - view.y) - view.top / 2) * pixel;
  const across = ticks(
    left,
    right,
    0.62 * size * (String(right - 1 + notation.base).length + 0.7),
  ).filter((col) => view.x + (col + 0.5) * view.scale + 4 * String(col).length < view.width);
  return [
    ...across.map((col) => ({ text: `${notation.base + col}`, x: col + 0.5, y, ...style })),
    ...ticks(top, bottom, 1.2 * size).map((row) => ({
      text: `${rowLabel(notation, row, view.rows)}`,
      x,
      y: row + 0.5,
      ...style,
    })),
  ];
}
