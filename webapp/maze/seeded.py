"""Randomness that gives the same choices for a seed on every Python, for ever.

`random` promises a stable stream for `random()` alone, so everything else is built on that.
"""

import hashlib
import random
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Seeded:
    def __init__(self, seed: str) -> None:
        digest = hashlib.sha256(
            unicodedata.normalize("NFC", seed).encode(errors="replace")
        ).digest()
        self.random = random.Random(int.from_bytes(digest)).random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        draw = self.random
        return sorted(items, key=lambda _item: draw())
