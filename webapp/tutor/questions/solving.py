"""Solve a maze by hand or with one's own program: the instructor's, or a personal one that exposes faults."""

import re
from abc import abstractmethod

from webapp import fields
from webapp.fields import Form
from webapp.maze import write
from webapp.maze.grid import Maze, parse_size
from webapp.maze.read import Ambiguity, read_text
from webapp.search.method import Method
from webapp.search.trace import Trace
from webapp.tutor.checking import printout, scanning, vocabulary
from webapp.tutor.checking.check import check, check_log, read, too_long
from webapp.tutor.checking.outputs import agreement
from webapp.tutor.checking.scope import Scope
from webapp.tutor.exposing import exposing_maze
from webapp.tutor.questions.kind import (
    LONGEST_TEXT,
    Json,
    QuestionKind,
    Result,
    check_side,
    maze_in,
    method_in,
    ticked,
)
from webapp.words import InputError, _, translatable

MOST_STEPS_BY_HAND = 400
_BROKEN_CELL = re.compile(
    r"""[(\[]\ ?\d        # (1,O)
    | \d\ ?[.,]\ ?\d  # 1.0""",
    re.VERBOSE,
)
_A_PATH = Scope(needs_path=True)


class _OnGivenMaze(QuestionKind):
    form: str  # of the answer: a path or a log
    answer_label = translatable("Your answer")

    def configure(self, form: Form) -> Json:
        method = Method.parse(form)
        settings: Json = {"method": method.options()}
        if text := fields.text(form, "own", _("Your own maze"), LONGEST_TEXT, False):
            maze = _own_maze(text)
            settings |= {"size": check_side(maze.rows, maze.cols), "own": write.native(maze)}
            self._check_run(method, method.run(maze, 50_000))
        else:
            settings["size"] = check_side(*parse_size(form.get("size", "")))
            if form.get("costs") and method.solver.sums_costs:
                settings["costs"] = True
            settings["spare"] = self._maze(settings, "spare")
        return settings | {"strict": bool(form.get("strict"))}

    def form_of(self, settings: Json) -> dict[str, str]:
        own = {
            "own": settings.get("own", ""),
            **ticked(strict=settings["strict"], costs=settings.get("costs")),
        }
        return super().form_of(settings) | own

    def generate(self, settings: Json, seed: str) -> Json:
        """Should the search fail for a student, they get the maze that was found when it was set."""
        task = {"size": settings["size"], "solver": settings["method"]["solver"]}
        task |= {"costs": True} if "costs" in settings else {}
        if "own" in settings:
            return task | {"maze": settings["own"], "own": settings["own"]}
        try:
            return task | {"maze": self._maze(settings, seed)}
        except InputError:
            return task | {"maze": settings["spare"]}

    def fits(self, settings: Json, task: Json) -> bool:
        is_same_maze = super().fits(settings, task) and all(
            settings.get(key) == task.get(key) for key in ("own", "costs")
        )
        return is_same_maze and self.can_regrade(settings, task)

    def can_regrade(self, settings: Json, task: Json) -> bool:
        return bool(task["solver"] == settings["method"]["solver"])

    def parse(self, settings: Json, task: Json, form: Form) -> Json:
        text = fields.text(form, "text", _(self.answer_label), LONGEST_TEXT)
        # Unstripped, so that lines keep their numbers.
        self._check_answer(form["text"], maze_in(task), method_in(settings))
        return {"text": text}

    @abstractmethod
    def _check_answer(self, text: str, maze: Maze, method: Method) -> None: ...

    def _maze(self, settings: Json, seed: str) -> str:
        rows, cols = settings["size"]
        method, with_costs = method_in(settings), "costs" in settings
        return write.native(exposing_maze(seed, rows, cols, method, self.form, with_costs))

    def _check_run(self, method: Method, trace: Trace) -> None:
        if trace.truncated:
            raise InputError(too_long(method))


