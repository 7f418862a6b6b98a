"""A poll's question, which is a scene whether it came from a lesson or from the lab."""

from functools import lru_cache

from webapp.course.models import Poll
from webapp.tutor.lessons import file
from webapp.tutor.lessons.keys import nothing_to_ask
from webapp.tutor.lessons.lesson import Question, Scene
from webapp.tutor.lessons.setup import METHOD, VIEWS, Setup
from webapp.tutor.practice import Position
from webapp.web.links import Link, options_in
from webapp.words import _


def scene_of(poll: Poll) -> Scene:
    return file.read(poll.scene).scenes[0] if poll.scene else lab_scene(poll.link, poll.done)


def lab_scene(link: str, done: int) -> Scene:
    position, setup = _paused(link, done)
    if not position.due:
        raise nothing_to_ask()
    method, prompt = position.method, position.container.questions[position.due["op"] == "pop"]
    return Scene(_(method.solver.label), method.describe(), setup, Question("next", _(prompt)))


def has_next_step(poll: Poll) -> bool:
    return bool(poll.link and _paused(poll.link, poll.done + 1)[0].due)


@lru_cache(32)
def _paused(link: str, done: int) -> tuple[Position, Setup]:
    parsed, options = Link.from_query(link), options_in(link)
    position = Position(parsed.method, parsed.source.maze(), done)
    given = {name: options[name] for name in (*METHOD, *VIEWS) if name in options}
    return position, Setup.parse(position.maze, given | {"step": str(position.steps_shown)})
