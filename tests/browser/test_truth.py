"""Whatever the lab shows is true of the trace."""

import random
import re
from itertools import accumulate

import networkx as nx
import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.browser.claims import CELL, NUMBER, STEPS, Model, false_or_unread
from tests.browser.pages import press
from tests.mazes import LOOPS, maze_of, mazes
from webapp.search.conventions import PRESETS
from webapp.search.events import events
from webapp.search.ranking import HEURISTICS, TIES
from webapp.search.solvers import SOLVERS
from webapp.tutor.faults import faults_of, parse_method
from webapp.web.links import Source

MOST_STEPS = 150
COMPASS = ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"]
HELD = 1

READ = """(steps) => steps.map((step) => {
  const text = (selector) => document.querySelector(selector).textContent;
  const scrubber = document.querySelector("[data-part=scrub]");
  scrubber.value = step;
  scrubber.dispatchEvent(new Event("input"));
  const shown = (container) => ({
    size: container.querySelector(".count").textContent,
    entries: [...container.querySelectorAll("ol .entry:not(.gap)")].map((entry) =>
      [Number(entry.dataset.place), entry.textContent, entry.matches(".copy")]),
  });
  return {
    sentence: text(".sentence"),
    containers: [...document.querySelectorAll(".container")].map(shown),
    figures: ["steps", "cost", "explored", "peak"].map((name) => text(`[data-part=${name}]`)),
    route: text(".route"),
    looks: [...document.querySelector(".stage canvas").board.scene.replay.looks],
  };
})"""


def switch_to(lab, maze, method, **more):
    """By the address alone, which is quicker than loading the page again."""
    lab.page.evaluate(
        """(query) => {
          history.pushState(null, "", `/?${query}`);
          dispatchEvent(new PopStateEvent("popstate"));
        }""",
        Source.of(maze).query(method, **more),
    )
    lab.settle()


def check_entries(seen, model, side):
    drawn = model.drawn(side)
    assert int(seen["size"]) == len(drawn)
    assert bool(seen["entries"]) == bool(drawn)
    for place, text, is_stale in seen["entries"]:
        entry, cells = drawn[place], [model.cell(cell) for cell in re.findall(CELL, text)]
        numbers = {name: float(n) for name, n in re.findall(rf"([ghf]) ?({NUMBER})", text)}
        if weighted := re.search(rf"({NUMBER})\+({NUMBER})×({NUMBER})=({NUMBER})", text):
            numbers = dict(zip("gwhf", map(float, weighted.groups()), strict=True))
            assert numbers.pop("w") == model.method.conventions.weight or model.method.solver.fault
        assert cells[0] == entry["cell"]
        assert cells[1:] == ([entry["from"]] if entry.get("from") and not numbers else [])
        assert numbers == pytest.approx({name: entry[name] for name in numbers}, abs=0.0051)
        assert bool(numbers) == ("f" in entry)
        if "ordinal" in entry:
            assert text.startswith(f"{entry['ordinal']} ")
        if model.method.solver.fault:
            continue
        assert is_stale == (model.method.rules.mark == "pop" and entry["cell"] in model.marked)
        if model.is_queue:
            end = model.maze.exit if side else model.maze.start
            distance = nx.shortest_path_length(model.network, end, entry["cell"])
            assert f")d{distance}" in text or model.method.rules.mark == "pop"


def check_board(seen, model):
    """The cells shown as held are, and each points back as its next copy to leave would."""
    first_copies = {
        entry["cell"]: entry for entry in reversed(model.drawn() + model.drawn(1) * model.is_queue)
    }
    looks = {divmod(at, model.maze.cols): look for at, look in enumerate(seen["looks"])}
    held = {cell for cell, look in looks.items() if look & 7 == HELD}
    assert first_copies.keys() - model.marked - set(model.walked) <= held <= first_copies.keys()
    for row, col in (cell for cell in held if first_copies[cell].get("from")):
        down, across = STEPS[COMPASS[(looks[row, col] >> 3 & 15) - 1]]
        assert (row - down, col - across) == first_copies[row, col]["from"]


