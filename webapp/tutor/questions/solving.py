"""Solve a personal maze that exposes the faults: by hand, or with one's own program."""

from webapp import fields
from webapp.fields import Form
from webapp.maze import write
from webapp.maze.grid import parse_size
from webapp.search.method import Method
from webapp.search.solvers import SOLVERS
from webapp.tutor.checking import printout
from webapp.tutor.checking.outputs import agreement
from webapp.tutor.checking.verdict import check
from webapp.tutor.exposing import exposing_maze
from webapp.tutor.questions.kind import (
    LONGEST_TEXT,
    Json,
    QuestionKind,
    Result,
    check_side,
    maze_in,
    method_in,
)
from webapp.words import InputError, _, translatable


class _OnPersonalMaze(QuestionKind):
    form: str  # of the answer: a path or a log

    def configure(self, form: Form) -> Json:
        settings: Json = {
            "method": Method.parse(form).options(),
            "size": check_side(*parse_size(form.get("size", ""))),
        }
        return settings | {
            "spare": self._maze(settings, "spare"),
            "strict": bool(form.get("strict")),
        }

    def generate(self, settings: Json, seed: str) -> Json:
        """Should the search fail for a student, they get the maze that was found when it was set."""
        try:
            maze = self._maze(settings, seed)
        except InputError:
            maze = settings["spare"]
        return {"size": settings["size"], "maze": maze, "solver": settings["method"]["solver"]}

    def fits(self, settings: Json, task: Json) -> bool:
        return super().fits(settings, task) and self.can_regrade(settings, task)

    def can_regrade(self, settings: Json, task: Json) -> bool:
        return bool(task["solver"] == settings["method"]["solver"])

    def parse(self, task: Json, form: Form) -> Json:
        text = fields.text(form, "text", _("Your answer"), LONGEST_TEXT)
        many = SOLVERS[task["solver"]].finds_all
        self._check_form(printout.read(text, maze_in(task), many)[0])
        return {"text": text}

    def _maze(self, settings: Json, seed: str) -> str:
        rows, cols = settings["size"]
        return write.native(exposing_maze(seed, rows, cols, method_in(settings), self.form))

    def _check_form(self, printed: printout.Printout) -> None:
        if self.form == "log" and not printed.log:
            raise InputError(_("Write one step on each line, like “push (1,1)” or “pop (1,1)”."))
        if self.form == "path" and not (
            printed.paths or printed.moves or printed.overlays or printed.denies
        ):
            raise InputError(_("The output must include the path."))


class TraceByHand(_OnPersonalMaze):
    name, label, form = "trace", translatable("Trace by hand"), "log"

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        """Each step counts, up to the first that is wrong. The start's push is given."""
        verdict = check(maze_in(task), method_in(settings), answer["text"])
        given, expected = verdict.answer.log or [], verdict.right.changes()
        right, steps = agreement(given, expected), max(len(given), len(expected))
        return Result(
            max(0, right - 1) / (steps - 1),
            verdict.as_json() | {"right": right, "steps": len(expected)},
        )


class RunYourProgram(_OnPersonalMaze):
    name, label, form = "program", translatable("Run your program"), "path"

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        verdict = check(maze_in(task), method_in(settings), answer["text"])
        accepted = ("correct",) if settings["strict"] else ("correct", "variant")
        return Result(float(verdict.verdict in accepted), verdict.as_json())
