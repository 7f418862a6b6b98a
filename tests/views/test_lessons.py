import json
from base64 import b64decode

import pytest

from tests.forms import words
from tests.lessons import scene_ids
from tests.servers import new_app
from webapp.tutor.lessons import library
from webapp.web.filters import gist


@pytest.fixture(scope="module")
def client():
    """Of a site with no database."""
    return new_app().test_client()


def test_the_old_address_of_the_examples_leads_to_all_of_them(client):
    page = client.get("/examples", follow_redirects=True)
    assert [name for name in library.BUILT_IN if f'"/lessons/{name}"' not in page.text] == []
    assert 'href="/lessons' in client.get("/").text


@pytest.mark.parametrize("name", library.BUILT_IN)
def test_a_student_is_sent_no_note_no_explanation_and_no_step_past_an_open_question(client, name):
    lesson, pages = library.original(name), [f"/lessons/{name}", f"/lessons/{name}/handout"]
    sent = [client.get(page).text for page in pages]
    for scene, id in zip(lesson.scenes, scene_ids(client.get(pages[0])), strict=True):
        reply = client.post(f"/lessons/{name}/scene", data={"scene": id}).json
        sent += reply["story"], reply["ask"]
        if scene.question and scene.question.key != "draw":
            heads = [json.loads(b64decode(run).split(b"\n")[0]) for run in reply["lab"]["runs"]]
            assert max(head["length"] for head in heads) <= scene.setup.steps[0]
            assert {(head["link"], "cost" in head) for head in heads} == {(None, False)}
            assert ("right" in reply["lab"], "Answer:" in reply["ask"]) == (False, False)
    secrets = [scene.notes for scene in lesson.scenes]
    for question in (scene.question for scene in lesson.questions):
        secrets += question.explanation, *(option.feedback for option in question.options)
    shown = words("".join(sent)).replace(" ", "")
    assert [text for text in secrets if text and gist(text).replace(" ", "") in shown] == []
    assert gist(lesson.questions[0].question.prompt).replace(" ", "") in shown


def test_a_fault_that_may_be_the_question_is_not_named_unless_its_listing_is_on_show(client):
    ids = scene_ids(client.get("/lessons/recursion"))
    replies = [client.post("/lessons/recursion/scene", data={"scene": ids[at]}) for at in (4, 5)]
    runs = [b64decode(reply.json["lab"]["runs"][0]) for reply in replies]
    assert [b"pushed and never popped" in run for run in runs] == [True, False]
