// A priority queue's rule: the least key leaves first, and of equal keys the oldest entry.

const ENTRIES = 2 ** 24; // a key and an entry are held as one number

export class Heap {
  /** @type {number[]} */
  items = [];

  /** @param {number} key @param {number} entry */
  push(key, entry) {
    const { items } = this;
    const item = key * ENTRIES + entry;
    let at = items.length;
    for (; at > 0 && items[(at - 1) >> 1] > item; at = (at - 1) >> 1)
      items[at] = items[(at - 1) >> 1];
    items[at] = item;
  }

  pop() {
    const { items } = this;
    const least = items[0];
    const last = items.pop() ?? 0;
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1] < items[child]) child++;
      if (last < items[child]) break;
      items[at] = items[child];
    }
    if (items.length) items[at] = last;
    return least % ENTRIES;
  }
}
