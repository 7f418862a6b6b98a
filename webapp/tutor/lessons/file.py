"""A lesson as one Markdown file. The format is permanent: docs/lessons.md describes it."""

import hashlib
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache

from webapp.maze import native, write
from webapp.maze.grid import Maze
from webapp.search.conventions import choose
from webapp.tutor.lessons.blocks import Block, blocks_of
from webapp.tutor.lessons.keys import KEYS
from webapp.tutor.lessons.lesson import (
    LONGEST_TEXT,
    LONGEST_TITLE,
    MOST_OPTIONS,
    MOST_SCENES,
    Lesson,
    Option,
    Question,
    Scene,
)
from webapp.tutor.lessons.setup import Setup, check_setting
from webapp.words import InputError, _

VERSION = "1"
FIRST_LINE = f"<!-- Mazetrace lesson, version {VERSION} -->"
LONGEST_FILE = 1_000_000  # characters

_VERSION = re.compile(r"(?im)^ *<!-- *mazetrace lesson,? *version *(\d+) *--> *$")
_PART = re.compile(
    r"(question|answer|notes) \s* (?:[:：] \s* (.*))?  # Question: next", re.I | re.X
)
_SETTING = re.compile(r"([\w.]+) \s* [:：=] \s* (.*)  # solver: bfs", re.VERBOSE)
_OPTION = re.compile(r"\s* (?:[-*+]|\d+[.)]) \s+ \[([ xX]?)\] \s* (.*)  # - [x] 12", re.VERBOSE)


