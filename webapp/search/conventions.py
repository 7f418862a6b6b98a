"""The choices on which textbooks differ."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from webapp.search.notation import NOTATIONS, Notation
from webapp.search.ranking import HEURISTICS, TIES, UNIT, Ranking, show_key
from webapp.words import InputError, _, translatable


class Direction(NamedTuple):
    compass: str
    letter: str
    name: str
    arrow: str
    rows: int
    cols: int


# A direction is its position in this table. static/js/maze.js has the same order.
DIRECTIONS = (
    Direction("N", "U", translatable("up"), "↑", -1, 0),
    Direction("NE", "", translatable("up-right"), "↗", -1, 1),
    Direction("E", "R", translatable("right"), "→", 0, 1),
    Direction("SE", "", translatable("down-right"), "↘", 1, 1),
    Direction("S", "D", translatable("down"), "↓", 1, 0),
    Direction("SW", "", translatable("down-left"), "↙", 1, -1),
    Direction("W", "L", translatable("left"), "←", 0, -1),
    Direction("NW", "", translatable("up-left"), "↖", -1, -1),
)
_STRAIGHT = [0, 2, 4, 6]
_BY_NAME = {
    name: at for at, way in enumerate(DIRECTIONS) for name in (way.compass, way.letter) if name
}

Order = tuple[int, ...]


def parse_order(text: str) -> Order:
    words = re.findall(r"[^\s,]+", text.upper())
    order = tuple(_BY_NAME.get(name, -1) for name in (words[0] if len(words) == 1 else words))
    if sorted(order) not in (_STRAIGHT, list(range(8))):
        raise InputError(
            _(
                "“{text}” is not a direction order. Give each of R, D, L and U once, like RDLU,"
                " or all eight compass points, like N,NE,E,SE,S,SW,W,NW.",
                text=text[:40],
            )
        )
    return order


def show_order(order: Order) -> str:
    if len(order) == len(_STRAIGHT):
        return "".join(DIRECTIONS[way].letter for way in order)
    return ",".join(DIRECTIONS[way].compass for way in order)


def spell_order(order: Order) -> str:
    if len(order) > len(_STRAIGHT):
        return " ".join(DIRECTIONS[way].arrow for way in order)
    return _(", ").join(_(DIRECTIONS[way].name) for way in order)


USUAL_ORDER = parse_order("RDLU")


class Preset(NamedTuple):
    label: str
    order: str
    notation: str = "from0"
    mark: str | None = None
    stop: str | None = None


PRESETS = {
    "yan": Preset(translatable("Yan Weimin"), "RDLU"),
    "li": Preset(translatable("Li Chunbao"), "URDL", "cells"),
    "horowitz": Preset("Horowitz & Sahni", "N,NE,E,SE,S,SW,W,NW", "from1"),
    "cs50": Preset("Harvard CS50", "UDLR", mark="push", stop="pop"),
    "berkeley": Preset("Berkeley CS188", "UDRL", "xy", mark="pop", stop="pop"),
}
MOMENTS = "push", "pop"
MOST_WEIGHT = 10
# What a textbook sets, and then what it leaves alone. These are the names in commands and links.
OPTIONS = "preset", "order", "mark", "stop", "notation", "heuristic", "weight", "ties"


def choose(options: Mapping[str, str | None], name: str, choices: Collection[str]) -> str | None:
    value = (options.get(name) or "").lower()
    if value and value not in choices:
        raise InputError(
            _(
                "There is no {name} “{value}”. Use one of: {all}.",
                name=name,
                value=value[:40],
                all=", ".join(choices),
            )
        )
    return value or None


def _weight(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (weight := float(unicodedata.normalize("NFKC", text))) <= MOST_WEIGHT:
            return abs(round(weight, 6))
    raise InputError(
        _(
            "“{text}” is not a weight. Give a number from 0 to {most}, like 1.5.",
            text=text[:40],
            most=MOST_WEIGHT,
        )
    )


@dataclass(frozen=True)
class Conventions:
    order: Order = USUAL_ORDER
    mark: str | None = None  # None leaves it to the solver
    stop: str | None = None
    notation: Notation = NOTATIONS["from0"]
    preset: str = "yan"
    heuristic: str | None = None  # None leaves it to the directions
    weight: float = 1
    ties: str = "first"

    @classmethod
    def parse(cls, options: Mapping[str, str | None]) -> "Conventions":
        """From the command line's options or a query's parameters, which have the same names."""
        name = choose(options, "preset", PRESETS) or "yan"
        preset = PRESETS[name]
        return cls(
            parse_order(options.get("order") or preset.order),
            choose(options, "mark", MOMENTS) or preset.mark,
            choose(options, "stop", MOMENTS) or preset.stop,
            NOTATIONS[choose(options, "notation", NOTATIONS) or preset.notation],
            name,
            choose(options, "heuristic", HEURISTICS),
            _weight(options.get("weight") or "1"),
            choose(options, "ties", TIES) or "first",
        )

    @property
    def has_diagonals(self) -> bool:
        return len(self.order) > len(_STRAIGHT)

    def ranking(self, weight: float | None = None) -> Ranking:
        """By g + weight x h."""
        heuristic = self.heuristic or ("chebyshev" if self.has_diagonals else "manhattan")
        return Ranking(heuristic, self.weight if weight is None else weight, self.ties)

    @property
    def greatest_fall(self) -> float:
        """Of weight x h, in one move. Up to 1, it never exceeds what is left, on any maze."""
        distance = HEURISTICS[self.ranking().heuristic].distance
        return self.weight * distance(1, int(self.has_diagonals))

    @property
    def weight_text(self) -> str:
        return show_key(round(self.weight * UNIT))

    def offsets(self, stride: int) -> list[int]:
        """What each direction, in order, adds to a cell's index."""
        return [DIRECTIONS[way].rows * stride + DIRECTIONS[way].cols for way in self.order]

    def options(self) -> dict[str, str]:
        """The order, and whatever else `parse` needs to give these conventions again."""
        preset = PRESETS[self.preset]
        chosen = {
            "preset": (self.preset, "yan"),
            "order": (show_order(self.order), None),
            "mark": (self.mark, preset.mark),
            "stop": (self.stop, preset.stop),
            "notation": (self.notation.name, preset.notation),
            "heuristic": (self.heuristic, None),
            "weight": (self.weight_text, "1"),
            "ties": (self.ties, "first"),
        }
        return {name: value for name, (value, usual) in chosen.items() if value and value != usual}
