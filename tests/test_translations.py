import re

import pytest

from webapp import translations
from webapp.search.solvers import SOLVERS
from webapp.translations.__main__ import sentences

SENTENCES = sentences()


def placeholders(text):
    return sorted(set(re.findall(r"\{[^}]*\}|\$ORDER", text)))


@pytest.mark.parametrize(
    ("language", "own", "foreign"),
    [("zh-Hans", "栈 队列", "堆疊 佇列"), ("zh-Hant", "堆疊 佇列", "栈 棧 队列 隊列")],
)
def test_every_sentence_is_translated_in_the_regions_own_terms(language, own, foreign):
    catalogue = translations.read(language)
    assert [text for text in SENTENCES if not catalogue.get(text)] == []
    assert catalogue.keys() == set(SENTENCES)
    assert [text for text in SENTENCES if placeholders(text) != placeholders(catalogue[text])] == []
    assert [catalogue["Stack"], catalogue["Queue"]] == own.split()
    assert [
        text for text in catalogue.values() if any(term in text for term in foreign.split())
    ] == []


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("zh-CN,zh;q=0.9", "zh-Hans"),
        ("zh-TW", "zh-Hant"),
        ("zh-Hans-HK", "zh-Hans"),
        ("fr,zh-HK;q=0.8", "zh-Hant"),
        ("en-GB,zh;q=0.5", "en"),
        ("de", "en"),
    ],
)
def test_the_browser_chooses_the_language(client, accepted, language):
    assert (
        f'<html lang="{language}">' in client.get("/", headers={"Accept-Language": accepted}).text
    )


def test_errors_are_translated_on_pages_but_not_in_the_api(client):
    chinese = {"Accept-Language": "zh-CN"}
    assert "第 2 行" in client.post("/import", data={"text": "S..\n.E\n..."}, headers=chinese).text
    assert "Line 2" in client.post("/api/solve", data="S..\n.E\n...", headers=chinese).json["error"]


@pytest.mark.parametrize("name", SOLVERS)
def test_in_chinese_a_stack_and_a_queue_each_have_their_own_verbs(name):
    container, catalogue = SOLVERS[name].container, translations.read("zh-Hans")
    own, other = ("栈", "队") if container.discipline == "stack" else ("队", "栈")
    assert [catalogue[verb] for verb in container.verbs] == [f"入{own}", f"出{own}"]
    said = [catalogue[text] for text in (*container.sentences.values(), *container.questions)]
    assert [text for text in said if re.search(f"[入出]{other}|放入|取出", text)] == []
