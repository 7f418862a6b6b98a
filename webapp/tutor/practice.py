"""The student is the algorithm: each move is checked, and a wrong one is told by the rule it broke."""

from itertools import islice

from webapp.maze.grid import Cell, Maze
from webapp.search.conventions import DIRECTIONS, spell_order
from webapp.search.events import Event
from webapp.search.method import Method
from webapp.search.ranking import TIES
from webapp.search.state import Move, State
from webapp.search.steps import cell_of
from webapp.tutor.faults import cause_label, faults_of
from webapp.words import InputError, _

MOST_MOVES = 20_000


class Position:
    """A search after `done` pushes and pops."""

    def __init__(self, method: Method, maze: Maze, done: int) -> None:
        if not 1 <= done <= MOST_MOVES:
            raise InputError(
                _("This can be done for the first {count} steps only.", count=MOST_MOVES)
            )
        self.method, self.maze, self.container = method, maze, method.solver.container
        self.trace = method.beginning(maze, 3 * done + 10)
        self.state = State(method, self.trace)
        changes = list(islice(self.state.changes(), done + 1))
        self.history = [Move(change["op"], change["cell"]) for change in changes[:done]]
        self.done = len(self.history)
        self.due: Event | None = changes[done] if len(changes) > done else None

    @property
    def steps_shown(self) -> int:
        """All that may be seen without giving the next move away, as a cut-off would."""
        shown = self.steps_before
        while self.due and shown and self.trace.action(shown - 1).name == "cut-off":
            shown -= 1
        return shown

    @property
    def steps_before(self) -> int:
        """The move that is due."""
        return self.due["step"] - 1 if self.due else len(self.trace)

    def show(self, cell: Cell) -> str:
        return self.method.conventions.notation.show(cell, self.maze.rows)

    def hint(self) -> str:
        hand = self.state.in_hand
        if self.due and self.due["op"] == "pop":
            return _("Nothing can be added just now, so take out the entry that leaves next.")
        if not self.due or not hand or self._is_given():
            return self._given_move()
        order = spell_order(self.method.conventions.order)
        hint = _(
            "From {cell}, find the first open, unmarked neighbour not yet tried: {order}.",
            cell=self.show(hand),
            order=order,
        )
        return f"{hint} {_('It must be within the bound.')}" if self.trace.bounds else hint

    def advice_on_push(self, cell: Cell) -> str | None:
        rule = self.fault_in_push(cell)
        return rule and rule + self._misconception(Move("push", cell))

    def advice_on_pop(self, place: int, side: int = 0) -> str | None:
        rule, leaving = self.fault_in_pop(place, side), self.state.leaving
        if rule and side == self.state.side and 0 <= place < len(leaving):
            return rule + self._misconception(Move("pop", leaving[place]["cell"]))
        return rule

    def advice_on_vote(self, cell: Cell) -> str:
        """A vote is one move and not a run, so it is put down to the mistake that would make just that move."""
        held = [entry["cell"] for entry in self.state.leaving]
        if self.due and self.due["op"] == "push":
            rule, cause = self.fault_in_push(cell), self._cause_of_push(cell, held)
        elif cell in held:
            takes_newest = "stack-for-queue" in self.method.solver.faults and cell == held[-1]
            rule, cause = (
                self.fault_in_pop(held.index(cell), self.state.side),
                "stack-for-queue" if takes_newest else None,
            )
        elif any(entry["cell"] == cell for side in self.state.sides for entry in side):
            rule, cause = self.fault_in_pop(0, 1 - self.state.side), None
        else:
            rule, cause = _("{cell} is not in the container.", cell=self.show(cell)), None
        named = _("The likely mistake: {fault}.", fault=_(cause_label(cause))) if cause else ""
        return f"{rule} {named}".strip()

    def _cause_of_push(self, cell: Cell, held: list[Cell]) -> str | None:
        hand = self.state.in_hand
        if (
            not hand
            or self._way(hand, cell) is None
            or not self.maze.cost(cell)
            or self._is_given()
        ):
            return None
        if cell not in self.state.marked:
            return None if self._is_past_bound(cell) else "direction-order"
        if (
            cell in held
            and self.container.discipline == "queue"
            and self.method.rules.mark == "push"
        ):
            return "marks-on-dequeue"
        return "start-not-marked" if cell == self.maze.start else "no-visited-mark"

    def _misconception(self, move: Move) -> str:
        """A fault under which every move so far, and then this one, would be made."""
        run = [(op, self.maze.index(cell)) for op, cell in (*self.history, move)]
        # One stray click is no sign of misreading the whole grid.
        for fault in (f for f in faults_of(self.method, "log") if not f.misreads_maze):
            if (
                fault.planted(self.method)
                .beginning(self.maze, 2 * len(run) + 10)
                .changes()[: len(run)]
                == run
            ):
                return " " + _("Your moves match a known mistake: {fault}.", fault=_(fault.label))
        return ""

    def fault_in_push(self, cell: Cell) -> str | None:
        """None if it is the right move."""
        hand, due, words = self.state.in_hand, self.due, {"cell": self.show(cell)}
        if not due or Move("push", cell) == (due["op"], due["cell"]):
            return None
        if self._is_given():
            return self._given_move()
        if not self.maze.cost(cell):
            return _("{cell} is a wall.", **words)
        if cell in self.state.marked:
            return _("{cell} is already marked.", **words)
        if not hand:
            return _("Take an entry out first: only its neighbours can be added.")
        way = self._way(hand, cell)
        if way is None:
            return _(
                "{cell} is not a neighbour of {hand}, the cell in hand.",
                hand=self.show(hand),
                **words,
            )
        return self._fault_in_neighbour(hand, cell, way, due)

    def _fault_in_neighbour(self, hand: Cell, cell: Cell, way: int, due: Event) -> str:
        words = {"cell": self.show(cell)}
        if self._is_past_bound(cell):
            return _("{cell} is past the bound, so it is cut off.", **words)
        if due["op"] == "push" and way > (right := self._way(hand, due["cell"]) or 0):
            first, second = (
                _(DIRECTIONS[self.method.conventions.order[at]].name) for at in (right, way)
            )
            return _("In this order, {first} comes before {second}.", first=first, second=second)
        if self.container.turns:
            return _("A frame tries only the way that it faces. To turn it, pop it.")
        if self.trace.action(self.steps_shown - 1).name == "drop":
            return _(
                "That copy of {hand} was stale, so its neighbours are not tried.",
                hand=self.show(hand),
            )
        return _(
            "{cell} has already been tried from {hand}, or the search is done there.",
            hand=self.show(hand),
            **words,
        )

    def fault_in_pop(self, place: int, side: int = 0) -> str | None:
        """`place` counts from the entry that leaves next."""
        hand = self.state.in_hand
        if self._is_given():
            return self._given_move()
        if self.due and self.due["op"] == "push" and hand:
            return _("{hand} still has an open, unmarked neighbour to add.", hand=self.show(hand))
        if side != self.state.side:
            return _("It is the other side's turn: each takes a whole level.")
        if place == 0:
            return None
        if self.container.discipline == "queue" and place == len(self.state.held) - 1:
            return _("A queue gives up its oldest entry, and you took the newest.")
        if self.method.solver.is_ranked and self._is_tied(place):
            return _(TIES[self.method.conventions.ties].meaning)
        return _(self.container.rule)

    def _is_tied(self, place: int) -> bool:
        held = self.state.held
        return 0 < place < len(held) and bool(held[place]["f"] == held[0]["f"])

    def _is_given(self) -> bool:
        """Whether the push that is due is of no neighbour."""
        return bool(self.due) and self.trace.action(self.steps_before).name in ("turn", "start")

    def _given_move(self) -> str:
        if self.container.turns:
            return _("The frame just popped has another direction to try, so push its cell back.")
        if self.state.side:
            return _("The other side begins too: enqueue the exit.")
        return _("The bound has risen, so begin again: push the start.")

    def _is_past_bound(self, cell: Cell) -> bool:
        """Whether it has been cut off since the last move."""
        cut_off = self.trace.steps[self.steps_shown : self.steps_before]
        return self.maze.index(cell) in map(cell_of, cut_off)

    def _way(self, source: Cell, target: Cell) -> int | None:
        """Where the move comes in the order, if it is one."""
        offsets = [
            (DIRECTIONS[way].rows, DIRECTIONS[way].cols) for way in self.method.conventions.order
        ]
        offset = target[0] - source[0], target[1] - source[1]
        return offsets.index(offset) if offset in offsets else None
