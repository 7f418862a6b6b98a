"""A lesson's question as homework. It carries its own copy of the scenes that lead up to it."""

from collections.abc import Iterator

from webapp.fields import Form
from webapp.maze import write
from webapp.search.conventions import choose
from webapp.search.method import Method
from webapp.tutor import witness
from webapp.tutor.lessons import file
from webapp.tutor.lessons.keys import Drawing, Key, key_of, maze_in_answer
from webapp.tutor.lessons.lesson import Lesson, Scene
from webapp.tutor.questions.kind import Json, QuestionKind, Result
from webapp.words import InputError, _, translatable

CREDITS = {
    "tried": translatable("For answering, right or wrong"),
    "right": translatable("For right answers only"),
}


class FromLesson(QuestionKind):
    name, label = "lesson", translatable("A lesson's question")
    is_in_lesson = True

    def configure(self, form: Form) -> Json:
        lesson = file.read_and_check(form.get("scenes", ""))
        if len(lesson.questions) != 1:
            raise InputError(_("These scenes must have just one question."))
        key, setup = key_of(lesson.questions[0]), lesson.questions[0].setup
        return {
            "method": (setup.methods[0] if setup else Method()).options(),
            "size": [setup.maze.rows, setup.maze.cols] if setup else [0, 0],
            "scenes": file.text_of_scenes(*lesson.scenes),
            "credit": choose(form, "credit", CREDITS) or "tried",
            "can_be_met": not isinstance(key, Drawing) or _can_be_met(key),
        }

    def form_of(self, settings: Json) -> dict[str, str]:
        return {name: settings[name] for name in ("scenes", "credit")}

    def warning(self, settings: Json) -> str | None:
        is_fair = settings["can_be_met"] or settings["credit"] == "tried"
        return None if is_fair else _("No known maze meets all of its goals.")

    def generate(self, settings: Json, seed: str) -> Json:
        """It has all that gives an answer its meaning."""
        key = key_in(settings)
        maze = write.native(key.scene.setup.maze) if key.scene.setup else ""
        return {"maze": maze, "kind": key.kind, "choices": key.scene.choices}

    def fits(self, settings: Json, task: Json) -> bool:
        return task == self.generate(settings, "")

    def can_regrade(self, settings: Json, task: Json) -> bool:
        return self.fits(settings, task)

    def parse(self, settings: Json, task: Json, form: Form) -> Json:
        key = key_in(settings)
        given = key.read_attempt(form.get("answer", ""))
        if isinstance(key, Drawing):
            return {"given": given, "maze": write.native(maze_in_answer(given))}
        return {"given": given, "text": key.label(given)}

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        key = key_in(settings)
        is_right = key.is_right(answer["given"])
        feedback = {"is_right": is_right, "counted_as": key.group(answer["given"])}
        return Result(float(is_right or settings["credit"] == "tried"), feedback)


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
