"""A lesson and its parts. Text is Markdown, except titles."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from webapp.tutor.lessons.setup import Setup

MOST_SCENES = 60
MOST_OPTIONS = 8
LONGEST_TITLE = 200
LONGEST_TEXT = 10_000


@dataclass(frozen=True)
class Option:
    """A choice, a goal, or a cell or a number that deserves words of its own."""

    text: str
    is_right: bool = False
    feedback: str = ""
    line: int = field(default=0, compare=False)  # in its file


@dataclass(frozen=True)
class Question:
    key: str  # a name in keys.KEYS: what is asked for, and where the answer comes from
    prompt: str
    options: tuple[Option, ...] = ()
    explanation: str = ""
    line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Scene:
    title: str
    text: str = ""
    setup: Setup | None = None
    question: Question | None = None
    notes: str = ""
    line: int = field(default=0, compare=False)
    # Tells it from other scenes wherever it is moved to, and in any language. It holds no secret.
    id: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if not self.id:
            question, setup = self.question, self.setup
            asked = question and (question.key, question.prompt, self.choices)
            facts = self.title, self.text, asked, setup and (setup.maze, setup.settings)
            object.__setattr__(self, "id", hashlib.sha256(repr(facts).encode()).hexdigest()[:10])

    @property
    def choices(self) -> list[str]:
        question = self.question
        return [o.text for o in question.options] if question and question.key == "choice" else []

    def reworded(self, reword: Callable[[str], str]) -> "Scene":
        """With each piece of prose passed through a function."""
        title, text, question = reword(self.title), reword(self.text), self.question
        if question:
            prompt, label = reword(question.prompt), reword if self.choices else str
            options = tuple(
                replace(option, text=label(option.text), feedback=reword(option.feedback))
                for option in question.options
            )
            explanation = reword(question.explanation)
            question = replace(question, prompt=prompt, options=options, explanation=explanation)
        return replace(self, title=title, text=text, question=question, notes=reword(self.notes))


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str = ""
    scenes: tuple[Scene, ...] = ()

    @property
    def questions(self) -> list[Scene]:
        return [scene for scene in self.scenes if scene.question]

    def reworded(self, reword: Callable[[str], str]) -> "Lesson":
        title, summary = reword(self.title), reword(self.summary)
        return Lesson(title, summary, tuple(scene.reworded(reword) for scene in self.scenes))

    def prose(self) -> Iterator[str]:
        pieces: list[str] = []

        def note(text: str) -> str:
            pieces.append(text)
            return text

        self.reworded(note)
        return filter(None, pieces)
