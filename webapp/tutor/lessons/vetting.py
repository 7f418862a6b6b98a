"""What a lesson must pass to be stored. It is not asked of one that is opened again."""

import re

from webapp.tutor.lessons import file
from webapp.tutor.lessons.blocks import Block
from webapp.tutor.lessons.file import FileError, at_line
from webapp.tutor.lessons.keys import key_of
from webapp.tutor.lessons.lesson import Lesson, Scene
from webapp.tutor.lessons.runs import runs_of
from webapp.tutor.lessons.setup import END
from webapp.words import InputError, _

# Lines that their writer would take to be hidden, though Markdown shows them.
_NOTES = re.compile(
    r"""[^`]* <!--.*                                  # <!-- say this -->
    | \s* (?:\#+|\*\*) \s*                            # ###Notes, or **Speaker notes:** say this
      (?: (?:speaker|presenter|instructor|teacher|private|my) \S{0,2} \s+ notes?
        | notes (?:\s for\s me)? | 备注 | 備註 | 讲稿 | 講稿 )
      \s* (?:[:：*\#].*)?""",
    re.IGNORECASE | re.VERBOSE,
)
_KEY = re.compile(
    r"""\s* (?:\#+|\*\*) \s* (?:answer|答案) \s* (?:[:：*\#].*)?  # **Answer:** 12
    | \s* \#{4,} \s* question \s* [:：].*                      # #### Question: choice""",
    re.IGNORECASE | re.VERBOSE,
)


def read_file(text: str) -> Lesson:
    _check_blocks(file.blocks_in(text))
    lesson = file.read(text)
    for scene in lesson.scenes:
        check_scene(scene)
    return lesson


def _check_blocks(blocks: list[Block]) -> None:
    part = ""
    for block in blocks:
        if block.is_unclosed:
            raise FileError(block.line, _("The ``` that opens here is never closed."))
        if 1 <= block.level <= 3:
            part = block.content.lower() if block.level == 3 else ""
        if block.level not in (1, 3) and block.language is None and not part.startswith("notes"):
            _check_seen(block, [_NOTES] if part.startswith("answer") else [_NOTES, _KEY])


def _check_seen(block: Block, private: list[re.Pattern[str]]) -> None:
    for number, line in enumerate(block.text.split("\n"), block.line):
        if any(pattern.fullmatch(line) for pattern in private):
            raise FileError(
                number,
                _(
                    "Students would see “{text}”. Notes, questions and answers have their own boxes in the editor, and their own “###” headings in a file.",
                    text=line.strip(" #")[:40],
                ),
            )


def check_scene(scene: Scene) -> None:
    """What takes a run to know: that its steps are there, and that its question has a key."""
    if setup := scene.setup:
        length = max(len(run.trace) for run in runs_of(setup))
        if any(length < step < END for step in setup.steps):
            raise FileError(setup.line, _("The run has only {count} steps.", count=length))
    if question := scene.question:
        key = key_of(scene)
        with at_line(question.line):
            key.from_trace()
        for option in question.options:
            with at_line(option.line):
                key.check_option(option)
        with at_line(question.line):
            key.check()


def check_typed(lesson: Lesson) -> None:
    """From a form, which has no lines to name, and may hold what the file would take for its own."""
    try:
        is_same = read_file(file.text_of(lesson)) == lesson
    except FileError as error:
        raise InputError(error.cause) from error
    if not is_same:
        raise InputError(
            _(
                "Some of this text would be read as part of the lesson's file. Take out any ```lab block, or any “- [ ]” in the question."
            )
        )
