"""Generators that join a lattice of rooms by opening the walls between them.

Seeded links depend on every draw made here: add a generator, but never change one.
"""

from webapp.maze.grid import OPEN, WALL
from webapp.maze.seeded import Seeded


class Lattice:
    """Rooms on the even rows and columns of a grid, with two spare rows and columns all round."""

    def __init__(self, room_rows: int, room_cols: int) -> None:
        self.rows, self.cols = 2 * room_rows - 1, 2 * room_cols - 1
        self.stride = self.cols + 4
        self.cells = bytearray(self.stride * (self.rows + 4))
        self.steps = 1, self.stride, -1, -self.stride  # to a wall; twice that, to the next room
        self.rooms: list[int] = []
        self.is_room = bytearray(len(self.cells))
        for first in range(self.at(0, 0), self.at(self.rows, 0), 2 * self.stride):
            self.rooms += range(first, first + self.cols, 2)
            self.is_room[first : first + self.cols : 2] = b"\1" * room_cols

    def at(self, row: int, col: int) -> int:
        return (row + 2) * self.stride + col + 2

    def lines(self) -> list[bytes]:
        return [
            bytes(self.cells[self.at(row, 0) : self.at(row, self.cols)]) for row in range(self.rows)
        ]


def backtracker(lattice: Lattice, seeded: Seeded) -> None:
    cells, unseen, draw = lattice.cells, lattice.is_room.copy(), seeded.random
    leaps = [2 * step for step in lattice.steps]
    stack = [lattice.rooms[0]]
    cells[stack[0]], unseen[stack[0]] = OPEN, False
    while stack:
        room = stack[-1]
        if choices := [room + leap for leap in leaps if unseen[room + leap]]:
            to = choices[int(draw() * len(choices))]
            cells[to] = cells[(room + to) // 2] = OPEN
            unseen[to] = False
            stack.append(to)
        else:
            stack.pop()


def prim(lattice: Lattice, seeded: Seeded) -> None:
    cells, unseen, draw = lattice.cells, lattice.is_room.copy(), seeded.random
    leaps = [2 * step for step in lattice.steps]
    frontier = [seeded.choice(lattice.rooms)]
    unseen[frontier[0]] = False
    while frontier:
        at = int(draw() * len(frontier))
        room, frontier[at] = frontier[at], frontier[-1]
        frontier.pop()
        joined = []
        for leap in leaps:
            if cells[room + leap]:
                joined.append(leap)
            elif unseen[room + leap]:
                unseen[room + leap] = False
                frontier.append(room + leap)
        cells[room] = OPEN
        if joined:
            cells[room + joined[int(draw() * len(joined))] // 2] = OPEN


def kruskal(lattice: Lattice, seeded: Seeded) -> None:
    cells, is_room, stride = lattice.cells, lattice.is_room, lattice.stride
    parent = list(range(len(cells)))
    walls = [
        room + step for room in lattice.rooms for step in (1, stride) if is_room[room + 2 * step]
    ]
    for room in lattice.rooms:
        cells[room] = OPEN
    for wall in seeded.shuffled(walls):
        step = 1 if is_room[wall - 1] else stride
        a, b = wall - step, wall + step
        while parent[a] != a:
            parent[a] = a = parent[parent[a]]
        while parent[b] != b:
            parent[b] = b = parent[parent[b]]
        if a != b:
            parent[max(a, b)] = min(a, b)
            cells[wall] = OPEN


def wilson(lattice: Lattice, seeded: Seeded) -> None:
    """Loop-erased random walks, so that every perfect maze is equally likely."""
    cells, is_room, draw = lattice.cells, lattice.is_room, seeded.random
    leaps = [2 * step for step in lattice.steps]
    left_by = [0] * len(cells)  # overwriting a room's way out is what erases a loop
    # Walks find a first room in the middle soonest.
    middle = lattice.at(lattice.rows // 4 * 2, lattice.cols // 4 * 2)
    cells[middle] = OPEN
    for first in lattice.rooms:
        room = first
        while not cells[room]:
            to = room + leaps[int(draw() * 4)]
            if is_room[to]:
                left_by[room] = room = to
        room = first
        while not cells[room]:
            cells[room] = cells[(room + left_by[room]) // 2] = OPEN
            room = left_by[room]


def division(lattice: Lattice, seeded: Seeded) -> None:
    """Split a chamber across its longer side with a wall that has one door, and go on."""
    cells, stride, draw = lattice.cells, lattice.stride, seeded.random
    for row in range(lattice.rows):
        cells[lattice.at(row, 0) : lattice.at(row, lattice.cols)] = bytes([OPEN]) * lattice.cols
    chambers = [(lattice.at(0, 0), lattice.rows // 2 + 1, stride, lattice.cols // 2 + 1, 1)]
    while chambers:
        corner, length, along, width, across = chambers.pop()
        if width > length or (width == length and draw() < 0.5):
            length, along, width, across = width, across, length, along
        if width > 1:
            cut = 1 + int(draw() * (length - 1))
            wall = corner + (2 * cut - 1) * along
            cells[wall : wall + (2 * width - 1) * across : across] = bytes(2 * width - 1)
            cells[wall + 2 * int(draw() * width) * across] = OPEN
            if cut > 1:
                chambers.append((corner, cut, along, width, across))
            if length - cut > 1:
                chambers.append((wall + along, length - cut, along, width, across))


def braid(lattice: Lattice, seeded: Seeded, loops: int) -> None:
    """A backtracker's maze in which that percentage of the dead ends are opened into loops."""
    backtracker(lattice, seeded)
    cells, is_room, stride = lattice.cells, lattice.is_room, lattice.stride
    dead_ends = [
        room
        for room in lattice.rooms
        if cells[room + 1] + cells[room - 1] + cells[room + stride] + cells[room - stride] == 1
    ]
    for room in seeded.shuffled(dead_ends)[: (len(dead_ends) * loops + 99) // 100]:
        walls = [
            room + s for s in lattice.steps if cells[room + s] == WALL and is_room[room + 2 * s]
        ]
        if walls:
            cells[seeded.choice(walls)] = OPEN
