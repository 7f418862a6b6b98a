import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.lessons import MAZE, SAMPLE
from tests.mazes import maze_of, mazes
from webapp.maze import write
from webapp.tutor.lessons import file, forms, library, vetting
from webapp.tutor.lessons.keys import key_of
from webapp.tutor.lessons.lesson import Lesson
from webapp.web import language
from webapp.words import InputError, catalogue


def test_a_file_of_version_1_means_what_it_says():
    lesson = vetting.read_file(SAMPLE)
    watch, cell, number, choice, drawing, goodbye = lesson.scenes
    assert (lesson.title, lesson.summary) == ("Sample", "About stacks.")
    assert (watch.text, watch.notes, watch.setup.steps) == ("Some *text*.", "SECRET one", (1, 3))
    assert watch.setup.maze == maze_of(MAZE)
    assert [key_of(scene).right for scene in (cell, number, choice)] == [["0,1"], ["4"], ["1"]]
    assert key_of(cell).feedback("1,0").own == "Down is second."
    assert key_of(drawing).goals == [("shortest", 6, None, 1)]
    assert (goodbye.setup, goodbye.question) == (None, None)
    assert file.text_of(lesson) == SAMPLE


@pytest.mark.parametrize("tongue", ["en", "zh-Hans", "zh-Hant"])
def test_every_built_in_lesson_round_trips(tongue):
    token = catalogue.set(language.catalogue(tongue))
    lessons = [library.translated(name) for name in library.BUILT_IN]
    catalogue.reset(token)
    for lesson in lessons:
        assert vetting.read_file(file.text_of(lesson)) == lesson
        for scene in lesson.scenes:
            assert forms.scene_in(forms.form_of(scene)) == scene


