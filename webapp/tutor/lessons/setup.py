"""What a scene has in the lab. Its settings are named as a link's parameters are."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from webapp.maze.grid import Maze
from webapp.search.conventions import OPTIONS, PRESETS, choose
from webapp.search.listing import LANGUAGES
from webapp.search.method import Method
from webapp.search.storage import Storage
from webapp.tutor.faults import parse_method
from webapp.words import InputError, _

LARGEST_SIDE = 101
END = 10**9  # in place of a step

SECOND = "b."  # before the options of the run that the first is compared with
METHOD = ("solver", *OPTIONS, "fault")
SWITCHES = "listing", "lines", "tree", "distances", "result", "workbench"
FIELDS = [name + shade for shade in ("", "-shaded") for name in "ghf"]
VIEWS = (*SWITCHES, "show", "storage", "capacity", "code")
SETTINGS = (*METHOD, *(SECOND + name for name in METHOD), "swap", *VIEWS, "step", "play")

_YES, _NO = ("yes", "1", "on", "true"), ("no", "0", "off", "false")
_RANGE = re.compile(
    r"""(\d{1,7}|end)                        # 4
    (?: \s* (?:[-–—]|to) \s* (\d{1,7}|end))? # 4-9 or 4 to end""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Setup:
    maze: Maze
    settings: tuple[tuple[str, str], ...]  # those that are not as usual
    line: int = field(default=0, compare=False)  # in its file

    @classmethod
    def parse(cls, maze: Maze, given: Mapping[str, str], line: int = 0) -> "Setup":
        if max(maze.rows, maze.cols) > LARGEST_SIDE:
            raise InputError(_("A lesson's maze is at most {n} × {n}.", n=LARGEST_SIDE))
        settings = _method(given) | _second(given) | _views(given) | _range(given)
        return cls(maze, tuple(settings.items()), line)

    def get(self, name: str) -> str:
        return dict(self.settings).get(name, "")

    @cached_property
    def options(self) -> list[dict[str, str]]:
        """For each run."""
        both = (_without(dict(self.settings), prefix) for prefix in ("", SECOND))
        return [options for options in both if options]

    @property
    def methods(self) -> list[Method]:
        return [parse_method(options) for options in self.options]

    @property
    def views(self) -> dict[str, str]:
        chosen = {name: value for name, value in self.settings if name in VIEWS}
        return {name: "1" if name in SWITCHES else value for name, value in chosen.items()}

    @property
    def steps(self) -> tuple[int, int]:
        """The first and the last."""
        return _ends(self.get("step") or self.get("play"))


def check_setting(name: str, value: str) -> None:
    """By itself, so that a file's error can be put on its own line."""
    if name not in SETTINGS:
        names = ", ".join(name for name in SETTINGS if not name.startswith(SECOND))
        raise InputError(
            _("There is no setting “{name}”. Use one of: {all}.", name=name[:40], all=names)
        )
    given = {name.removeprefix(SECOND): value}
    parse_method(given)
    _is_on(given, "swap")
    _views(given)
    _range(given)


def _without(settings: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {name: settings[prefix + name] for name in METHOD if settings.get(prefix + name)}


def _method(given: Mapping[str, str]) -> dict[str, str]:
    method = parse_method(given)
    if given.get("fault") and not method.solver.fault:
        raise InputError(
            _(
                "{solver} cannot have the fault “{name}” with these options.",
                solver=_(method.solver.label),
                name=given["fault"],
            )
        )
    options = method.options()
    if options["order"] == PRESETS[method.conventions.preset].order:
        del options["order"]
    return options


def _second(given: Mapping[str, str]) -> dict[str, str]:
    options, swap = _without(given, SECOND), {"swap": "yes"} if _is_on(given, "swap") else {}
    if "solver" not in options:
        if options or swap:
            raise InputError(_("A comparison needs its second solver, as b.solver."))
        return {}
    return {SECOND + name: value for name, value in _method(options).items()} | swap


def _is_on(given: Mapping[str, str], name: str) -> bool:
    return choose(given, name, _YES + _NO) in _YES


def _views(given: Mapping[str, str]) -> dict[str, str]:
    chosen = {name: "yes" for name in SWITCHES if _is_on(given, name)}
    chosen |= Storage.parse(given).options()
    named = {"show": choose(given, "show", FIELDS), "code": choose(given, "code", LANGUAGES)}
    return chosen | {name: value for name, value in named.items() if value}


def _range(given: Mapping[str, str]) -> dict[str, str]:
    if given.get("step") and given.get("play"):
        raise InputError(_("Give either step or play, not both."))
    name = "step" if given.get("step") else "play"
    first, last = ("end" if n == END else str(n) for n in _ends(given.get(name) or "0-end"))
    return {"step": first} if first == last else {name: f"{first}-{last}"}


def _ends(text: str) -> tuple[int, int]:
    found = _RANGE.fullmatch(text.strip().lower())
    ends = [END if end == "end" else int(end) for end in found.groups() if end] if found else []
    if not ends or ends[0] > ends[-1]:
        raise InputError(
            _("“{text}” is not a step or a range, like 4, 4-9 or 4-end.", text=text[:40])
        )
    return ends[0], ends[-1]
