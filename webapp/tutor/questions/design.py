"""Design a maze that meets goals."""

from dataclasses import replace
from typing import NamedTuple

from webapp import fields
from webapp.fields import Form
from webapp.maze import write
from webapp.maze.grid import OPEN, Maze, parse_size, show
from webapp.maze.read import read_text
from webapp.maze.seeded import Seeded
from webapp.search.method import Method
from webapp.tutor import witness
from webapp.tutor.measures import MEASURES, Goal, Survey, costs_can_help, measure_all
from webapp.tutor.questions.kind import (
    Json,
    QuestionKind,
    Result,
    Sides,
    blank_task,
    check_side,
    drawn,
    maze_in,
    method_in,
    ticked,
)
from webapp.words import InputError, _, translatable

_DRAWS, _MOST_DRAWS = 3, 30
_OWN_SEARCH_WORK = 40_000  # a brief try for a maze unlike the instructor's


class Design(QuestionKind):
    name, label = "design", translatable("Design a maze")
    draws = live = True

    def configure(self, form: Form) -> Json:
        goals, method = _goals(form), Method.parse(form)
        rows, cols = check_side(*parse_size(form.get("size", "")))
        example = fields.text(form, "example", _("A maze that meets the goals"), 5000, False)
        known = (
            _checked(example, _sides(rows, cols, goals), goals, method)
            if example
            else witness.search(rows, cols, goals, method)
        )
        if form.get("personal") and not known:
            raise InputError(
                _(
                    "No maze of that size was found that meets these goals, so personal variants cannot be dealt. Paste one that does, or ease the goals."
                )
            )
        return {
            "method": method.options(),
            "size": [rows, cols],
            "goals": [list(goal) for goal in goals],
            "personal": bool(form.get("personal")),
            "locked": fields.whole(form, "locked", _("Locked cells"), 0, 30, 0),
            "example": example,
            "witness": write.native(known) if known else None,
        }

    def form_of(self, settings: Json) -> dict[str, str]:
        goals = {
            f"{goal.measure}_{part}": f"{value:g}"
            for goal in goals_in(settings)
            for part, value in (("low", goal.low), ("high", goal.high), ("weight", goal.weight))
            if value is not None and (goal.measure, part) != ("solvable", "high")
        }
        own = {"locked": str(settings["locked"]), "example": settings["example"]}
        return super().form_of(settings) | goals | own | ticked(personal=settings["personal"])

    def warning(self, settings: Json) -> str | None:
        if not settings["witness"]:
            return _("No known maze meets all of its goals.")
        is_given_away = _share_given(settings, self.generate(settings, "preview")) == 1
        return _("The grid meets every goal with nothing drawn.") if is_given_away else None

    def generate(self, settings: Json, seed: str) -> Json:
        """A personal task is cut from a maze that meets the goals, so it can always be done."""
        if not settings["personal"]:
            return blank_task(settings)
        seeded, own = Seeded(seed), maze_in(settings, "witness")
        goals, method = goals_in(settings), method_in(settings)
        own = witness.search(own.rows, own.cols, goals, method, seed, _OWN_SEARCH_WORK) or own
        # Some starts and exits meet goals with nothing drawn, so choose the one that gives least away.
        best, least = {}, 2.0
        for draw in range(1, _MOST_DRAWS + 1):
            own = witness.wander(own, goals, method, seeded)
            task = _cut(own, settings, seeded)
            if (share := _share_given(settings, task)) < least:
                best, least = task, share
            if draw >= _DRAWS and least < 1:
                break
        return best

    def fits(self, settings: Json, task: Json) -> bool:
        if not super().fits(settings, task) or settings["personal"] != ("locked" in task):
            return False
        return self.can_regrade(settings, task)

    def can_regrade(self, settings: Json, task: Json) -> bool:
        goals, method = goals_in(settings), method_in(settings)
        return "locked" not in task or not witness.distance(maze_in(task, "witness"), goals, method)

    def sides(self, settings: Json, task: Json) -> Sides:
        given = maze_in(task)
        return _sides(given.rows, given.cols, [] if "locked" in task else goals_in(settings))

    def takes_costs(self, settings: Json) -> bool:
        return costs_can_help(goals_in(settings), method_in(settings))

    def parse(self, settings: Json, task: Json, form: Form) -> Json:
        maze = drawn(form)
        _check_sides(maze, self.sides(settings, task))
        if "locked" in task:
            _check_personal(maze, maze_in(task), task["locked"])
        return {"maze": write.native(maze)}

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        """Credit is measured from the untouched grid: a goal that it meets can only be lost."""
        maze, goals = maze_in(answer), goals_in(settings)
        values = measure_all(maze, method_in(settings))
        met, given = [not goal.miss(values[goal.measure]) for goal in goals], _given(settings, task)
        feedback = {
            "measures": values,
            "goals": settings["goals"],
            "met": met,
            "given": given,
            "wrong_size": not _has_sides(maze, self.sides(settings, task)),
        }
        if answer == self.beginning(settings, task) or feedback["wrong_size"]:
            return Result(0.0, feedback)
        lost = sum(
            stake.share for stake, is_met in zip(stakes(feedback), met, strict=True) if not is_met
        )
        return Result(max(0.0, round(1 - lost, 12)), feedback)


