// What one container holds, as a run is wound to and fro. Entries are numbered as they are pushed.

export class Contents {
  front = 0;
  rear = 0;
  /** How many of those that leave first are shown in the order that they came. */
  unsorted = 0;
  /** A priority queue's entries, kept until it next changes. */
  sorted = { front: -1, rear: -1, entries: new Int32Array() };

  /**
   * @param {import("../run.js").Container} container
   * @param {number} capacity
   * @param {(a: number, b: number) => boolean} isBefore whether an entry leaves a priority queue before another
   */
  constructor(container, capacity, isBefore) {
    this.container = container;
    this.isStack = container.discipline === "stack";
    this.isRanked = container.discipline === "priority";
    /** A stack's entries now, or all that a queue has been given. */
    this.slots = new Int32Array(capacity);
    this.isBefore = isBefore;
    /** A priority queue's entries, in the order that they leave, or would. The timeline fills it in. */
    this.leaving = new Int32Array(this.isRanked ? capacity : 0);
  }

  get size() {
    return this.rear - this.front;
  }

  /** Into the array that a textbook keeps it in (webapp/search/storage.py). @returns {Record<string, number>} */
  get indices() {
    const { isStack, isRanked, front, rear, size } = this;
    return isStack ? { top: size - 1 } : isRanked ? { size } : { front: front - 1, rear: rear - 1 };
  }

  get newest() {
    return this.rear ? this.slots[this.rear - 1] : -1;
  }

  /** @param {number} entry */
  push(entry) {
    this.slots[this.rear++] = entry;
  }

  pop() {
    if (this.isStack) return this.slots[--this.rear];
    return (this.isRanked ? this.leaving : this.slots)[this.front++];
  }

  undoPush() {
    this.rear--;
  }

  /** @param {number} entry */
  undoPop(entry) {
    if (this.isStack) this.push(entry);
    else this.front--;
  }

  /** @param {number} newer @param {number} older */
  leavesFirst(newer, older) {
    return this.isRanked ? this.isBefore(newer, older) : this.isStack;
  }

  /** The entry drawn at a place, counted from a pile's top or a line's front. @param {number} place */
  at(place) {
    if (place < this.unsorted) return this.inLeavingOrder().slice(0, this.unsorted).sort()[place];
    if (this.isRanked) return this.inLeavingOrder()[place];
    return this.slots[this.container.shape === "pile" ? this.rear - 1 - place : this.front + place];
  }

  inLeavingOrder() {
    const { front, rear, size, leaving, newest } = this;
    if (this.sorted.front !== front || this.sorted.rear !== rear) {
      const entries = new Int32Array(size);
      for (let rank = front, count = 0; rank < leaving.length && count < size; rank++) {
        if (leaving[rank] <= newest) entries[count++] = leaving[rank];
      }
      this.sorted = { front, rear, entries };
    }
    return this.sorted.entries;
  }
}
