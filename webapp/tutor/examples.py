"""Small mazes, each chosen for one thing that it shows. tests/tutor/ checks every answer."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import parse_qsl

from webapp.maze import native
from webapp.maze.grid import Maze
from webapp.search.method import Method
from webapp.words import translatable


@dataclass(frozen=True)
class Example:
    title: str
    question: str
    answer: str
    solver: str
    rows: str  # native text, with spaces between the rows
    options: str = ""  # of its link: the solver's, and the lab's views

    @cached_property
    def maze(self) -> Maze:
        return native.parse(self.rows.replace(" ", "\n"))

    @property
    def settings(self) -> dict[str, str]:
        return dict(parse_qsl(self.options))

    @property
    def method(self) -> Method:
        return Method.parse({"solver": self.solver, **self.settings})


# The first three are the mazes of the article 迷宮問題的三種解法 (Three solutions to the maze problem).
EXAMPLES = {
    "classic": Example(
        translatable("The textbook maze"),
        translatable("Which cell is popped first, and is the stack's path the shortest?"),
        translatable(
            "(1,4) is popped first. The stack's path has 16 steps and the shortest has 14."
        ),
        "dfs",
        "########## #S.#...#.# #..#...#.# #....##..# #.###....# "
        "#...#....# #.#...#..# #.###.##.# ##......E# ##########",
    ),
    "corridor": Example(
        translatable("A queue's first maze"),
        translatable("Two routes are equally short. Which one does the queue report, and why?"),
        translatable(
            "The one through (3,3): right is tried before down, so it reaches (4,3) first."
        ),
        "bfs",
        "###### #S#### #.#.## #...## ##..E# ######",
    ),
    "four-paths": Example(
        translatable("Every path, by recursion"),
        translatable("How many different paths are there?"),
        translatable("Four, of 6, 8, 6 and 6 steps."),
        "all-paths",
        "###### #S..## #.#..# #...## ##..E# ######",
    ),
    "long-way": Example(
        translatable("The long way round"),
        translatable("The exit is two steps away. How long is the stack's path?"),
        translatable("22 steps: it goes right first, and never has a reason to turn back."),
        "dfs",
        "S...... .#####. E#...#. .#.#.#. ...#...",
    ),
    "wide": Example(
        translatable("The queue outgrows the stack"),
        translatable("Which container gets larger here, the queue or the stack?"),
        translatable("The queue reaches 12 entries, and the stack only 5."),
        "bfs",
        "......... ......... ......... ......... ....S...E ......... ......... ......... .........",
    ),
    "deep": Example(
        translatable("The stack outgrows the queue"),
        translatable("How large does the stack get in a single corridor? And the queue?"),
        translatable("The stack holds all 23 cells. The queue never holds more than 1."),
        "dfs",
        "S...... ######. ....... .###### ......E",
    ),
    "unmarking": Example(
        translatable("Why unmark?"),
        translatable("How many paths would be found if a returning call left its cell marked?"),
        translatable(
            "Only 1 of the 4: the exit stays marked too, so nothing can reach it again. With the exit alone unmarked there would be 2, since every path needs the middle cells."
        ),
        "all-paths",
        "S..#... .#...#. ...#..E",
    ),
    "order": Example(
        translatable("Order changes the answer"),
        translatable("Swap right and down in the order. What happens to the path?"),
        translatable("Right first gives 14 steps, and down first gives 4."),
        "dfs",
        "S..... .####. .####. .####. E.....",
    ),
    "no-route": Example(
        translatable("No way out"),
        translatable("How does the search know that there is no route?"),
        translatable(
            "The stack empties, after each of the 14 reachable cells is pushed and popped once."
        ),
        "dfs",
        "S...#.. .##.#.. .#..#.. ...#..E .#.#...",
    ),
    "explosion": Example(
        translatable("Paths explode"),
        translatable(
            "A 3 × 3 room has 12 paths and a 4 × 4 room has 184. Guess the number for 8 × 8."
        ),
        translatable("789,360,053,252. They can be counted, but not listed."),
        "all-paths",
        "S....... ........ ........ ........ ........ ........ ........ .......E",
        "order=LURD",
    ),
    "frames": Example(
        translatable("A frame remembers"),
        translatable("Why do the ordinals on the final stack skip some numbers?"),
        translatable("3 and 4 went to the dead end. An ordinal counts discoveries, not depth."),
        "footprint",
        "S... #.## #..E",
    ),
    "ripples": Example(
        translatable("Ripples"),
        translatable(
            "How far apart can two cells in the queue be in their distance from the start?"
        ),
        translatable("At most 1. That is why the first path found is a shortest one."),
        "bfs",
        "......... .##.###.. .#....#.. ...S..#.E .#....#.. .####.#.. .........",
    ),
    "pre": Example(
        translatable("The way back along pre"),
        translatable(
            "The queue keeps what it has dequeued. Which indices does the walk back visit?"
        ),
        translatable("8, 6, 4, 3, 2, 1 and 0: each entry's pre is the next."),
        "bfs",
        "###### #S#### #.#.## #...## ##..E# ######",
        "storage=array",
    ),
    "ring": Example(
        translatable("A circular queue overflows"),
        translatable("This queue has 5 slots. Is that enough?"),
        translatable(
            "No. It holds 5 entries at its peak, and one slot stays empty, so it needs 6."
        ),
        "bfs",
        "S.... ..... ..... ..... ....E",
        "storage=ring&capacity=5",
    ),
    "swamp": Example(
        translatable("Round the swamp"),
        translatable("The exit is 8 steps away, straight ahead. Does Dijkstra go that way?"),
        translatable("No. Straight on costs 36, and the way round only 14."),
        "dijkstra",
        "......... ...353... ..35953.. S.39993.E ..35953.. ...353... ...232...",
        "show=g-shaded",
    ),
    "ties": Example(
        translatable("A* and its ties"),
        translatable(
            "Every move right or down keeps f at 16. How many cells does A* expand, under each rule for ties?"
        ),
        translatable(
            "80 if the oldest leaves first, just as Dijkstra does, and 16 if the least h does."
        ),
        "astar",
        "S........ ......... ......... ......... ......... ......... ......... ......... ........E",
        "show=f",
    ),
    "greedy": Example(
        translatable("Greedy takes the bait"),
        translatable(
            "Greedy search always takes the cell that looks nearest. Is its path the shortest?"
        ),
        translatable("No. It walks into the pocket and out again: 28 steps, where 16 would do."),
        "greedy",
        "..........E ..#######.. ........#.. ........#.. ........#.. ........#.. S.#######.. ...........",
        "show=h",
    ),
    "overestimate": Example(
        translatable("Too much weight"),
        translatable("h is multiplied by 3. What does that save, and what does it cost?"),
        translatable("It expands 10 cells and not 24, but its path costs 18 and not 14."),
        "astar",
        "........... ........... ...33333... S..22333..E ...33333... ........... ...........",
        "weight=3&ties=near&show=f",
    ),
    "both-ends": Example(
        translatable("Meeting in the middle"),
        translatable("How many cells are explored from both ends, and how many from one?"),
        translatable(
            "24 from both, and 41 from the start alone: two small ripples cover less than a large one."
        ),
        "bidirectional",
        "............. ............. ............. ............. ...S.....E... ............. ............. ............. .............",
        "distances=1",
    ),
    "deepening": Example(
        translatable("Again, a little deeper"),
        translatable("How often is the start pushed? Is the path a shortest one?"),
        translatable(
            "6 times, with bounds from 0 to 5. Yes, with 5 steps: a shorter one would have been found in an earlier round."
        ),
        "iddfs",
        "S... .##. ...E",
    ),
}
