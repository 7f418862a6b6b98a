"""Break this solver: draw a maze on which a given fault shows."""

from webapp.fields import Form
from webapp.maze import write
from webapp.maze.grid import parse_size
from webapp.search.conventions import choose
from webapp.search.method import Method
from webapp.tutor import exposing
from webapp.tutor.faults import FAULTS
from webapp.tutor.measures import measure_all
from webapp.tutor.questions.kind import (
    Json,
    QuestionKind,
    Result,
    blank_task,
    check_side,
    drawn,
    maze_in,
    method_in,
    ticked,
)
from webapp.words import InputError, _, translatable

ANY_SIZE_CREDIT = 0.6


class Breaking(QuestionKind):
    name, label = "break", translatable("Break this solver")
    draws = live = True

    def configure(self, form: Form) -> Json:
        method, fault = (
            Method.parse(form),
            FAULTS[choose(form, "fault", FAULTS) or "no-visited-mark"],
        )
        if not fault.applies(method):
            raise InputError(_("That solver cannot have that fault."))
        shown_in = "path" if fault.shows_in("path", method) else "log"
        settings = {
            "method": method.options(),
            "size": check_side(*parse_size(form.get("size", ""))),
            "fault": fault.name,
            "form": shown_in,
        }
        smallest = exposing.counterexample(maze_in(blank_task(settings)), [fault], method, shown_in)
        par = len(smallest.cells) if smallest and form.get("small") else None
        return settings | {"par": par, "witness": smallest and write.native(smallest)}

    def form_of(self, settings: Json) -> dict[str, str]:
        own = {"fault": settings["fault"], **ticked(small=settings["par"])}
        return super().form_of(settings) | own

    def warning(self, settings: Json) -> str | None:
        return None if settings["witness"] else _("No known maze meets all of its goals.")

    def generate(self, settings: Json, seed: str) -> Json:
        return blank_task(settings)

    def parse(self, settings: Json, task: Json, form: Form) -> Json:
        return {"maze": write.native(drawn(form))}

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        maze, method, par = maze_in(answer), method_in(settings), settings["par"]
        is_untouched = answer == self.beginning(settings, task)
        breaks = not is_untouched and exposing.exposes(
            method.run(maze, 100_000), FAULTS[settings["fault"]], method, settings["form"]
        )
        smallness = min(1, par / len(maze.cells)) if par else 1
        feedback = {
            "measures": measure_all(maze, method),
            "breaks": breaks,
            "cells": len(maze.cells),
            "par": par,
        }
        credit = ANY_SIZE_CREDIT + (1 - ANY_SIZE_CREDIT) * smallness
        return Result(credit if breaks else 0.0, feedback)
