"""List every maze that the sheets allow. Take one if it stands alone, and otherwise ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.maze.grid import Cell, Grid, Maze, show
from webapp.maze.read import endpoints, symbols, walls
from webapp.maze.read.sheet import ROLES, Ends, Hints, Sheet, survivors
from webapp.words import InputError, _

_MOST_CHOICES = 12


@dataclass(frozen=True)
class Reading:
    maze: Maze
    read_as: str
    floor: str | None  # the open symbol, which `--wall` can swap in
    guessed: frozenset[str]  # "start" and "exit", if only the maze's shape suggests them


@dataclass(frozen=True)
class Draft(Grid):
    """One way to read a file: a maze, but for any endpoint that is still unknown."""

    ends: Ends
    reading: int
    kind: str
    wall: str | None  # as `--wall` takes it, and so is `floor`
    floor: str | None

    @property
    def start(self) -> Cell | None:
        return self.ends["start"].cell

    @property
    def exit(self) -> Cell | None:
        return self.ends["exit"].cell


class Choice(NamedTuple):
    value: str  # to answer with
    label: str
    maze: Draft


class Ambiguity(InputError):
    """The evidence does not settle something that the user can."""

    def __init__(self, question: str, option: str, offers: Sequence[Choice], draft: Draft) -> None:
        super().__init__(question, option, offers, draft)  # so that it can pass between processes
        self.question, self.offers = question, offers
        self.option = option  # the hint that answers it
        self.choices = [offer.value for offer in offers]
        self.grid = draft if option in ROLES else None  # the walls, once known, to point at

    def __str__(self) -> str:
        if not self.offers:
            return self.question
        labels = _(" or ").join(offer.label for offer in self.offers)
        return " ".join((self.question, _("It could be {choices}.", choices=labels)))


def choose(sheets: list[Sheet], hints: Hints) -> Reading:
    distinct: dict[tuple[str, ...], Sheet] = {}
    for sheet in sheets:
        distinct.setdefault(tuple(sheet.rows), sheet)
    numbered = [
        pair for pair in enumerate(distinct.values(), 1) if hints.reading in (None, pair[0])
    ]
    if not numbered:
        raise InputError(_("There is no reading {number}.", number=hints.reading))
    drafts = survivors(lambda pair: _drafts(*pair, hints), numbered[: 4 * _MOST_CHOICES])
    for option in "reading", "wall", *ROLES:
        answers = {getattr(draft, option) for draft in drafts}
        if len(answers) > 1 or (option in ROLES and None in answers):
            raise _ask(option, drafts)
    return _reading(drafts[0])


def _drafts(number: int, sheet: Sheet, hints: Hints) -> list[Draft]:
    def with_wall(wall: str | None) -> list[Draft]:
        key = symbols.explain(sheet, wall, hints)
        grid = symbols.build(sheet, wall, key.costs)
        name, floor = (sheet.name(s) if s and wall else None for s in (wall, key.floor))
        return [
            Draft(grid.rows, grid.cols, grid.cells, ends, number, sheet.kind, name, floor)
            for ends in endpoints.candidates(sheet, grid, key, hints)
        ]

    return survivors(with_wall, walls.candidates(sheet, hints))


def _ask(option: str, drafts: list[Draft]) -> Ambiguity:
    question = {
        "reading": _("This can be read in more than one way. Which is the maze?"),
        "wall": _("Which symbol is wall?"),
        "start": _("Where is the start?"),
        "exit": _("Where is the exit?"),
    }[option]
    offers: dict[str, Choice] = {}
    for draft in drafts:
        if getattr(draft, option) is not None:
            offer = _offer(option, draft)
            offers.setdefault(offer.value, offer)
        elif option in ROLES and draft.ends[option].source not in question:
            question = f"{draft.ends[option].source} {question}"
    return Ambiguity(question, option, list(offers.values())[:_MOST_CHOICES], drafts[0])


def _offer(option: str, draft: Draft) -> Choice:
    if option == "reading":
        label = f"{draft.reading}: {draft.kind}, {draft.rows}×{draft.cols}"
        return Choice(str(draft.reading), label, draft)
    if option == "wall":
        return Choice(str(draft.wall), _("“{symbol}”", symbol=draft.wall), draft)
    cell = getattr(draft, option)
    return Choice("{},{}".format(*cell), show(cell), draft)


def _reading(draft: Draft) -> Reading:
    assert draft.start
    assert draft.exit
    read_as = _(
        "Read as {kind}: {wall}; start {start} {start_source}; exit {exit} {exit_source}.",
        kind=draft.kind,
        wall=_("“{symbol}” is wall", symbol=draft.wall) if draft.wall else _("no walls"),
        start=show(draft.start),
        start_source=draft.ends["start"].source,
        exit=show(draft.exit),
        exit_source=draft.ends["exit"].source,
    )
    maze = Maze(draft.rows, draft.cols, draft.cells, draft.start, draft.exit)
    guessed = frozenset(role for role in ROLES if draft.ends[role].is_guess)
    return Reading(maze, read_as, draft.floor, guessed)
