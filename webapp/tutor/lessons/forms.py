"""A scene as the editor's form, or as what is on show in the lab."""

from collections.abc import Iterator, Mapping
from urllib.parse import parse_qsl

from webapp import fields
from webapp.fields import Form
from webapp.maze import native, write
from webapp.maze.grid import Maze
from webapp.maze.read import read_text
from webapp.search.conventions import choose
from webapp.tutor.faults import parse_method
from webapp.tutor.lessons import file, vetting
from webapp.tutor.lessons.blocks import blocks_of
from webapp.tutor.lessons.drawing import goal_parts
from webapp.tutor.lessons.keys import KEYS
from webapp.tutor.lessons.lesson import (
    LONGEST_TEXT,
    LONGEST_TITLE,
    MOST_OPTIONS,
    Lesson,
    Option,
    Question,
    Scene,
)
from webapp.tutor.lessons.runs import runs_of
from webapp.tutor.lessons.setup import END, SECOND, SETTINGS, Setup, check_setting
from webapp.words import InputError, _


def title_in(form: Form, name: str = "title") -> str:
    """Without the marks that would close a heading."""
    return " ".join(fields.text(form, name, _("Title"), LONGEST_TITLE).split()).removesuffix(" #")


def prose_in(form: Form, name: str, label: str, required: bool = False) -> str:
    """As the file will give it back. Its own headings go below those that are the file's."""
    fields.text(form, name, label, LONGEST_TEXT, required)
    blocks = blocks_of(file.cleaned(form.get(name, "")).expandtabs(4))
    return "".join(
        (f"#### {block.content}".rstrip() if 1 <= block.level <= 3 else block.text) + block.gap
        for block in blocks
    ).rstrip()


def scene_in(form: Form) -> Scene:
    text, notes = prose_in(form, "text", _("Text")), prose_in(form, "notes", _("Notes"))
    return _checked(Scene(title_in(form), text, _setup_in(form), _question_in(form), notes))


def _checked(scene: Scene) -> Scene:
    vetting.check_typed(Lesson("Lesson", "", (scene,)))
    return scene


def cover_in(form: Form, title: str = "title") -> Lesson:
    """A lesson's title and summary."""
    vetting.check_typed(
        cover := Lesson(title_in(form, title), prose_in(form, "summary", _("Summary")))
    )
    return cover


def _setup_in(form: Form) -> Setup | None:
    text = form.get("maze", "").replace("\r\n", "\n")
    if not text.strip():
        return None
    maze = native.parse(text) if native.height_of(text) else read_text(text).maze
    given = {name: form[name] for name in SETTINGS if name in form}
    given["play" if form.get("pace") == "play" else "step"] = "-".join(
        [first := form.get("first", "").strip() or "0", form.get("last", "").strip() or first]
    )
    if not given.get("b.solver"):
        return Setup.parse(maze, given | {"swap": ""})
    for name, value in parse_qsl("&".join(form.get("second", "").split()), keep_blank_values=True):
        check_setting(SECOND + name, value)
        given[SECOND + name] = value
    return Setup.parse(maze, given)


def _question_in(form: Form) -> Question | None:
    key = choose(form, "key", KEYS)
    if not key:
        return None
    options = tuple(_goals_in(form) if key == "draw" else _options_in(form))
    prompt = prose_in(form, "prompt", _("What to ask"), required=True)
    return Question(key, prompt, options, prose_in(form, "explanation", _("Explanation")))


def _options_in(form: Form) -> Iterator[Option]:
    for at in range(MOST_OPTIONS):
        feedback = prose_in(form, f"feedback{at}", _("Feedback")).strip()
        if text := fields.text(form, f"option{at}", _("Answer"), 500, required=bool(feedback)):
            yield Option(" ".join(text.split()), bool(form.get(f"right{at}")), feedback)


def _goals_in(form: Form) -> Iterator[Option]:
    for at in range(MOST_OPTIONS):
        if measure := form.get(f"measure{at}"):
            value = fields.number(form, f"value{at}", _("Goal"), 0, 9999)
            goal = f"{measure} {form.get(f'sign{at}', '')} {value:g}"
            yield Option(
                " ".join(goal.split()), True, prose_in(form, f"hint{at}", _("Hint")).strip()
            )


def form_of(scene: Scene) -> dict[str, str]:
    form = {"title": scene.title, "text": scene.text, "notes": scene.notes}
    if scene.setup:
        form |= _setup_form(scene.setup)
    if question := scene.question:
        form |= {"key": question.key, "prompt": question.prompt}
        form |= {"explanation": question.explanation}
        for at, option in enumerate(question.options):
            own = _option_form(option, question.key == "draw")
            form |= {f"{name}{at}": value for name, value in own.items()}
    return form


def _setup_form(setup: Setup) -> dict[str, str]:
    first, last = ("end" if step == END else str(step) for step in setup.steps)
    second = (
        f"{name.removeprefix(SECOND)}={value}"
        for name, value in setup.settings
        if name.startswith(SECOND) and name != "b.solver"
    )
    form = {name: value for name, value in setup.settings if name not in ("step", "play")}
    return form | {
        "maze": write.native(setup.maze),
        "first": first,
        "last": "" if last == first else last,
        "pace": "play" if setup.get("play") else "step",
        "second": " ".join(second),
    }


def _option_form(option: Option, is_goal: bool) -> dict[str, str]:
    if not is_goal:
        return {"option": option.text, "right": "on" * option.is_right, "feedback": option.feedback}
    measure, sign, value = goal_parts(option.text)
    return {"measure": measure, "sign": sign, "value": value, "hint": option.feedback}


def captured(title: str, maze: Maze, link: Mapping[str, str]) -> Scene:
    """A run that had not begun is played, and any other stands where it stood."""
    given = {name: link[name] for name in SETTINGS if name in link and name != "play"}
    if not parse_method(given).solver.fault:
        given.pop("fault", None)  # as the lab does with one that the solver cannot have
    step = given.pop("step", "")
    length, result_at = _extent(Setup.parse(maze, given))
    if step == "0":
        return _checked(Scene(title, "", Setup.parse(maze, given | {"play": "0-end"})))
    at = int(step) if step.isdecimal() and len(step) < 10 else result_at
    given["step"] = str(at) if at < length else "end"
    return _checked(Scene(title, "", Setup.parse(maze, given)))


def _extent(setup: Setup) -> tuple[int, int]:
    """How many steps there are, and the one at which the lab opens: a first path of many, or the end."""
    runs = runs_of(setup)
    length = max(len(run.trace) for run in runs)
    reports = (n for n, step in enumerate(runs[0].trace, 1) if step.action.name == "report")
    return length, next(reports, length) if len(runs) == 1 else length


def rearrange(scenes: list[Scene], at: int | None, action: str) -> int:
    """Gives the place of the scene to show next. A new one takes the last one's maze."""
    if action == "new":
        at = len(scenes) - 1 if at is None else at
        scenes.insert(at + 1, Scene(_("New scene"), setup=scenes[at].setup if scenes else None))
        return at + 1
    if at is None:
        raise InputError(_("This lesson has changed in another tab, so nothing was done."))
    scene = scenes.pop(at)
    if action == "delete":
        return max(0, at - 1)
    at = min(max(at + (-1 if action == "up" else 1), 0), len(scenes))
    scenes.insert(at, scene)
    return at
