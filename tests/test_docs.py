import re

from webapp.app import ROOT
from webapp.commands import parser
from webapp.maze.generate import GENERATORS
from webapp.search.conventions import PRESETS
from webapp.search.solvers import SOLVERS
from webapp.tutor.faults import FAULTS, OTHER_CAUSES
from webapp.tutor.lessons.drawing import GOAL_MEASURES
from webapp.tutor.lessons.keys import KEYS, key_of
from webapp.tutor.lessons.library import FULL
from webapp.tutor.lessons.setup import SETTINGS
from webapp.tutor.lessons.vetting import read_file

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
MANUAL = "".join(page.read_text() for page in PAGES)


def test_every_command_option_and_name_is_documented():
    commands = parser()._subparsers._group_actions[0].choices
    words = [f"mazetrace {name}" for name in commands if name != "serve"]
    words += [
        flag
        for command in commands.values()
        for flag in re.findall(r"--[\w-]+", command.format_usage())
    ]
    words += [f"`{name}`" for name in (*SOLVERS, *PRESETS, *GENERATORS, *FAULTS, *OTHER_CAUSES)]
    assert [word for word in words if word not in MANUAL] == []


def test_the_lesson_format_is_documented_and_its_example_opens():
    page = (ROOT / "docs/lessons.md").read_text()
    names = [name for name in (*KEYS, *SETTINGS, *GOAL_MEASURES, *FULL) if "." not in name]
    assert [name for name in names if f"`{name}`" not in page] == []
    [scene] = read_file(page.split("````")[1].removeprefix("markdown\n")).scenes
    assert key_of(scene).right == ["0,1"]


def test_every_page_that_is_named_exists():
    targets = [
        page.parent / name
        for page in PAGES
        for name in re.findall(r"\]\(([^)#]+)", page.read_text())
    ]
    targets += [
        ROOT / name
        for path in (ROOT / "webapp").rglob("*.py")
        for name in re.findall(r"docs/\w+\.md", path.read_text())
    ]
    assert [target for target in targets if not target.exists()] == []