class Stake(NamedTuple):
    goal: Goal
    share: float  # of the credit
    is_given: bool  # by the untouched grid


def stakes(feedback: Json) -> list[Stake]:
    """The goals that take some work share all the credit. If none does, they all share it."""
    goals, given = goals_in(feedback), feedback.get("given", [])
    given = [False] * len(goals) if all(given) else given
    to_earn = sum(goal.weight for goal in goals) - _weight(goals, given)
    return [
        Stake(goal, goal.weight / to_earn, is_given)
        for goal, is_given in zip(goals, given, strict=True)
    ]


def goals_in(record: Json) -> list[Goal]:
    return [Goal(*goal) for goal in record["goals"]]


def _given(settings: Json, task: Json) -> list[bool]:
    """For each goal, whether the untouched grid meets it."""
    survey = Survey(maze_in(task), method_in(settings))
    return [not goal.miss(MEASURES[goal.measure].take(survey)) for goal in goals_in(settings)]


def _weight(goals: list[Goal], chosen: list[bool]) -> float:
    return sum(goal.weight for goal, is_chosen in zip(goals, chosen, strict=True) if is_chosen)


def _share_given(settings: Json, task: Json) -> float:
    goals = goals_in(settings)
    return _weight(goals, _given(settings, task)) / sum(goal.weight for goal in goals)


def _sides(rows: int, cols: int, goals: list[Goal]) -> Sides:
    """A side on which a goal is set is the student's to choose."""
    bounded = {goal.measure for goal in goals}
    return None if "rows" in bounded else rows, None if "cols" in bounded else cols


def _has_sides(maze: Maze, sides: Sides) -> bool:
    return sides[0] in (None, maze.rows) and sides[1] in (None, maze.cols)


def _check_sides(maze: Maze, sides: Sides) -> None:
    if not _has_sides(maze, sides):
        wanted = f"{sides[0] or maze.rows} × {sides[1] or maze.cols}"
        raise InputError(
            _(
                "This maze is {rows} × {cols}, but the question asks for {wanted}.",
                rows=maze.rows,
                cols=maze.cols,
                wanted=wanted,
            )
        )


def _cut(own: Maze, settings: Json, seeded: Seeded) -> Json:
    spare = [
        at for at in range(len(own.cells)) if divmod(at, own.cols) not in (own.start, own.exit)
    ]
    locked = sorted(seeded.shuffled(spare)[: settings["locked"]])
    cells = bytes(cost if at in locked else OPEN for at, cost in enumerate(own.cells))
    given = write.native(replace(own, cells=cells))
    return {"size": settings["size"], "maze": given, "locked": locked, "witness": write.native(own)}


def _goals(form: Form) -> list[Goal]:
    goals = []
    for name, measure in MEASURES.items():
        label = _(measure.label)
        low, high = (
            fields.optional_number(form, f"{name}_{end}", label, 0, 1000) for end in ("low", "high")
        )
        if name == "solvable":
            high = low
        if low is not None and high is not None and low > high:
            raise InputError(_("For “{label}”, the least is more than the most.", label=label))
        if low is not None or high is not None:
            weight = fields.optional_number(form, f"{name}_weight", _("Weight"), 0.1, 100)
            goals.append(Goal(name, low, high, weight or 1))
    if not goals:
        raise InputError(_("Set at least one goal."))
    return goals


def _checked(example: str, sides: Sides, goals: list[Goal], method: Method) -> Maze:
    maze = read_text(example).maze
    check_side(maze.rows, maze.cols)
    _check_sides(maze, sides)
    for goal in goals:
        if witness.distance(maze, [goal], method):
            raise InputError(_("The pasted maze misses a goal. {goal}.", goal=goal.describe()))
    return maze


def _check_personal(maze: Maze, given: Maze, locked: list[int]) -> None:
    if (maze.start, maze.exit) != (given.start, given.exit):
        raise InputError(
            _(
                "Your maze must run from {start} to {exit}.",
                start=show(given.start),
                exit=show(given.exit),
            )
        )
    for at in locked:
        if maze.cells[at] != given.cells[at]:
            raise InputError(
                _(
                    "Cell {cell} is locked, and must stay as it was given.",
                    cell=show(divmod(at, maze.cols)),
                )
            )
