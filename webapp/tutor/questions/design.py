"""Design a maze that meets goals."""

from dataclasses import replace

from webapp import fields
from webapp.fields import Form
from webapp.maze import write
from webapp.maze.grid import OPEN, Maze, parse_size, show
from webapp.maze.read import read_text
from webapp.maze.seeded import Seeded
from webapp.search.method import Method
from webapp.tutor import witness
from webapp.tutor.measures import MEASURES, Goal, measure_all
from webapp.tutor.questions.kind import (
    Json,
    QuestionKind,
    Result,
    blank_task,
    check_side,
    drawn,
    maze_in,
    method_in,
)
from webapp.words import InputError, _, translatable

_DRAWS = 3
_OWN_SEARCH_WORK = 40_000  # a brief try for a maze unlike the instructor's


class Design(QuestionKind):
    name, label = "design", translatable("Design a maze")
    draws = live = True

    def configure(self, form: Form) -> Json:
        goals, method = _goals(form), Method.parse(form)
        rows, cols = check_side(*parse_size(form.get("size", "")))
        example = fields.text(form, "example", _("A maze that meets the goals"), 5000, False)
        known = (
            _checked(example, goals, method)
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

    def warning(self, settings: Json) -> str | None:
        if not settings["witness"]:
            return _("No known maze meets all of its goals.")
        task = self.generate(settings, "preview")
        return (
            _("The grid meets every goal with nothing drawn.")
            if self.grade(settings, task, task).credit == 1
            else None
        )

    def generate(self, settings: Json, seed: str) -> Json:
        """A personal task is cut from a maze that meets the goals, so it can always be done."""
        if not settings["personal"]:
            return blank_task(settings)
        seeded, own, tasks = Seeded(seed), maze_in(settings, "witness"), []
        goals, method = goals_in(settings), method_in(settings)
        own = witness.search(own.rows, own.cols, goals, method, seed, _OWN_SEARCH_WORK) or own
        for _draw in range(_DRAWS):
            own = witness.wander(own, goals, method, seeded)
            tasks.append(_cut(own, settings, seeded))
        # Some starts and exits meet goals with nothing drawn, so choose the one that gives least away.
        return min(tasks, key=lambda task: self.grade(settings, task, task).credit or 0)

    def fits(self, settings: Json, task: Json) -> bool:
        if not super().fits(settings, task) or settings["personal"] != ("locked" in task):
            return False
        return self.can_regrade(settings, task)

    def can_regrade(self, settings: Json, task: Json) -> bool:
        goals, method = goals_in(settings), method_in(settings)
        return "locked" not in task or not witness.distance(maze_in(task, "witness"), goals, method)

    def parse(self, task: Json, form: Form) -> Json:
        maze = drawn(form)
        if "locked" in task:
            _check_personal(maze, maze_in(task), task["locked"])
        return {"maze": write.native(maze)}

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        goals, values = goals_in(settings), measure_all(maze_in(answer), method_in(settings))
        met = [not goal.miss(values[goal.measure]) for goal in goals]
        earned = sum(goal.weight for goal, done in zip(goals, met, strict=True) if done)
        feedback = {"measures": values, "goals": settings["goals"], "met": met}
        return Result(earned / sum(goal.weight for goal in goals), feedback)


def goals_in(record: Json) -> list[Goal]:
    return [Goal(*goal) for goal in record["goals"]]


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


def _checked(example: str, goals: list[Goal], method: Method) -> Maze:
    maze = read_text(example).maze
    check_side(maze.rows, maze.cols)
    for goal in goals:
        if witness.distance(maze, [goal], method):
            raise InputError(_("The pasted maze misses a goal. {goal}.", goal=goal.describe()))
    return maze


def _check_personal(maze: Maze, given: Maze, locked: list[int]) -> None:
    if (maze.rows, maze.cols, maze.start, maze.exit) != (
        given.rows,
        given.cols,
        given.start,
        given.exit,
    ):
        raise InputError(
            _(
                "Your maze must be {rows} × {cols}, from {start} to {exit}.",
                rows=given.rows,
                cols=given.cols,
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