def check_result(seen, model, happened):
    maze, solver, notation = model.maze, model.method.solver, model.method.conventions.notation
    path = model.paths[-1] if model.paths else []
    counted = {e["cell"] for e in happened if e["op"] == ("push" if solver.holds_path else "pop")}
    stopped_on_exit = path and model.method.rules.stop == "pop" and model.walked
    if notation.counts_expanded and stopped_on_exit:
        counted.discard(maze.exit)
    effort = len(counted)
    if notation.counts_expanded and solver.deepens:
        effort = sum(e["op"] == "push" for e in happened) - bool(path)
    peak = max(accumulate({"push": 1, "pop": -1, "mark": 0}[e["op"]] for e in happened))
    length = len(path) if notation.counts_cells else len(path) - 1
    of_path = [length, sum(map(maze.cost, path[1:]))] if path else ["–", "–"]
    assert seen["figures"] == [str(n) for n in (*of_path, effort, peak)]
    assert [model.cell(cell) for cell in re.findall(CELL, seen["route"])] == path
    if "shaded" in seen["route"]:
        shaded = {divmod(at, maze.cols) for at, look in enumerate(seen["looks"]) if look}
        assert shaded == nx.node_connected_component(model.network, maze.start)


@pytest.mark.parametrize("solver", SOLVERS)
@settings(
    max_examples=16,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(maze=mazes(side=4, costs=(1, 1, 1, 5)), chance=st.randoms(use_true_random=True))
def test_each_sentence_entry_and_figure_is_true(lab, solver, maze, chance):
    moments = {name: chance.choice([None, "push", "pop"]) for name in ("mark", "stop")}
    keys = {"heuristic": [None, *HEURISTICS], "weight": ["1", "1", "0.5", "2"], "ties": list(TIES)}
    options = moments | {name: chance.choice(values) for name, values in keys.items()}
    method = parse_method({"solver": solver, "preset": chance.choice(list(PRESETS)), **options})
    if chance.random() < 0.4:  # a runaway is slow to fetch, and has a test of its own
        faults = [fault for fault in faults_of(method) if fault.name != "no-visited-mark"]
        method = chance.choice(faults).planted(method)
    trace = method.run(maze, 20_000)
    assume(not trace.truncated)
    happened = list(events(method, trace.prefix(MOST_STEPS + 1)))
    if lab.page.url == "about:blank":
        lab.open(maze)
    switch_to(lab, maze, method)
    steps = list(range(1, min(len(trace), MOST_STEPS) + 1))
    order = random.Random(0).sample(steps, len(steps))  # so that seeking is tested too
    shown = dict(zip(order, lab.page.evaluate(READ, order), strict=True))
    model = Model(method, maze, happened, trace.paths)
    for step in steps:
        model.advance()
        assert false_or_unread(shown[step]["sentence"], model) == [], shown[step]["sentence"]
        for side, seen in enumerate(shown[step]["containers"]):
            check_entries(seen, model, side)
        if not method.solver.fault:
            check_board(shown[step], model)
    if len(trace) <= MOST_STEPS:
        check_result(shown[len(trace)], model, happened)


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_fault_plays_to_its_end(page, lab, solver):
    maze, right = maze_of(LOOPS), parse_method({"solver": solver})
    lab.open(maze)
    for method in right, *(fault.planted(right) for fault in faults_of(right)):
        length = len(method.run(maze))
        switch_to(lab, maze, method, step=0)
        expect(page.locator(".listing h2")).to_have_text(method.title)
        page.get_by_label("Speed").evaluate(  # the whole run in a tenth of a second
            "(speeds, speed) => speeds.add(new Option('', speed, false, true))", 10 * length
        )
        press(page, "Play")
        expect(lab.position).to_have_text(f"{length:,} / {length:,}")
        assert 0 < int(page.locator("[data-part=explored]").inner_text()) <= len(maze.cells)
        assert ("every path" in lab.sentence.inner_text()) == (
            method == right and right.solver.finds_all
        )
