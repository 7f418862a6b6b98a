// A binary heap of entries, as the textbooks have it.

export class Heap {
  /** @type {number[]} */
  items = [];

  /** @param {(a: number, b: number) => boolean} isBefore */
  constructor(isBefore) {
    this.isBefore = isBefore;
  }

  /** @param {number} item */
  push(item) {
    const { items, isBefore } = this;
    let at = items.length;
    for (; at > 0 && isBefore(item, items[(at - 1) >> 1]); at = (at - 1) >> 1)
      items[at] = items[(at - 1) >> 1];
    items[at] = item;
  }

  pop() {
    const { items, isBefore } = this;
    const least = items[0];
    const last = items.pop() ?? 0;
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && isBefore(items[child + 1], items[child])) child++;
      if (isBefore(last, items[child])) break;
      items[at] = items[child];
    }
    if (items.length) items[at] = last;
    return least;
  }
}
