"""A lesson's question as homework. It carries its own copy of the scenes that lead up to it."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from webapp.fields import Form
from webapp.maze import write
from webapp.search.conventions import choose
from webapp.search.method import Method
from webapp.tutor import witness
from webapp.tutor.lessons import file, vetting
from webapp.tutor.lessons.drawing import Drawing, maze_in_answer
from webapp.tutor.lessons.key import Key
from webapp.tutor.lessons.keys import key_of
from webapp.tutor.lessons.lesson import Lesson, Scene
from webapp.tutor.questions.kind import Json, QuestionKind, Result
from webapp.words import InputError, _, translatable

_REWORDED = 0.6  # how alike a choice's new words must be, for it to be the same choice

CREDITS = {
    "tried": translatable("For answering, right or wrong"),
    "right": translatable("For right answers only"),
}


class FromLesson(QuestionKind):
    name, label = "lesson", translatable("A lesson's question")
    is_in_lesson = True

    def configure(self, form: Form) -> Json:
        lesson = vetting.read_file(form.get("scenes", ""))
        if len(lesson.questions) != 1:
            raise InputError(_("These scenes must have just one question."))
        key, setup = key_of(lesson.questions[0]), lesson.questions[0].setup
        credit = choose(form, "credit", CREDITS) or "tried"
        return {
            "method": (setup.methods[0] if setup else Method()).options(),
            "size": [setup.maze.rows, setup.maze.cols] if setup else [0, 0],
            "scenes": file.text_of_scenes(*lesson.scenes),
            "credit": credit,
            "is_fair": credit == "tried" or not isinstance(key, Drawing) or _can_be_met(key),
        }

    def form_of(self, settings: Json) -> dict[str, str]:
        return {name: settings[name] for name in ("scenes", "credit")}

    def warning(self, settings: Json) -> str | None:
        return None if settings["is_fair"] else _("No known maze meets all of its goals.")

    def generate(self, settings: Json, seed: str) -> Json:
        """All that the student sees and answers to, but for the words."""
        key = key_in(settings)
        task: Json = {"maze": "", "kind": key.kind, "choices": key.scene.choices}
        if setup := key.scene.setup:
            task |= {
                "maze": write.native(setup.maze),
                "runs": setup.options,
                "step": setup.steps[0],
            }
        return task

    def fits(self, settings: Json, task: Json) -> bool:
        return task == self.generate(settings, "")

    def parse(self, settings: Json, task: Json, form: Form) -> Json:
        key = key_in(settings)
        given = key.read_attempt(form.get("answer", ""))
        if isinstance(key, Drawing):
            return {"given": given, "maze": write.native(maze_in_answer(given))}
        return {"given": given, "text": key.label(given)}

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        key, given = key_in(settings), carried_over(settings, task, answer)
        if given is None:
            raise InputError(_("This answers an earlier version of the question."))
        is_right = key.is_right(given)
        feedback = {"is_right": is_right, "counted_as": key.group(given)}
        return Result(float(is_right or settings["credit"] == "tried"), feedback)


def carried_over(settings: Json, task: Json, answer: Json) -> str | None:
    """As an answer to the question as it now stands, unless that shows something else."""
    present = FromLesson().generate(settings, "")
    choices, given = present["choices"], str(answer["given"])
    if task | {"choices": choices} != present:
        return None
    if not choices:
        return given
    if answer["text"] in choices:  # perhaps in another place
        return str(choices.index(answer["text"]))
    in_its_place = "".join(choices[int(given) :][:1])
    is_alike = SequenceMatcher(None, answer["text"], in_its_place).ratio() >= _REWORDED
    return given if is_alike and in_its_place not in task["choices"] else None


def _can_be_met(key: Drawing) -> bool:
    return bool(witness.search(key.run.maze.rows, key.run.maze.cols, key.goals, key.method))


def scenes_in(settings: Json) -> tuple[Scene, ...]:
    return file.read(settings["scenes"]).scenes


def key_in(settings: Json) -> Key:
    return key_of(file.read(settings["scenes"]).questions[0])


def forms_of(lesson: Lesson, credit: str) -> Iterator[dict[str, str]]:
    """One for each question. The last takes the scenes that follow it too."""
    ends = [at + 1 for at, scene in enumerate(lesson.scenes) if scene.question]
    if not ends:
        raise InputError(_("This lesson has no question, so there is nothing to give credit for."))
    ends[-1] = len(lesson.scenes)
    for first, end, asking in zip([0, *ends], ends, lesson.questions, strict=False):
        scenes = file.text_of_scenes(*lesson.scenes[first:end])
        own = {"prompt": asking.title, "points": "1", "scenes": scenes, "credit": credit}
        yield {"kind": FromLesson.name, **own}
