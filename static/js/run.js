// A run as the server describes it (webapp/web/wire.py).

/**
 * @typedef {{name: string, op: "push" | "pop" | null, mark: string | null}} Action
 * @typedef {{heuristic: string, weight: number, ties: string, counts_g: boolean, weighs: boolean}} RankingRules
 *
 * @typedef {object} Listing
 * @property {[string, string][][]} lines in pieces: a text, and the kind of token that it is
 * @property {Record<string, number>} tags
 * @property {number[]} removed
 * @property {number[]} added
 *
 * @typedef {object} Optimum What Dijkstra finds. The last two come only if the run's path is dearer.
 * @property {number} cost
 * @property {number} expanded
 * @property {number[]} [path]
 * @property {{cell: number, estimate: number, left: number} | null} [overestimate]
 *
 * @typedef {object} Container
 * @property {string} name
 * @property {"stack" | "queue" | "priority"} discipline
 * @property {boolean} holdsPath
 * @property {"pile" | "line"} shape
 * @property {string[]} ends their names: where entries leave, and perhaps where they enter
 * @property {string[]} verbs for a push and a pop
 * @property {string} entry a template, which player/entry.js fills in
 * @property {string} note another, in smaller type
 * @property {string} working a third, which works out an entry's key
 * @property {boolean} [byArrival] whether a priority queue is shown unsorted, for a question
 * @property {boolean} turns whether its entries are frames, each with a direction
 * @property {"plain" | "path" | "frames" | "frontier"} narrator
 * @property {Record<string, string>} sentences
 *
 * @typedef {object} Columns Each is left out where the run has no need of it.
 * @property {Int32Array} [cells] of each step; or else the containers and directions give them
 * @property {Int32Array} [sides] each step's container
 * @property {Int32Array} [costs] of each entry so far; or else the maze gives them
 * @property {Int32Array} [path] as it was reported; or else the predecessors give it
 *
 * @typedef {object} Playable
 * @property {import("./maze.js").Maze} maze
 * @property {Uint8Array} codes a step each: its action times 8, plus its direction
 * @property {Columns} columns
 * @property {Action[]} actions
 * @property {Container[]} containers
 * @property {RankingRules | null} ranking
 * @property {number[]} bounds of each round of deepening
 * @property {number[]} order
 * @property {boolean} [isPart] whether a scene ends it early. Of its outcome it has the first two
 * @property {import("./notation.js").Notation} notation
 *
 * @typedef {object} Setup Sent to the pages that let it be changed.
 * @property {string} link
 * @property {Record<string, string>} options
 * @property {string} label
 * @property {string} title
 * @property {string} textbook
 * @property {string[]} ruleSentences the order first
 * @property {string} cellRule how cells are written
 * @property {string[]} offers the presets, storages and options that suit the solver
 * @property {string[]} possibleFaults
 * @property {{label: string, explanation: string} | null} fault
 *
 * @typedef {object} Outcome Sent only with a whole run that is no puzzle.
 * @property {"some" | "shortest" | "cheapest" | "all"} promise
 * @property {Listing} listing in pseudocode
 * @property {boolean} overestimates whether its heuristic can
 * @property {Optimum | null} optimum
 * @property {number | null} pathLength
 * @property {number | null} cost
 * @property {number} explored
 * @property {number} expanded
 * @property {boolean} truncated
 * @property {boolean} isHarmless whether its fault makes no difference on this maze
 *
 * @typedef {{progress: {done: number, advice: string | null, finished: boolean}}} Practice
 * @typedef {Playable & Setup & Outcome & Practice} Run
 */

/** @param {Uint8Array} bytes @param {URLSearchParams} asked @returns {Run} */
export function readRun(bytes, asked) {
  let at = 0;
  /** @param {number} length */
  const take = (length) => {
    at += length;
    return bytes.slice(at - length, at);
  };
  const head = JSON.parse(new TextDecoder().decode(take(bytes.indexOf(10) + 1)));
  // The maze's code is left out where it is the one that was sent.
  for (const name of ["source", "link"]) {
    head[name] &&= head[name].replace(/\bmaze=(?=&|$)/, () => `maze=${asked.get("maze")}`);
  }
  const { rows, cols, start, exit, source } = head;
  const maze = { rows, cols, start, exit, source, cells: take(rows * cols) };
  const codes = take(head.length);
  const columns = Object.entries(head.columns).map(([name, length]) => {
    const column = new Int32Array(take(4 * length).buffer);
    for (let row = 1; row < length; row++) column[row] += column[row - 1];
    return [name, column];
  });
  return { ...head, maze, codes, columns: Object.fromEntries(columns) };
}
