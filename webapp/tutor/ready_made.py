"""Assignments to start from. Each question is what an instructor would fill in on its form."""

from typing import NamedTuple
from urllib.parse import parse_qsl

from webapp.words import translatable


class Draft(NamedTuple):
    kind: str
    prompt: str
    query: str

    @property
    def form(self) -> dict[str, str]:
        return dict(parse_qsl(self.query))


class ReadyMade(NamedTuple):
    title: str
    questions: list[Draft]


READY_MADE = {
    "first": ReadyMade(
        translatable("A first maze"),
        [
            Draft(
                "design",
                translatable("Draw a maze with a long route and some dead ends."),
                "size=7x7&solvable_low=1&shortest_low=14&dead_ends_low=4&personal=on&locked=4",
            )
        ],
    ),
    "detour": ReadyMade(
        translatable("Lead the stack astray"),
        [
            Draft(
                "design",
                translatable(
                    "Make depth-first search take a path far longer than the shortest, with few walls."
                ),
                "size=8x8&shortest_low=15&detour_low=2&dead_ends_low=2&walls_high=16&personal=on&locked=4",
            ),
            Draft(
                "open",
                translatable(
                    "Draw a maze on which the stack finds a shortest path in every direction order, and explain why it must."
                ),
                "size=7x7",
            ),
        ],
    ),
    "memory": ReadyMade(
        translatable("Stack against queue"),
        [
            Draft(
                "design",
                translatable(
                    "Make the queue grow large while the stack stays small. You will need to move S and E."
                ),
                "solver=bfs&size=9x9&solvable_low=1&queue_low=12&stack_high=8",
            ),
            Draft(
                "design",
                translatable("Now make the stack grow large while the queue stays small."),
                "size=9x9&solvable_low=1&stack_low=35&queue_high=3",
            ),
        ],
    ),
    "count": ReadyMade(
        translatable("Counting paths"),
        [
            Draft(
                "design",
                translatable("Draw a maze with exactly seven paths."),
                "solver=all-paths&size=6x6&paths_low=7&paths_high=7&paths_weight=3&shortest_low=6&personal=on&locked=3",
            )
        ],
    ),
    "sealed": ReadyMade(
        translatable("No way out"),
        [
            Draft(
                "design",
                translatable(
                    "Seal the exit off with few walls, yet make the stack grow deep before it gives up."
                ),
                "size=7x7&solvable_low=0&walls_high=4&stack_low=35&personal=on&locked=2",
            )
        ],
    ),
    "explain": ReadyMade(
        translatable("Why the queue finds a shortest path"),
        [
            Draft(
                "open",
                translatable(
                    "Draw a maze with two routes of different lengths. Use it to explain why breadth-first search reports the shorter."
                ),
                "solver=bfs&size=7x7",
            )
        ],
    ),
    "break": ReadyMade(
        translatable("Break the solvers"),
        [
            Draft(
                "break",
                translatable("This stack solver gives up too soon. Draw a maze that shows it."),
                "size=4x4&fault=stops-at-dead-end&small=on",
            ),
            Draft(
                "break",
                translatable(
                    "This program uses a stack where it should use a queue. Make its path longer than need be."
                ),
                "solver=bfs&size=4x4&fault=stack-for-queue&small=on",
            ),
        ],
    ),
    "greedy": ReadyMade(
        translatable("Make greedy lose"),
        [
            Draft(
                "design",
                translatable(
                    "Greedy search heads straight for the exit. Use walls and costs to make its path cost at least twice the cheapest."
                ),
                "solver=greedy&size=7x7&dearness_low=2&dearness_weight=3&cheapest_low=10&walls_high=10&personal=on&locked=3",
            ),
            Draft(
                "trace",
                translatable(
                    "Trace A* on this other maze, to see how it avoids that: it counts the cost so far too. The small numbers are the cells' costs."
                ),
                "solver=astar&ties=near&size=4x4&costs=1",
            ),
        ],
    ),
    "overestimate": ReadyMade(
        translatable("Make an overestimate miss the cheapest path"),
        [
            Draft(
                "design",
                translatable(
                    "This A* multiplies h by 3. Make its path cost at least half as much again as the cheapest."
                ),
                "solver=astar&weight=3&ties=near&size=7x7&dearness_low=1.5&dearness_weight=3&cheapest_low=8&personal=on&locked=3",
            ),
            Draft(
                "design",
                translatable(
                    "Now h is not multiplied, so the path is a cheapest one. With few walls, make A* expand most of the grid to find it."
                ),
                "solver=astar&ties=near&size=7x7&solvable_low=1&expanded_low=40&expanded_weight=3&walls_high=6",
            ),
        ],
    ),
    "trace": ReadyMade(
        translatable("Be the stack, be the queue"),
        [
            Draft("trace", translatable("Trace depth-first search on your maze."), "size=5x5"),
            Draft(
                "trace",
                translatable("Trace breadth-first search on your maze."),
                "solver=bfs&size=4x4",
            ),
        ],
    ),
    "program": ReadyMade(
        translatable("Your own solvers"),
        [
            Draft(
                "program",
                translatable(
                    "Run your breadth-first search on your maze, and paste what it prints."
                ),
                "solver=bfs&size=9x9",
            ),
            Draft(
                "program",
                translatable("Run your recursive search for all paths, and paste what it prints."),
                "solver=all-paths&size=6x6",
            ),
        ],
    ),
}
