"""Which part of an output is the program's answer, and how plainly."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import dropwhile
from typing import Literal

from webapp.tutor.checking import vocabulary
from webapp.tutor.checking.blocks import Block, Cells, Denial, Log, Moves, Number, Overflow, Picture
from webapp.tutor.checking.notations import Reader
from webapp.tutor.checking.outputs import Answer
from webapp.tutor.checking.routes import Route, find_routes

# What it takes to call an answer wrong once it is not right: nothing more, a known fault that prints
# exactly it, or the student's own word that it is the answer.
Blame = Literal["plain", "if-fault", "never"]


@dataclass
class Choice:
    answers: list[Answer]  # if any of them is right, the program is
    blame: Blame = "plain"
    series: list[Answer] = field(default_factory=list)  # if they may be meant as every path


@dataclass
class Output:
    """All that a program printed, read against the maze."""

    blocks: list[Block]
    reader: Reader
    is_chosen: bool = False  # whether the student has said that these lines are the answer
    routes: list[Route] = field(init=False)

    def __post_init__(self) -> None:
        self.routes = find_routes(self.blocks, self.reader)
        self.legal = [route for route in self.routes if route.fit.is_legal]
        self.results = [route for route in self.legal if route.weight]
        self.crash = next((block for block in self.blocks if isinstance(block, Overflow)), None)
        self.log = next((block for block in self.blocks if isinstance(block, Log)), None)
        self.numbers = [block for block in self.blocks if isinstance(block, Number)]

    @cached_property
    def logs(self) -> list[Answer]:
        return self.reader.logs(self.log) if self.log else []

    def choose(self, finds_all: bool | None, needs_path: bool = False) -> Choice | None:
        """`finds_all` is None if the solver is not known."""
        if self.crash:
            choice: Choice | None = Choice(
                [Answer(self.crash)], "never" if self.results else "plain"
            )
        elif finds_all and any(route.fit.is_whole and route.weight for route in self.routes):
            lists = self.listed()
            choice = self._retracted(lists, "never") or Choice(lists)
        elif self.legal:
            choice = self._with_legal(finds_all, needs_path)
        else:
            choice = self._without_legal(needs_path)
        return replace(choice, blame="plain") if choice and self.is_chosen else choice

    @cached_property
    def has_several_results(self) -> bool:
        """A list of cells and a picture of the same path are one."""
        each = ({frozenset(a.found[0]) for a in route.readings} for route in self.results)
        return len(self.results) > 1 and not set.intersection(*each)

    def listed(self) -> list[Answer]:
        """Every whole path, in one notation, less those that a summary repeats."""
        whole = [route for route in self.routes if route.fit.is_whole and not route.is_visits]
        whole = [route for route in whole if route.weight] or whole
        kind = Counter(type(route.block) for route in whole).most_common(1)[0][0]
        labels: dict[frozenset[int] | tuple[int, ...], str] = {}
        routes = []
        for route in (route for route in whole if isinstance(route.block, kind)):
            label = route.block.label
            if labels.setdefault(route.readings[0].found[0], label) == label or not label:
                routes.append(route)
        block = replace(routes[0].block, last=routes[-1].block.last)
        return [
            Answer(block, [_under(route, first.notes) for route in routes], notes=first.notes)
            for first in routes[0].readings
        ]

    def _with_legal(self, finds_all: bool | None, needs_path: bool) -> Choice:
        """A legal path is the answer, unless something after it has a better claim."""
        weight = max(route.weight for route in self.legal)
        results = list(dropwhile(lambda r: r.weight < weight, self.results)) or self.legal[-1:]
        lists = self.listed() if finds_all is not False and len(self.routes) > 1 else []
        since = results[-1].block.last if weight else self._progress_begins()
        rival, denial = self._claim(since), self._denial(results[-1].block.last)
        if rival and rival.is_stated and rival.weight > weight:
            return Choice(rival.readings, self._blame(rival, needs_path))
        is_contested = rival and rival.fit.is_whole and (rival.is_stated or results[-1].is_narrated)
        if rival and (is_contested or not weight):
            is_listed = lists and rival.fit.is_whole
            return Choice(lists, "if-fault") if is_listed else Choice(rival.readings, "never")
        # Python prints None for any procedure.
        if denial and not weight and denial.label != "NONE":
            return Choice([Answer(denial, [], denies=True)])
        if retracted := self._retracted(results[-1].readings, "plain"):
            return retracted
        return self._among(results, [answer for answer in lists if len(answer.found) > 1])

    def _among(self, results: list[Route], lists: list[Answer]) -> Choice:
        """Several paths are each another solver's, or all that there are, or better and better."""
        form = results[-1].form
        alike = [r for r in self.routes if r.fit.is_whole and r.weight and r.form == form]
        if lists and len(alike) > 2 and not all(route.fit.is_legal for route in alike):
            return Choice(lists, "if-fault")
        finals = results[-1:] if len(alike) > 2 and not lists else results[::-1]
        is_alone = len(results) >= len(self.results) or not self.has_several_results
        return Choice(
            lists + [answer for route in finals for answer in route.readings],
            "plain" if is_alone else "never",
            lists if len(alike) > 1 else [],
        )

    def _retracted(self, answers: list[Answer], blame: Blame) -> Choice | None:
        """If "no path" follows the path. Under a heading, it is about another maze or solver."""
        last = answers[0].block.last
        denial = self._denial(last)
        if not denial or not denial.is_sentence or denial.is_headed:
            return None
        denying = [replace(answer, denies=True) for answer in answers]
        return Choice(denying, blame if denial.follows == last else "never")

    def _progress_begins(self) -> int:
        """A list of visits or the maze itself may follow the answer. Other progress comes before it."""
        steps = [route.block.last for route in self.legal if route.is_repeated]
        return max(steps, default=0)

    def _without_legal(self, needs_path: bool) -> Choice | None:
        claim = self._claim(0)
        denial = self._denial(claim.block.last if claim and claim.fit.is_whole else 0)
        named = [b for b in self.blocks if isinstance(b, Cells) and vocabulary.PATH.search(b.label)]
        has_path = len(named) == 1 and len(named[0].cells) > 3  # which no length can make right
        number = None if needs_path or has_path else self._number()
        if denial and not (number and number.is_of_path and number.last > denial.last):
            got_to = claim.readings if claim and claim.block.last < denial.last else []
            stuck = [replace(answer, denies=True) for answer in got_to]
            return Choice([Answer(denial, [], denies=True), *stuck])
        if claim:
            return Choice(claim.readings, self._blame(claim, needs_path))
        is_listed = self.log or any(not isinstance(r.block, Picture) for r in self.routes)
        if number and (number.is_of_path or not is_listed):
            is_plain = number.is_exact or (finds_length(number) and not self.routes)
            return Choice([Answer(number, number=number.value)], "plain" if is_plain else "never")
        return self._progress(needs_path)

    def _blame(self, claim: Route, needs_path: bool) -> Blame:
        if claim.may_be_visits and not needs_path:
            return "never"
        if len(self.blocks) == 1 and isinstance(claim.block, Moves):
            return "plain"
        is_of_this_maze = claim.fit.is_whole or claim.fit.is_clear
        return "plain" if is_of_this_maze and (claim.is_named or claim.flows) else "if-fault"

    def _progress(self, needs_path: bool) -> Choice | None:
        visited = [r.block for r in self.routes if r.is_visits and isinstance(r.block, Cells)]
        answers = self.logs + (self.reader.visits(visited[-1]) if visited else [])
        last = self.routes[-1] if self.routes else None
        is_told = (
            last and last.fit.is_whole and not last.is_visits and isinstance(last.block, Cells)
        )
        if answers and not needs_path and not is_told:
            return Choice(answers, "if-fault")
        return Choice(last.readings, "never") if last else None

    def _claim(self, since: int) -> Route | None:
        """The last path after that line which is not legal, and yet is put forward as the answer."""
        for route in reversed(self.routes):
            if route.block.last < since or route.fit.is_legal:
                continue
            if route.fit.is_whole and (route.weight or self._is_put_forward(route)):
                return route
            is_alone = len(self.routes) == 1 and not self.log and not self.numbers
            could_be = route.weight == 2 or (route.weight and (is_alone or self.legal))
            if route is self.routes[-1] and could_be:
                return route
        return None

    def _is_put_forward(self, route: Route) -> bool:
        """What looks like progress is not, if no search goes so, or if its length is given."""
        if route.is_visits or isinstance(route.block, Picture):
            return route.fit.is_walk and not route.is_visits
        lengths = len(route.path) - 1, len(route.path)
        is_measured = any(n.is_exact and n.value in lengths for n in self.numbers)
        return is_measured or route.fit.is_walk or not route.explores or bool(self.legal)

    def _denial(self, since: int) -> Denial | None:
        """One that is said again and again is about a dead end, unless it has the last word."""
        denials = [block for block in self.blocks if isinstance(block, Denial)]
        if not denials or denials[-1].last < since:
            return None
        is_repeated = len(denials) > 1 and denials[-1].label == denials[-2].label
        return None if is_repeated and denials[-1] is not self.blocks[-1] else denials[-1]

    def _number(self) -> Number | None:
        return max(self.numbers[::-1], key=lambda n: (n.is_exact, n.is_of_path), default=None)

    def parts(self) -> list[Block]:
        """What a student might point to as the answer."""
        routes = [r.block for r in self.routes if r.fit.is_whole or r is self.routes[-1]]
        said = self._denial(0), self._number(), self.log, self.crash
        parts = {(block.first, block.last): block for block in [*routes[-6:], *filter(None, said)]}
        return sorted(parts.values(), key=lambda block: block.first)


def finds_length(number: Number) -> bool:
    return number.is_of_path or not number.label


def _under(route: Route, notes: tuple[str, ...]) -> list[int]:
    paths = (path for path, each in route.reader.each_path(route.block) if each == notes)
    return next(paths, route.path)