class FileError(InputError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause

    def __str__(self) -> str:
        return _("Line {line}: {cause}", line=self.line, cause=self.cause)


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except InputError as error:
        raise FileError(line, str(error)) from error


def text_of(lesson: Lesson) -> str:
    pieces = [FIRST_LINE, f"# {lesson.title}", lesson.summary]
    for scene in lesson.scenes:
        pieces += [f"## {scene.title}", scene.text, _lab_block(scene.setup)]
        if question := scene.question:
            options = "\n".join(map(_list_item, question.options))
            pieces += [f"### Question: {question.key}", question.prompt, options]
            pieces += ["### Answer", question.explanation] if question.explanation else []
        pieces += ["### Notes", scene.notes] if scene.notes else []
    return "\n\n".join(filter(None, pieces)) + "\n"


def text_of_scenes(*scenes: Scene) -> str:
    """For a poll or homework, which keep their own copy and have no use for the notes."""
    return text_of(Lesson(scenes[0].title, "", tuple(replace(s, notes="") for s in scenes)))


def stamp(scene: Scene) -> str:
    """It changes with any part of the scene."""
    return hashlib.sha256(text_of(Lesson("", "", (scene,))).encode()).hexdigest()[:12]


def _lab_block(setup: Setup | None) -> str:
    if not setup:
        return ""
    settings = "".join(f"{name}: {value}\n" for name, value in setup.settings)
    return f"```lab\n{settings}\n{write.native(setup.maze)}```"


def _list_item(option: Option) -> str:
    item = f"- [{'x' if option.is_right else ' '}] {option.text}"
    return f"{item}\n{textwrap.indent(option.feedback, '  ')}" if option.feedback else item


@dataclass
class _Section:
    """A heading, and what stands under it up to the next."""

    heading: Block
    blocks: list[Block] = field(default_factory=list)
    sections: list["_Section"] = field(default_factory=list)


@lru_cache(MOST_SCENES + 4)  # homework has a text for each question
def read(text: str) -> Lesson:
    """Whatever this has accepted, it must always accept. New rules belong in vetting.py."""
    top = _outline(blocks_in(text))
    if len(top.sections) > MOST_SCENES:
        cause = _("A lesson has at most {count} scenes.", count=MOST_SCENES)
        raise FileError(top.sections[MOST_SCENES].heading.line, cause)
    return Lesson(_title(top), _prose(top.blocks), tuple(_told_apart(map(_scene, top.sections))))


def _told_apart(scenes: Iterable[Scene]) -> Iterator[Scene]:
    """A question may be asked twice in the same words."""
    seen: Counter[str] = Counter()
    for scene in scenes:
        yield replace(scene, id=f"{scene.id}{seen[scene.id] or ''}")
        seen[scene.id] += 1


def cleaned(text: str) -> str:
    text = re.sub("\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    return re.sub("[\0-\x08\x0b-\x1f\ufeff]", "", text)


def blocks_in(text: str) -> list[Block]:
    """Of a whole file, less the line that gives its version."""
    if len(text) > LONGEST_FILE:
        raise InputError(_("A lesson can have at most {count} characters.", count=LONGEST_FILE))
    text = cleaned(text)
    found = _VERSION.search(text)
    if not found:
        raise FileError(1, _("A lesson's file begins with {line}", line=FIRST_LINE))
    if found[1] != VERSION:
        line = text.count("\n", 0, found.start()) + 1
        raise FileError(line, _("This file was made by a newer version of Mazetrace."))
    return blocks_of(text[: found.start()] + text[found.end() :])


def _outline(blocks: list[Block]) -> _Section:
    if not blocks or blocks[0].level != 1:
        raise FileError(blocks[0].line if blocks else 1, _("The title comes first, after “# ”."))
    path = [_Section(blocks[0])]
    for block in blocks[1:]:
        if not 1 <= block.level <= 3:
            path[-1].blocks.append(block)
        elif not 2 <= block.level <= len(path) + 1:
            raise FileError(block.line, _("A scene begins with “## ” and its title."))
        else:
            del path[block.level - 1 :]
            path[-1].sections.append(section := _Section(block))
            path.append(section)
    return path[0]


def _title(section: _Section) -> str:
    if not 1 <= len(section.heading.content) <= LONGEST_TITLE:
        cause = _("A title has 1 to {count} characters.", count=LONGEST_TITLE)
        raise FileError(section.heading.line, cause)
    return section.heading.content


def _prose(blocks: list[Block]) -> str:
    for block in blocks:
        if block.language == "lab":
            raise FileError(
                block.line, _("A scene has one lab block, before its question or notes.")
            )
    text = "".join(block.text + block.gap for block in blocks).rstrip()
    if len(text) > LONGEST_TEXT:
        cause = _("A text can have at most {count} characters.", count=LONGEST_TEXT)
        raise FileError(blocks[0].line, cause)
    return text


def _scene(section: _Section) -> Scene:
    lab = next((block for block in section.blocks if block.language == "lab"), None)
    text, parts = _prose([block for block in section.blocks if block is not lab]), _parts(section)
    question = _question(parts["question"], parts.get("answer")) if "question" in parts else None
    if "answer" in parts and not question:
        raise FileError(
            parts["answer"].heading.line, _("This scene has an answer, but no question.")
        )
    notes = _prose(parts["notes"].blocks) if "notes" in parts else ""
    return Scene(_title(section), text, lab and _setup(lab), question, notes, section.heading.line)


def _parts(scene: _Section) -> dict[str, _Section]:
    parts: dict[str, _Section] = {}
    for section in scene.sections:
        found = _PART.fullmatch(section.heading.content)
        name = found[1].lower() if found else ""
        if not found or name in parts or (found[2] and name != "question"):
            raise FileError(
                section.heading.line,
                _(
                    "A scene can have “### Question: KIND”, “### Answer” and “### Notes”, once each. For a heading that students should see, use “####”."
                ),
            )
        parts[name] = section
    return parts


def _setup(block: Block) -> Setup:
    settings: dict[str, str] = {}
    rows: dict[int, str] = {}
    for number, line in enumerate(map(str.strip, block.content.split("\n")), block.line + 1):
        if (found := _SETTING.fullmatch(line)) and found[1] != "mazetrace":
            name = found[1].lower()
            if name in settings:
                raise FileError(number, _("“{name}” is given twice.", name=name))
            with at_line(number):
                check_setting(name, found[2])
            settings[name] = found[2]
        elif line:
            rows[number] = line if found else line.upper()
    with at_line(block.line):
        return Setup.parse(_maze(rows), settings, block.line)


def _maze(rows: dict[int, str]) -> Maze:
    """`rows` are by their lines."""
    drawn = {number: row for number, row in rows.items() if not row.startswith("mazetrace")}
    width = len(next(iter(drawn.values()), ""))
    for number, row in drawn.items():
        if not re.fullmatch("[#.2-9SE]+", row):
            raise FileError(
                number,
                _(
                    "This is neither a setting, like “solver: bfs”, nor a row of #, ., S, E and 2 to 9."
                ),
            )
        if len(row) != width:
            cause = _(
                "This row has {count} cells, and the first has {width}.",
                count=len(row),
                width=width,
            )
            raise FileError(number, cause)
    if len(drawn) == len(rows) and any("".join(rows.values()).count(end) != 1 for end in "SE"):
        raise InputError(_("A lab block needs a maze, with one S and one E."))
    return native.parse("\n".join(rows.values()))


def _question(section: _Section, answer: _Section | None) -> Question:
    line, named = section.heading.line, re.split("[:：]", section.heading.content, maxsplit=1)[1:]
    with at_line(line):
        key = choose({"question": "".join(named).strip()}, "question", KEYS) or "choice"
    blocks = section.blocks
    first = next((at for at, b in enumerate(blocks) if _OPTION.match(b.text)), len(blocks))
    prompt, options = _prose(blocks[:first]), tuple(map(_option, blocks[first:]))
    if not prompt:
        raise FileError(line, _("“{label}” is needed.", label=_("What to ask")))
    if len(options) > MOST_OPTIONS:
        cause = _("A question has at most {count} options.", count=MOST_OPTIONS)
        raise FileError(options[MOST_OPTIONS].line, cause)
    return Question(key, prompt, options, _prose(answer.blocks) if answer else "", line)


def _option(block: Block) -> Option:
    first, _newline, rest = block.text.partition("\n")
    found = _OPTION.fullmatch(first)
    if not (found and found[2] and len(block.text) <= LONGEST_TEXT):
        raise FileError(
            block.line,
            _(
                "Only options can stand here, each like “- [ ] text”, with its feedback indented under it."
            ),
        )
    return Option(found[2], found[1] in ("x", "X"), textwrap.dedent(rest).strip(), block.line)
