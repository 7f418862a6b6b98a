"""Small mazes, each chosen for one thing that it shows. tests/tutor/ checks every answer."""

from dataclasses import dataclass
from functools import cached_property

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
    order: str = "RDLU"

    @cached_property
    def maze(self) -> Maze:
        return native.parse(self.rows.replace(" ", "\n"))

    @property
    def method(self) -> Method:
        return Method.parse({"solver": self.solver, "order": self.order})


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
        "LURD",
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
}
