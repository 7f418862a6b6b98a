"""A class's answers to one question, as rows that account for every one."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.tutor.lessons.key import Key

MOST_ROWS = 5

# By what answers are counted under: how many there are, and one of them. It is stored as JSON.
Count = dict[str, tuple[int, str]]


class Row(NamedTuple):
    answer: str
    counts: list[int]  # in each round


class Tally:
    def __init__(self, key: Key, rounds: Sequence[Count]) -> None:
        self.key, self.totals = key, [sum(n for n, _answer in each.values()) for each in rounds]
        # Every choice has its row, and so has a right answer that nobody gave.
        listed = list(map(key.answer_in, key.options)) if key.kind == "choice" else key.right
        answers = {answer: answer for answer in listed}
        answers |= {group: answer for each in rounds for group, (_n, answer) in each.items()}
        rows = [
            Row(answer, [each[group][0] if group in each else 0 for each in rounds])
            for group, answer in answers.items()
        ]
        self.all = rows if key.kind == "choice" else sorted(rows, key=self._rank)
        shown = len(rows) if key.kind == "choice" or len(rows) <= MOST_ROWS + 1 else MOST_ROWS
        self.rows, self.rest = self.all[:shown], self.all[shown:]

    def _rank(self, row: Row) -> tuple[bool, list[int], int, str]:
        """The right answer, then the commonest in the last round, and then as numbers are sorted."""
        commonest = [-count for count in reversed(row.counts)]
        return not self.key.is_right(row.answer), commonest, len(row.answer), row.answer

    @property
    def rest_counts(self) -> list[int]:
        return [sum(counts) for counts in zip(*(row.counts for row in self.rest), strict=True)]
