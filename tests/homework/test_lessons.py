"""Staff's own lessons: writing them, and who sees what."""

import re

import pytest

from tests.forms import alerts, form_with, words
from tests.lessons import MAZE, SAMPLE, own_lesson, scene_ids, upload
from tests.mazes import maze_of
from tests.school import Browser
from webapp.tutor.lessons import file, library
from webapp.web.links import Source

pytestmark = pytest.mark.homework


@pytest.fixture
def owner(school):
    return school.owner


def download(owner, name):
    return owner.get(f"/teach/lessons/{name}/file").text


def titles(owner, name):
    return [scene.title for scene in file.read(download(owner, name)).scenes]


def scene_form(owner, name, number, field="maze"):
    return form_with(owner.get(f"/teach/lessons/{name}?scene={number}"), field)


def share(owner, name, shared="on"):
    owner.send(form_with(owner.get(f"/teach/lessons/{name}"), "summary"), shared=shared)


def test_a_file_passes_to_a_colleague_unchanged_in_any_encoding(school, owner):
    text = SAMPLE.replace(
        "Some *text*.", "栈记得回去的路，队列找到最短的路径。每次取出最新放入的格子。"
    )
    colleague = school.staff("colleague")
    for encoding in "utf-8-sig", "utf-16", "gbk":
        name = own_lesson(owner, text.replace("\n", "\r\n").encode(encoding))
        assert download(colleague, own_lesson(colleague, download(owner, name))) == text
    refusal = upload(owner, SAMPLE.replace("solver: bfs", "solver: bsf", 1))
    assert alerts(refusal)[0].startswith("Line 53: There is no solver “bsf”")


def test_saving_each_scene_of_a_copy_untouched_changes_nothing(owner):
    name = owner.do("/teach/lessons", **{"from": "queue"}).split("/")[-1]
    for number in range(1, len(library.original("queue").scenes) + 1):
        reply = owner.send(scene_form(owner, name, number))
        assert reply.status_code == 302, alerts(reply)
    assert download(owner, name) == library.BUILT_IN["queue"]


def test_a_lesson_is_private_until_shared_and_its_notes_always_are(school, owner):
    name, visitor, colleague = own_lesson(owner), Browser(school.app), school.staff("colleague")
    pages = [f"/lessons/{name}{part}" for part in ("", "/embed", "/handout")]
    assert {visitor.get(page).status_code for page in pages} == {404}
    share(owner, name)
    ids, scene = scene_ids(visitor.get(pages[0])), f"/lessons/{name}/scene"
    for browser in visitor, colleague:
        unasked = [browser.get(page) for page in pages]
        unasked += [browser.post(scene, scene=id, hall="", do="peek") for id in ids]
        assert {reply.status_code for reply in unasked} == {200}
        assert not re.search("SECRET|EXPLAINED|Not so|Down is", "".join(r.text for r in unasked))
        assert not re.search('Answer:|"right"', "".join(r.text for r in unasked[3:]))
    answered = visitor.post(scene, scene=ids[1], answer="1,0").text
    assert re.findall("SECRET|EXPLAINED|Down is", answered) == ["Down is", "EXPLAINED"]
    assert "frame-ancestors" not in visitor.get(pages[1]).headers["Content-Security-Policy"]
    for part in "file", "notes", "handout", "results":
        assert colleague.get(f"/teach/lessons/{name}/{part}").status_code == 403
    assert colleague.post("/teach/lessons", **{"from": name}).status_code == 403
    assert "SECRET two" in owner.get(f"/teach/lessons/{name}/handout").text
    share(owner, name, "")
    assert visitor.post(scene, scene=ids[0]).status_code == 404


def test_text_stays_text(owner):
    tag = "<img src=x onerror=alert(1)>"
    text = re.sub(r"Sample|A choice|Text alone|A queue|Not so|SECRET one|Which gives", tag, SAMPLE)
    name = own_lesson(owner, text.replace("That is all.", "[go](javascript:alert(1))"))
    paths = [f"/lessons/{name}", f"/lessons/{name}/handout", "/teach/lessons"]
    paths += [f"/teach/lessons/{name}{part}" for part in ("", "?scene=4", "/notes", "/handout")]
    shown = [owner.get(path).text for path in paths]
    choice = scene_ids(owner.get(paths[0]))[3]
    for form in {}, {"answer": "0"}:
        scene = owner.post(f"/lessons/{name}/scene", scene=choice, **form).json
        shown.append(scene["story"] + scene["ask"])
    assert [("&lt;img" in page, "<img src=x" in page) for page in shown] == [(True, False)] * 9
    assert 'href="javascript' not in "".join(shown)


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ({"solver": "bfs", "step": 0}, "solver: bfs\nplay: 0-end"),
        (
            {"step": 3, "tree": 1, "present": 1, "fault": "never-unmarks"},
            "solver: dfs\ntree: yes\nstep: 3",
        ),
        (
            {"solver": "astar", "weight": 2, "show": "f"},
            "solver: astar\nweight: 2\nshow: f\nstep: end",
        ),
        ({"solver": "all-paths"}, "solver: all-paths\nstep: 6"),
        (
            {"b.solver": "bfs", "b.order": "DRLU", "step": 9},
            "solver: dfs\nb.solver: bfs\nb.order: DRLU\nstep: 9",
        ),
    ],
)
def test_add_to_lesson_captures_what_is_on_screen(owner, options, settings):
    link = Source.of(maze_of(MAZE)).query(**options)
    editor = owner.do("/teach/lessons/add", link=link, title="Here", lesson_title="Week 1")
    name = editor.split("/")[-1].split("?")[0]
    assert download(owner, name).endswith(
        f"# Week 1\n\n## Here\n\n```lab\n{settings}\n\n{MAZE}\n```\n"
    )


def test_stale_forms_and_double_clicks_lose_nothing(owner):
    name = own_lesson(owner)
    first_tab, second_tab, third_tab = (scene_form(owner, name, number) for number in (1, 1, 2))
    move = scene_form(owner, name, 1, "stamp")
    for _click in "12":
        owner.send(move, do="down")
    assert titles(owner, name)[:3] == ["A cell", "Watch", "A number"]
    owner.send(third_tab, title="Third")
    for _click in "12":
        owner.send(first_tab, title="First")
    owner.send(second_tab, title="Second")
    assert titles(owner, name)[:4] == ["Third", "Second", "First", "A number"]
    assert "changed in another tab" in alerts(owner.send(move, do="delete"))[0]
    assert len(titles(owner, name)) == 7


def test_a_scene_that_is_refused_comes_back_as_it_was_typed(owner):
    name = own_lesson(owner)
    refusal = owner.send(scene_form(owner, name, 2), text="New words", right0="on")
    assert "trace's answer is (0,1)" in alerts(refusal)[0]
    assert download(owner, name) == SAMPLE
    assert owner.send(form_with(refusal, "maze"), right0=[]).status_code == 302
    assert (len(titles(owner, name)), "New words" in download(owner, name)) == (6, True)


def test_a_page_of_a_lesson_that_has_changed_is_told_so(owner):
    name = own_lesson(owner)
    choice = scene_ids(owner.get(f"/lessons/{name}"))[3]
    owner.send(scene_form(owner, name, 4), option0="A stack", option1="A queue")
    reply = owner.post(f"/lessons/{name}/scene", scene=choice, answer="1")
    assert (reply.status_code, "has changed" in words(reply)) == (409, True)