def _own_maze(text: str) -> Maze:
    try:
        return read_text(text).maze
    except Ambiguity as question:
        advice = _("Import it in the lab, where you can answer that, and export it from there.")
        raise InputError(f"{question.question} {advice}") from question


class TraceByHand(_OnGivenMaze):
    name, label, form = "trace", translatable("Trace by hand"), "log"

    def beginning(self, settings: Json, task: Json) -> Json:
        maze, method = maze_in(task), method_in(settings)
        start = method.conventions.notation.show(maze.start, maze.rows)
        return {"text": f"{_(method.solver.container.verbs[0])} {start}"}

    def ending(self, settings: Json) -> str:
        """Where the student is to stop."""
        method = method_in(settings)
        push, pop = map(_, method.solver.container.verbs)
        if method.solver.finds_all:
            return _("Stop when no entry is left.")
        if method.solver.second_container:
            return _(
                "Enqueue the exit second. Stop when a side meets a cell that the other has marked, or a queue is empty."
            )
        return _(
            "Your last line is the exit's “{verb}”. With no route, stop when no entry is left.",
            verb=pop if method.rules.stop == "pop" else push,
        )

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        """Each step counts, up to the first that is wrong. The start's push is given."""
        verdict = check_log(maze_in(task), method_in(settings), answer["text"])
        given, expected = verdict.answer.log or [], verdict.right.changes()
        right, steps = agreement(given, expected), len(expected)
        surplus = len(given) - steps if right == steps else 0
        feedback = {"right": right, "steps": steps, "surplus": surplus}
        return Result(max(0, right - 1) / (steps - 1), verdict.as_json() | feedback)

    def _check_run(self, method: Method, trace: Trace) -> None:
        if trace.truncated or not 3 <= trace.pushes_and_pops <= MOST_STEPS_BY_HAND:
            raise InputError(
                _(
                    "A trace by hand has 3 to {count} pushes and pops. Choose another maze.",
                    count=MOST_STEPS_BY_HAND,
                )
            )

    def _check_answer(self, text: str, maze: Maze, method: Method) -> None:
        push, pop = map(_, method.solver.container.verbs)
        advice = _(
            "Write one step on each line, like “{push} (1,1)” or “{pop} (1,1)”.", push=push, pop=pop
        )
        lines = printout.lines_of(text)
        if mistyped := next(
            (line for line in scanning.scan(lines) if _is_mistyped(line, maze)), None
        ):
            number, line = mistyped.number, text.splitlines()[mistyped.number - 1].strip()[:60]
            raise InputError(
                _(
                    "Line {number}, “{line}”, is not a step on this maze. {advice}",
                    number=number,
                    line=line,
                    advice=advice,
                )
            )
        if not read(maze, method, text).log:
            raise InputError(advice)


def _is_mistyped(line: scanning.Line, maze: Maze) -> bool:
    """Whether it is meant as a step, and cannot be one on this maze. Words alone are a heading."""
    if vocabulary.PATH.search(line.text):
        return False
    verb, changes = vocabulary.VERB.search(line.text), scanning.changes(line)
    if not verb or not changes:
        return bool(verb or line.cells) or any(map(str.isdecimal, line.text))
    if any(max(cell) > max(maze.rows, maze.cols) for _op, cell in changes if cell):
        return True  # counting from 1 reaches one further, and no more
    rest = "".join(line.gaps[1:] if line.cells else [line.text[verb.end() :]])
    return bool(_BROKEN_CELL.search(rest)) or (
        ("pop", None) in changes and any(map(str.isdecimal, rest))
    )


class RunYourProgram(_OnGivenMaze):
    name, label, form = "program", translatable("Run your program"), "path"
    answer_label = translatable("Your program's output")

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        verdict = check(maze_in(task), method_in(settings), answer["text"], _A_PATH)
        return Result(float(verdict.passes(settings["strict"])), verdict.as_json())

    def _check_answer(self, text: str, maze: Maze, method: Method) -> None:
        check(maze, method, text, _A_PATH)