SPELLINGS = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "a byte order mark and empty lines": lambda text: "\ufeff\n\n" + text + "\n\n",
    "spaces that end lines": lambda text: text.replace("\n", "  \n"),
    "no empty lines round headings": lambda text: re.sub(r"\n*(\n##.*\n)\n*", r"\1", text),
    "copied from a web page": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
    "the title first": lambda text: "# Sample\n" + text.replace("# Sample\n", ""),
    "other letter case": lambda text: (
        text.replace("### Notes", "### NOTES")
        .replace("Question: next", "question: Next")
        .replace("solver: bfs", "Solver: BFS")
        .replace("[x]", "[X]")
        .replace(MAZE, MAZE.lower())
    ),
    "other separators": lambda text: (
        text.replace("step: 1-3", "step = 1 to 3")
        .replace("solver: ", "solver：")
        .replace("- [", "* [")
    ),
    "tildes and an indented maze": lambda text: text.replace("```", "~~~").replace(
        "\n.#.", "\n .#."
    ),
    "empty lines between options": lambda text: text.replace(
        "\n- [x] A stack", "\n\n- [x] A stack"
    ),
    "feedback that is not indented": lambda text: text.replace("  Not so.", "Not so."),
    "what is usual left out": lambda text: text.replace("solver: dfs\n", "").replace(
        "Question: choice", "Question"
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_file_as_people_type_it_reads_the_same(spelling):
    assert vetting.read_file(SPELLINGS[spelling](SAMPLE)) == file.read(SAMPLE)


# What is changed, what it becomes, the text of the line that is blamed, and the cause.
SLIPS = [
    ("version 1", "version 2", "version 2", "newer version"),
    ("<!-- Mazetrace lesson, version 1 -->", "Hello", "Hello", "begins with"),
    ("## Watch", "### Watch", "### Watch", "A scene begins"),
    ("## Goodbye", "# Goodbye", "# Goodbye", "A scene begins"),
    ("step: 1-3", "stpe: 1-3", "stpe", "no setting “stpe”"),
    ("step: 1-3", "step: 3-1", "3-1", "not a step or a range"),
    ("step: 1-3", "step: 1-3\nstep: 2", "step: 2", "given twice"),
    ("step: 1-3", "step: 1-300", "```lab", "only 6 steps"),
    ("step: 1-3", "fault: never-unmarks", "```lab", "cannot have the fault"),
    ("step: 1-3", "b.order: DRLU", "```lab", "second solver"),
    ("solver: bfs", "solver: bsf", "bsf", "no solver “bsf”"),
    (".#.", ".#", ".#", "2 cells, and the first has 3"),
    (".#.", "0 1 0", "0 1 0", "neither a setting"),
    ("..E", "...", "```lab", "one S and one E"),
    ("..E\n```\n\n### Notes", "..E\n\n### Notes", "```lab", "never closed"),
    ("EXPLAINED cell", "```c\nint x;", "```c", "never closed"),
    ("That is all.", "```c\nint x;", "```c", "never closed"),
    ("### Notes", "###Notes", "###Notes", "Students would see"),
    ("### Notes", "## Notes", "## Notes", "Students would see"),
    ("### Notes", "**Notes:**", "**Notes:**", "Students would see"),
    ("### Notes", "<!-- say hello -->", "<!-- say", "Students would see"),
    ("### Notes", "#### Speaker notes", "Speaker", "Students would see"),
    ("### Notes", "#### 备注", "备注", "Students would see"),
    ("EXPLAINED cell", "Yes. <!-- pause here -->", "Yes.", "Students would see"),
    ("Some *text*.", "**Answer:** 12", "**Answer", "Students would see"),
    ("### Question: choice", "#### Question: choice", "#### Q", "Students would see"),
    ("play: 1-end", "step: end", "Question: steps", "screen shows its answer"),
    ("shortest >= 6", "rows >= 6", "rows >=", "is not a goal"),
    ("### Notes", "### Speaker notes", "Speaker", "once each"),
    ("### Notes", "### Answer", "### Answer", "no question"),
    ("Question: next", "Question: nxt", "nxt", "no question “nxt”"),
    ("- [ ] (1,0)", "- [x] (1,0)", "[x] (1,0)", "trace's answer is (0,1)"),
    ("- [ ] (1,0)", "- [ ] (7,0)", "(7,0)", "outside the maze"),
    ("step: 1\n", "step: end\n", "Question: next", "search is over"),
    ("- [x] A stack", "- [ ] A stack", "Question: choice", "Mark the correct answer"),
    ("- [x] A stack", "- [x] A stack\n\nIt is a stack.", "It is a", "Only options"),
    ("Question: choice", "Question: steps", "Question: steps\n\nWhich gives", "needs a maze"),
    ("shortest >= 6", "length >= 6", "length >=", "is not a goal"),
    ("shortest >= 6", "shortest >= 4", "Question: draw", "nothing drawn"),
]


@pytest.mark.parametrize(("old", "new", "blamed", "cause"), SLIPS)
def test_a_bad_file_is_refused_by_line(old, new, blamed, cause):
    text = SAMPLE.replace(old, new, 1)
    with pytest.raises(InputError) as refusal:
        vetting.read_file(text)
    line = text.count("\n", 0, text.index(blamed)) + 1
    assert str(refusal.value).startswith(f"Line {line}: ")
    assert cause in str(refusal.value)


ORDINARY = [
    "# A",
    "## B",
    "- d",
    "1. e",
    "> f",
    "---",
    "<b>g</b>",
    "迷宫",
    "\tx",
    "    y",
    "[z]: /z",
]
ORDINARY += [
    "|h|i|\n|-|-|",
    "#",
    " ",
    "",
    "\u2028",
    "===",
    "```c\n## no\n```",
    "**Note:** see `<!--`",
]
typed = st.lists(st.sampled_from(ORDINARY), max_size=5).map("\r\n\r\n".join)


@given(typed, typed, typed, typed, mazes(side=4, costs=[1, 3]))
def test_ordinary_markdown_is_taken_in_every_box_and_stays_in_it(text, prompt, why, notes, maze):
    form = {"title": "T", "text": text, "maze": write.native(maze), "key": "choice"}
    form |= {"prompt": f"Q\n\n{prompt}", "notes": f"{notes}\n\n<!-- SECRET -->\n\n**Answer:** b"}
    form |= {"option0": "a", "feedback0": why, "option1": "b", "right1": "on"}
    written = file.text_of(Lesson("L", "", (forms.scene_in(form),)))
    [scene] = vetting.read_file(written).scenes
    boxes = scene.text, scene.question.prompt[1:], scene.question.options[0].feedback
    assert [re.findall(r"\w+", box) for box in boxes] == [
        re.findall(r"\w+", box) for box in (text, prompt, why)
    ]
    assert (scene.setup.maze, scene.choices) == (maze, ["a", "b"])
    assert "SECRET" not in file.text_of_scenes(scene)


@pytest.mark.parametrize(
    "form",
    [{"text": "```"}, {"text": "```lab\nSE\n```"}, {"text": "### Notes"}, {"prompt": "Q\n- [x] c"}],
)
def test_what_the_file_would_take_for_its_own_is_refused_in_a_box(form):
    choice = {"key": "choice", "prompt": "Q", "option0": "a", "option1": "b", "right1": "on"}
    with pytest.raises(InputError, match=r"never closed|part of the lesson's file|own boxes"):
        forms.scene_in({"title": "T", **choice, **form})


def test_headings_and_code_that_are_typed_stay_in_the_text():
    text = "    int x;\n\n# Big\n\n```c\n## not a scene\n#include <stdio.h>\n```\n\n- one\n- two"
    assert forms.scene_in({"title": "C#", "text": text}).text == text.replace("# Big", "#### Big")


def test_a_question_that_is_asked_twice_is_two_scenes():
    twice = SAMPLE + SAMPLE[SAMPLE.index("## A choice") :]
    assert len({scene.id for scene in file.read(twice).scenes}) == 9
