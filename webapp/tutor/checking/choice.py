"""Which part of an output is the program's answer, and how plainly."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import dropwhile, pairwise
from typing import Literal

from webapp.tutor.checking import vocabulary, walks
from webapp.tutor.checking.blocks import Block, Cells, Denial, Log, Moves, Number, Overflow, Picture
from webapp.tutor.checking.notations import EXIT_FIRST, Reader
from webapp.tutor.checking.outputs import Answer
from webapp.tutor.checking.scanning import is_step

# What it takes to call an answer wrong once it is not right: nothing more, a known fault that prints
# exactly it, or the student's own word that it is the answer.
Blame = Literal["plain", "if-fault", "never"]

_LATE = 100  # blocks from the end; any earlier, a cell by itself is only progress


@dataclass
class Choice:
    answers: list[Answer]  # if any of them is right, the program is
    blame: Blame = "plain"
    series: list[Answer] = field(default_factory=list)  # if they may be meant as every path


@dataclass
class Route:
    """A block, taken as a path."""

    block: Block
    readings: list[Answer]
    fit: walks.Fit
    reader: Reader
    is_repeated: bool = False  # unfinished ones have the same form, as when a stack is shown

    @property
    def form(self) -> tuple[str, str, bool]:
        return self.block.kind, self.block.label, self.block.first == self.block.last

    @property
    def path(self) -> list[int]:
        return (self.readings[0].paths or [])[0]

    @property
    def is_visits(self) -> bool:
        return bool(vocabulary.VISIT.search(self.block.label)) and not self.fit.is_legal

    @property
    def is_narrated(self) -> bool:
        return isinstance(self.block, Cells) and self.block.narrated > 2 and not self.is_named

    @cached_property
    def explores(self) -> bool:
        """Whether it could be an order of visits, under a heading that is not understood."""
        if EXIT_FIRST in self.readings[0].notes:
            return False
        return walks.explores(self.path, self.reader.maze, self.reader.is_diagonal)

    @property
    def flows(self) -> bool:
        """Whether it nearly always steps on, as a path with a flaw does, and a list of tries does not."""
        steps = set(walks.offsets(self.reader.maze, self.reader.is_diagonal))
        jumps = sum(b - a not in steps for a, b in pairwise(self.path))
        return jumps <= 1 + len(self.path) // 8

    @property
    def may_be_visits(self) -> bool:
        """Printing each cell as it is reached gives a column of cells, dead ends too."""
        block = self.block
        is_column = isinstance(block, Cells) and len(block.cells) <= block.last - block.first + 1
        is_search = self.fit.is_clear and not self.fit.is_walk and self.explores
        return is_column and is_search and not self.is_named

    @property
    def is_named(self) -> bool:
        return bool(vocabulary.PATH.search(self.block.label)) and not self.is_repeated

    @property
    def is_stated(self) -> bool:
        """Whether it is surely meant as a path: it is called one, or no search would go so."""
        return self.is_named or (self.fit.is_whole and not (self.explores and self.fit.is_clear))

    @property
    def weight(self) -> int:
        """0 for what may be only progress, 2 for what is called a path, and 1 for the rest."""
        block = self.block
        is_echo = isinstance(block, Picture) and block.is_echo
        if is_echo or isinstance(block, Log) or self.is_visits or self.is_repeated:
            return 0
        if self.is_named:
            return 2
        if isinstance(block, Picture):
            return int(self.fit.is_walk and (self.fit.is_whole or len(self.path) > 2))
        if self.is_narrated:
            is_aside = vocabulary.VISIT.search(block.label) or vocabulary.VERB.search(block.label)
            return int(not is_aside and (self.fit.is_walk or not self.explores))
        names_ends = len(self.path) == 2 and walks.diagonal_moves(self.path, self.reader.maze)
        return int(not names_ends or self.reader.is_diagonal)


@dataclass
class Output:
    """All that a program printed, read against the maze."""

    blocks: list[Block]
    reader: Reader
    is_chosen: bool = False  # whether the student has said that these lines are the answer
    routes: list[Route] = field(init=False)

    def __post_init__(self) -> None:
        self.routes = []
        searches = [block for block in self.blocks if vocabulary.VISIT.search(block.label)]
        for at, block in enumerate(self.blocks):
            if isinstance(block, Cells) and len(block.cells) == 1 and at < len(self.blocks) - _LATE:
                continue
            readings, fit = self.reader.paths(block)
            is_long = fit and fit.is_whole and isinstance(block, Cells) and len(block.cells) > 3
            is_like = is_long or _is_path_like(block, len(self.blocks) == 1)
            if fit and (fit.is_legal or (is_like and not _is_between(block, searches))):
                self.routes.append(Route(block, readings, fit, self.reader))
        unfinished = Counter(route.form for route in self.routes if not route.fit.is_whole)
        for route in self.routes:
            route.is_repeated = unfinished[route.form] > (not route.fit.is_whole)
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

    @property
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


def _is_path_like(block: Block, is_alone: bool) -> bool:
    """Not so are the two ends of the maze, a stray word, or a matrix that fell into pairs."""
    if isinstance(block, Moves):
        return len(block.ways) > 2
    if not isinstance(block, Cells):
        return isinstance(block, Picture)
    cells, distinct = block.cells[:1000], len(set(block.cells[:1000]))
    if vocabulary.PATH.fullmatch(block.label) or (
        is_alone and not block.label and distinct == 2 == len(cells)
    ):
        return distinct > 1
    has_steps = len(cells) > 3 or any(is_step(*pair) for pair in pairwise(cells))
    return has_steps and 2 * distinct > len(cells)


def _is_between(block: Block, searches: list[Block]) -> bool:
    """Whether its lines alternate with visits, as "Wall at (1,2)" does."""
    return not vocabulary.VISIT.search(block.label) and any(
        block.first < search.last and search.first < block.last for search in searches[:10]
    )


def _under(route: Route, notes: tuple[str, ...]) -> list[int]:
    paths = (path for path, each in route.reader.each_path(route.block) if each == notes)
    return next(paths, route.path)
