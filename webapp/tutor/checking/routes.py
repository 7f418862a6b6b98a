"""The blocks that could be paths, and how much each looks like an answer rather than progress."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from webapp.tutor.checking import vocabulary, walks
from webapp.tutor.checking.blocks import Block, Cells, Log, Moves, Picture
from webapp.tutor.checking.notations import EXIT_FIRST, Reader
from webapp.tutor.checking.outputs import Answer
from webapp.tutor.checking.scanning import is_step

_LATE = 100  # blocks from the end; any earlier, a cell by itself is only progress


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


def find_routes(blocks: list[Block], reader: Reader) -> list[Route]:
    routes: list[Route] = []
    searches = [block for block in blocks if vocabulary.VISIT.search(block.label)]
    for at, block in enumerate(blocks):
        if isinstance(block, Cells) and len(block.cells) == 1 and at < len(blocks) - _LATE:
            continue
        readings, fit = reader.paths(block)
        is_long = isinstance(block, Moves) or (isinstance(block, Cells) and len(block.cells) > 3)
        is_like = (is_long and fit and fit.is_whole) or _is_path_like(block, len(blocks) == 1)
        if fit and (fit.is_legal or (is_like and not _is_between(block, searches))):
            routes.append(Route(block, readings, fit, reader))
    unfinished = Counter(route.form for route in routes if not route.fit.is_whole)
    for route in routes:
        route.is_repeated = unfinished[route.form] > (not route.fit.is_whole)
    return routes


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
