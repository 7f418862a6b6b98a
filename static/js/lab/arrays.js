// The array behind a container, at the run's present step. webapp/search/storage.py has the conventions.
import { Heap } from "../player/heap.js";

/**
 * @typedef {import("../player/replay.js").Replay} Replay
 *
 * @typedef {object} Slot
 * @property {number} index
 * @property {number} entry or -1 if nothing was ever put there
 * @property {boolean} isHeld or else it is what was left behind
 * @property {number} [pre]
 *
 * @typedef {object} Picture
 * @property {Slot[]} slots all of them, or of a long array those round the latest change
 * @property {Record<string, number>} indices
 * @property {number} [overflow] the step at which it did
 */

const REACH = 60; // slots either side of the latest change
const SPARE = 2; // slots shown past the last that is in use
const LOOK_BACK = 20000; // steps, for what a pop left behind
export const MOST_HEAP_STEPS = 200000;

/** @param {number} first @param {number} end @param {(index: number) => Omit<Slot, "index">} slot */
function slotsFrom(first, end, slot) {
  const from = Math.max(0, first);
  return Array.from({ length: end - from }, (_, at) => ({ index: from + at, ...slot(from + at) }));
}

/** @param {Replay} replay @param {number} side @returns {Picture} */
export function stackArray({ containers, steps, growth, run, position }, side) {
  const { size, slots, indices } = containers[side];
  /** @param {number} index */
  const leftAt = (index) => {
    for (let step = position - 1; step >= Math.max(0, position - LOOK_BACK); step--) {
      if (growth[run.codes[step]] > 0 && steps.sizeAfter[step] === index + 1)
        return steps.entry[step];
    }
    return -1;
  };
  const slot = (/** @type {number} */ index) => ({
    entry: index < size ? slots[index] : leftAt(index),
    isHeld: index < size,
  });
  return { slots: slotsFrom(size - REACH, Math.max(size + SPARE, 6), slot), indices };
}

/** Where an entry is in its queue. They stand there in the order of their numbers. @param {Replay["containers"][0]} queue @param {number} entry */
export function indexIn({ slots, rear }, entry) {
  let [low, high] = [0, rear - 1];
  while (low <= high) {
    const middle = (low + high) >> 1;
    if (slots[middle] === entry) return middle;
    if (slots[middle] < entry) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

/** @param {Replay} replay @param {number} side @returns {Picture} */
export function queueArray({ containers, entries, steps, position }, side) {
  const queue = containers[side];
  const { front, rear, slots, indices } = queue;
  const latest = indexIn(queue, steps.entry[position - 1]);
  const middle = latest < 0 ? front : latest;
  /** @param {number} index */
  const slot = (index) =>
    index < rear
      ? {
          entry: slots[index],
          isHeld: index >= front,
          pre: indexIn(queue, entries.parent[slots[index]]),
        }
      : { entry: -1, isHeld: false };
  const end = Math.min(middle + REACH, Math.max(rear + SPARE, 8));
  return { slots: slotsFrom(middle - REACH, end, slot), indices };
}

/** How a circular queue fares over the whole run. @param {Replay} replay @param {number} side @param {number} capacity */
export function ringFate({ run, growth, length }, side, capacity) {
  const fate = { overflow: Infinity, pushes: 0, pops: 0, needed: 1 };
  for (let step = 0, pushes = 0, pops = 0; step < length; step++) {
    const change = (run.columns.sides?.[step] ?? 0) === side ? growth[run.codes[step]] : 0;
    if (change > 0 && pushes - pops === capacity - 1 && step < fate.overflow) {
      Object.assign(fate, { overflow: step, pushes, pops });
    }
    if (change > 0) pushes++;
    if (change < 0) pops++;
    fate.needed = Math.max(fate.needed, pushes - pops + 1);
  }
  return fate;
}

/** After an overflow it stays as it was. @param {Replay} replay @param {number} side @param {number} capacity @param {ReturnType<typeof ringFate>} fate @returns {Picture} */
export function ringArray({ containers, position }, side, capacity, fate) {
  const { slots, front, rear } = containers[side];
  const overflow = position > fate.overflow ? fate.overflow : undefined;
  const [pops, pushes] = overflow === undefined ? [front, rear] : [fate.pops, fate.pushes];
  /** @param {number} index */
  const slot = (index) => {
    const push = index + capacity * Math.floor((pushes - 1 - index) / capacity); // the last to it
    return { entry: push < 0 ? -1 : slots[push], isHeld: push >= pops };
  };
  const indices = { front: pops % capacity, rear: pushes % capacity };
  return { slots: slotsFrom(0, capacity, slot), indices, overflow };
}

/** A heap's array depends on all that was done to it, so it is built up step by step. */
export class HeapArray {
  position = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.heap = new Heap(replay.containers[0].isBefore);
  }

  /** @returns {Picture} */
  now() {
    const { heap, replay } = this;
    const { position, growth, run, steps, containers } = replay;
    const { indices } = containers[0];
    if (position > MOST_HEAP_STEPS) return { slots: [], indices };
    if (position < this.position) [heap.items, this.position] = [[], 0];
    for (; this.position < position; this.position++) {
      const change = growth[run.codes[this.position]];
      if (change > 0) heap.push(steps.entry[this.position]);
      if (change < 0) heap.pop();
    }
    const { items } = heap;
    /** @param {number} index */
    const slot = (index) => ({ entry: items[index] ?? -1, isHeld: index < items.length });
    const end = Math.min(2 * REACH, Math.max(items.length + SPARE, 8));
    return { slots: slotsFrom(0, end, slot), indices };
  }
}
