"""Every number and cell in a built-in lesson is a claim, and so is every tick. Each is checked here."""

import re
from itertools import pairwise

import networkx as nx
import pytest

from tests.mazes import maze_of, room
from tests.tutor.lesson_facts import Facts
from webapp import translations
from webapp.maze.grid import show
from webapp.tutor.lessons import library
from webapp.tutor.lessons.drawing import spelt
from webapp.tutor.lessons.keys import key_of
from webapp.tutor.lessons.runs import Run, runs_of
from webapp.web.filters import markdown

PATHS_IN_AN_8_BY_8_ROOM = "789,360,053,252"  # OEIS A007764


def figures(text):
    return re.findall(r"\(\d+,\d+\)|\d+(?:[,.]\d+)*", text)


def cell(entry):
    return entry["cell"]


def room_paths(f, side):
    return len(f.on(room(side)).routes)


def beside(f, cell, but):
    """The one open neighbour that is none of those."""
    [other] = set(f.network[cell]) - set(but)
    return other


def stuck(f):
    pushed = cell(f.next("push"))
    popped = f.cells("pop", f.first)[:2]
    return [beside(f, f.start, [(0, 1)]), popped[1], *popped, beside(f, pushed, [(2, 2)])]


def stuck_again(f):
    fork = next(each for each in map(cell, f.held()) if f.network.degree[each] == 3)
    pops = f.next("push")["step"] - f.first - 1
    return [f.distance(fork) + 1, fork, pops, pops]


def round_the_clock(f):
    top = cell(f.held()[-1])
    pops, turns = (f.cells(op, f.first).count(top) for op in ("pop", "push"))
    return [top, pops, turns, 1]


def new_footprint(f):
    new, stack = f.next("push"), f.held(f.first + 1)
    gone = sorted(set(range(1, new["ordinal"])) - {frame["ordinal"] for frame in stack})
    ordinals = [frame["ordinal"] for frame in stack]
    return [f.cells("push")[2], cell(stack[-2]), new["ordinal"], len(stack), *gone, *ordinals]


def reading_the_stack(f):
    ordinal = f.left[-1]["ordinal"]
    dead_ends = len(set(f.cells("push")) - set(f.paths[0]))
    return [ordinal, ordinal, f.steps, ordinal, dead_ends, len(f.left)]


def swapped(f):
    right, down = f.cells("push")[1:3]
    assert cell(f.second.left[0]) == right
    return [f.steps, f.shortest, right, down, right, f.second.steps]


def common_slip(f):
    again, right = cell(f.next("push")), f.under(fault="").cells("push", f.first)[0]
    assert (again in map(cell, f.held()), f.steps) == (True, f.shortest)
    return [cell(f.last("pop")), right, again, again, len(f.all("push")), f.reachable]


def stale_paths(f):
    return [path for path in f.paths if path not in f.routes]


def second_way_in(f):
    hand, new = f.last("pop"), f.next("push")
    g, toll = hand["g"], f.maze.cost(cell(new))
    asked = [cell(hand), g, cell(new), cell(new)]
    return [*asked, new["g"], toll, cell(hand), g + 1, 1, g, toll, new["g"]]


def leftover(f):
    stale = f.next("pop")
    return [cell(stale), stale["g"], f.price(f.start, cell(stale)), stale["g"]]


def guess(f):
    corner, h = (0, 0), f.manhattan((0, 0))
    return [corner, h, max(f.exit), h + 1, f.manhattan(corner, f.start), *f.exit, h]


def leaning(f):
    weight = f.method.conventions.weight
    assert f.cells("pop") == f.under(solver="greedy").cells("pop")
    assert f.under(weight="0", ties="").cells("pop") == f.under(solver="dijkstra", ties="").cells(
        "pop"
    )
    assert all(f.under(weight=f"{w}").cost <= w * f.cheapest for w in (1.1, 1.3, 2, 3))
    exact = f.under(weight="1")
    return [weight, f.cheapest, weight, weight, f.cost, f.expanded, exact.expanded, 0, 1]


def passed_over(f):
    entry = next(each for each in f.left if cell(each) == (4, 1))
    g, h, left = entry["g"], entry["h"], f.price((4, 1), f.exit)
    assert g + left == f.cheapest
    over = 3 * h - left
    return [(4, 1), g, h, left, 3, over, 3 * h, over + g, 3 * h, left, over, entry["f"], f.cost]


def unmarking(f):
    exit_alone = f.under(fault="never-unmarks").paths
    unmarked_never = len(
        list(nx.all_simple_paths(nx.dfs_tree(f.network, f.start), f.start, f.exit))
    )
    return [unmarked_never, unmarked_never, len(f.routes), len(exit_alone)]


def skipped_ordinals(f):
    return sorted({e["ordinal"] for e in f.all("push") if cell(e) not in f.paths[0]})


# By lesson and title: what the scene states, in the order that it states it. A literal stands
# only for a definition, or for a wrong answer that no search gives.
STATED = {
    ("stack", "A fork"): lambda f: [beside(f, cell(f.held()[-1]), f.cells("push")[:4])],
    ("stack", "Stuck"): stuck,
    ("stack", "Stuck again"): stuck_again,
    ("stack", "The exit"): lambda f: [len(f.all("push")), len(f.left)],
    ("stack", "Without the chalk"): lambda f: f.cells("push", f.first)[:2],
    ("stack", "The whole algorithm"): lambda f: [f.reachable - 1, 1, f.reachable],
    ("stack", "A near exit"): lambda f: [f.shortest, f.shortest, len(f.all("push")) - 1],
    ("footprints", "Round the clock"): round_the_clock,
    ("footprints", "Picking up the thread"): lambda f: [cell(f.held()[-1])],
    ("footprints", "A new footprint"): new_footprint,
    ("footprints", "Reading the stack"): reading_the_stack,
    ("footprints", "Beside the plain stack"): lambda f: [len(x.all("push")) for x in (f, f.second)],
    ("queue", "Whose turn?"): lambda f: [cell(f.held()[-1]), cell(f.held()[0])],
    ("queue", "Ripples"): lambda f: [max(f.spreads), min(f.spreads), 2, 1, max(f.spreads)],
    ("queue", "The promise"): lambda f: [cell(f.last("pop")), f.shortest - 1, f.shortest - 1],
    ("queue", "Where is the path?"): lambda f: [
        *(f.way_back[hops] for hops in (0, 2, 1)),
        f.way_back[0] - 2,
        *f.way_back,
    ],
    ("queue", "Swap it for a stack"): swapped,
    ("queue", "A common slip"): common_slip,
    ("recursion", "One path is not enough"): lambda f: [beside(f, f.exit, f.paths[0]), f.start],
    ("recursion", "Why rub it out?"): lambda f: [len(f.routes), len(f.routes), 1, len(f.paths)],
    ("recursion", "Count them yourself"): lambda f: [
        f.lengths.count(f.shortest),
        len({path[1] for path in f.routes}),
        len(f.routes),
        *f.lengths,
    ],
    ("recursion", "A published bug"): lambda f: {c for c in f.paths[1] if f.paths[1].count(c) == 2},
    ("recursion", "Why nobody noticed"): lambda f: [
        len(f.routes),
        len(f.under(fault="").left),
        1,
        len(stale_paths(f)),
    ],
    ("recursion", "How bad can it get?"): lambda f: [
        *(3, 3, room_paths(f, 3), f.maze.rows, f.maze.cols),
        *(f.lengths.count(f.shortest), 50, round(len(f.routes), -2)),
        *(len(f.routes), 8, 8, PATHS_IN_AN_8_BY_8_ROOM),
    ],
    ("costs", "A swamp in the way"): lambda f: [
        *(1, f.cheapest, f.steps),
        *map(f.maze.cost, f.paths[0][1:]),
        *(f.cost, f.under(solver="dijkstra").cost),
    ],
    ("costs", "Three are waiting"): lambda f: [
        *map(cell, (f.held()[0], f.held()[-1], f.next("pop"))),
        *sorted({entry["g"] for entry in f.held()}),
    ],
    ("costs", "A second way in"): second_way_in,
    ("costs", "A leftover"): leftover,
    ("costs", "Why is it settled?"): lambda f: [f.cheapest, f.under(solver="bfs").cost],
    ("costs", "With no costs at all"): lambda f: [max(f.maze.cells)],
    ("astar", "Searching blind"): lambda f: [f.shortest, f.expanded],
    ("astar", "A guess at what is left"): guess,
    ("astar", "Trust the guess"): lambda f: [f.expanded, f.cost, f.cheapest],
    ("astar", "Look both ways"): lambda f: [*(cell(f.least(k)) for k in "ghf"), f.least("f")["f"]],
    ("astar", "What it saves"): lambda f: [f.cheapest, f.expanded, f.second.expanded],
    ("astar", "Why it can be trusted"): lambda f: [f.all("pop")[-1]["f"], f.cheapest, f.cost],
    ("astar", "Lean on the guess"): leaning,
    ("astar", "The entry that was passed over"): passed_over,
    ("classic", None): lambda f: [f.cells("pop")[0], f.steps, f.shortest],
    ("corridor", None): lambda f: [f.paths[0][4], beside(f, (3, 2), f.paths[0]), *f.paths[0][4:6]],
    ("four-paths", None): lambda f: f.lengths,
    ("long-way", None): lambda f: [f.steps],
    ("wide", None): lambda f: [f.peak, f.second.peak],
    ("deep", None): lambda f: [f.peak, f.second.peak],
    ("unmarking", None): unmarking,
    ("order", None): lambda f: [f.steps, f.second.steps],
    ("no-route", None): lambda f: {f.reachable, len(f.all("pop"))},
    ("explosion", None): lambda f: [
        *(3, 3, room_paths(f, 3), 4, 4, room_paths(f, 4)),
        *(f.maze.rows, f.maze.cols, PATHS_IN_AN_8_BY_8_ROOM),
    ],
    ("frames", None): skipped_ordinals,
    ("ripples", None): lambda f: [max(f.spreads)] * 2,
    ("pre", None): lambda f: [*f.way_back[:2], f.way_back[0] - 1, *f.way_back],
    ("ring", None): lambda f: [f.setup.get("capacity"), f.peak, f.peak + 1],
    ("swamp", None): lambda f: [f.shortest, f.under(solver="bfs").cost, f.cheapest],
    ("ties", None): lambda f: [f.shortest, f.expanded, f.under(ties="near").expanded],
    ("greedy", None): lambda f: [f.steps, f.shortest],
    ("overestimate", None): lambda f: [
        *(f.method.conventions.weight, f.expanded, f.under(weight="1").expanded),
        *(f.cost, f.cheapest),
    ],
    ("both-ends", None): lambda f: [len(set(each.cells("pop"))) for each in (f, f.second)],
    ("deepening", None): lambda f: [0, 1, *[f.cells("push").count(f.start)] * 2, 0, f.shortest],
}


def turns_down(f):
    """Whether the top frame is popped, and comes back facing down."""
    top, back = f.held()[-1], f.next("push")
    return (cell(back), back["ordinal"], back["direction"]) == (cell(top), top["ordinal"], "D")


def nearer_cells_have_left(f):
    nearer = {each for each in f.network if f.distance(each) < f.shortest - 1}
    return nearer <= set(f.cells("pop")) and not nearer & set(f.network[f.exit])


def settles(f):
    """Whether each cell first leaves at its least cost."""
    first_to_leave = {cell(entry): entry["g"] for entry in reversed(f.all("pop"))}
    return all(g == f.price(f.start, each) for each, g in first_to_leave.items())


def true_costs(f):
    return [(e["f"], e["g"] + f.price(cell(e), f.exit)) for e in f.left]


def distinct_pops(f):
    return list(dict.fromkeys(f.cells("pop")))


# Whether each choice holds, in order.
HOLDS = {
    ("stack", "The exit"): lambda f: [
        list(map(cell, f.left)) == f.cells("push"),
        list(map(cell, f.left)) in f.routes,
        not set(map(cell, f.left)) & set(f.cells("push")),
    ],
    ("stack", "Without the chalk"): lambda f: [
        bool(f.all("pop")),
        not f.left,
        f.trace.truncated and len(set(f.cells("push", f.first))) == 2,
    ],
    ("footprints", "Facing a wall"): lambda f: [
        cell(f.held()[-1]) not in f.cells("push", f.first),
        turns_down(f),
        not f.maze.cost(cell(f.next("push"))),
    ],
    ("footprints", "Picking up the thread"): lambda f: [
        f.next("push")["direction"] == way for way in "RDL"
    ],
    ("footprints", "Beside the plain stack"): lambda f: [
        f.paths == f.second.paths and len(f.events) > len(f.second.events),
        f.steps < f.second.steps,
        len(f.events) == len(f.second.events),
    ],
    ("queue", "The promise"): lambda f: [
        f.under(order="ULDR").steps != f.steps,
        nearer_cells_have_left(f),
        not f.left,
    ],
    ("recursion", "A published bug"): lambda f: [
        len(f.paths) == 1,
        f.trace.truncated,
        stale_paths(f) == f.paths[1:],
    ],
    ("recursion", "How bad can it get?"): lambda f: [
        0.8 < n / len(f.routes) < 1.2 for n in (20, 50, 200)
    ],
    ("costs", "A leftover"): lambda f: [
        f.next("pop")["g"] == f.price(f.start, cell(f.next("pop"))),
        f.next("push")["from"] == cell(f.next("pop")),
        f.trace.action(f.first).name == "drop",
    ],
    ("costs", "Why is it settled?"): lambda f: [not f.left, settles(f), f.steps == f.shortest],
    ("costs", "With no costs at all"): lambda f: [
        f.second.steps < f.steps,
        f.second.expanded < f.expanded,
        distinct_pops(f) == distinct_pops(f.second),
    ],
    ("astar", "Trust the guess"): lambda f: [f.steps == f.shortest, f.cost == f.cheapest],
    ("astar", "What it saves"): lambda f: [
        f.second.expanded < f.expanded and holds
        for holds in (f.second.cost > f.cost, f.second.cost == f.cost, f.second.cost < f.cost)
    ],
    ("astar", "Why it can be trusted"): lambda f: [
        any(whole < key for key, whole in true_costs(f)),
        all(f.cost <= key <= whole for key, whole in true_costs(f)),
        all(key == whole for key, whole in true_costs(f)),
    ],
    ("corridor", None): lambda f: [each in f.paths[0] for each in ((3, 3), (4, 2))],
    ("wide", None): lambda f: [f.peak > f.second.peak, f.peak < f.second.peak],
    ("no-route", None): lambda f: [len(f.all("pop")) == 1, not f.left],
    ("explosion", None): lambda f: [
        len(PATHS_IN_AN_8_BY_8_ROOM.split(",")) == n for n in (2, 3, 4)
    ],
    ("frames", None): lambda f: [
        bool(skipped_ordinals(f)),
        f.left[-1]["ordinal"] == len(f.all("push")),
    ],
    ("ring", None): lambda f: [f.peak < 5, f.peak >= 5],
    ("swamp", None): lambda f: [f.steps == f.shortest, f.steps > f.shortest],
    ("greedy", None): lambda f: [f.steps == f.shortest, f.steps > f.shortest],
    ("both-ends", None): lambda f: [f.expanded < f.second.expanded, f.expanded > f.second.expanded],
}

# The keys that come from the trace, by another road.
TRACED = {
    "next-push": lambda f: show(cell(f.next("push"))),
    "next-pop": lambda f: show(cell(f.next("pop"))),
    "size": lambda f: len(f.held(f.setup.steps[1])),
    "pops": lambda f: len(f.all("pop")),
    "peak": lambda f: f.peak,
    "steps": lambda f: f.steps,
    "b.steps": lambda f: f.second.steps,
    "cost": lambda f: f.cost,
    "paths": lambda f: len(f.paths),
    "expanded": lambda f: f.expanded,
}

# What a student gets by following the hints, and the numbers in the task's words.
BUILT = {
    "stack": ("S..... E..... ...... ...... ...... ......", [4, 4]),
    "footprints": ("S..... .#.... E#.... ##.... ......", [12, 4, 12, 4, 1]),
    "queue": ("E...... ....... ....... ...S... ....... ....... .......", [11, 11, 1]),
    "recursion": ("S..#...#... .#...#...#. ...#...#..E", [8, 8, 2]),
    "costs": ("....... ....... S99999E ....... .......", [3, 3]),
    "astar": ("....... ....... S22222E ....... .......", [2, 1.2, 1.2]),
}

SCENES = {
    (name, scene.title if name in library.FULL else None): scene
    for name in library.BUILT_IN
    for scene in library.original(name).scenes
}


def spelt_out(value):
    return (
        show(value)
        if isinstance(value, tuple)
        else value
        if isinstance(value, str)
        else f"{value:g}"
    )


def stated_in(scene):
    question, options = scene.question, scene.question.options if scene.question else ()
    asked = (
        [question.prompt, *(f"{o.text} {o.feedback}" for o in options), question.explanation]
        if question
        else []
    )
    return figures(" ".join([scene.title, scene.text, *asked, scene.notes]))


@pytest.mark.parametrize("place", SCENES, ids=str)
def test_every_claim_and_key_is_true(place):
    scene, kind = SCENES[place], SCENES[place].question and SCENES[place].question.key
    facts = scene.setup and Facts(scene.setup)
    if kind == "draw":
        rows, stated = BUILT[place[0]]
        assert key_of(scene).is_right(spelt(maze_of(rows.replace(" ", "\n"))))
    else:
        stated = STATED[place](facts) if place in STATED else []
    assert stated_in(scene) == list(map(spelt_out, stated))
    if kind == "choice":
        assert [option.is_right for option in scene.question.options] == HOLDS[place](facts)
    elif kind == "number":  # whose place among the numbers stated has been checked
        assert scene.question.options[0].is_right
    elif kind not in (None, "draw"):
        assert list(map(key_of(scene).label, key_of(scene).right)) == [str(TRACED[kind](facts))]


def test_no_claim_is_left_over_from_a_scene_that_has_gone():
    assert (STATED.keys() | HOLDS.keys()) - SCENES.keys() == set()


@pytest.mark.parametrize("name", library.FULL)
def test_a_full_lesson_asks_for_predictions_and_ends_with_something_to_build(name):
    lesson = library.original(name)
    assert len(lesson.questions) >= 7
    assert lesson.scenes[-1].question.key == "draw"


@pytest.mark.parametrize("name", library.FULL)
def test_no_scene_ends_with_the_next_ones_answer_labelled_as_next(name):
    for before, scene in pairwise(library.original(name).scenes):
        if before.setup and scene.question and scene.question.key == "next-pop":
            shown, due = runs_of(before.setup)[0], key_of(scene).due.cell
            ended = Run(shown.method, shown.maze, (shown.last, shown.last))
            has_joined = ("push", due) not in [(c.op, c.cell) for c in ended.to_come()]
            is_same_run = shown.maze == scene.setup.maze
            assert not (is_same_run and has_joined and ended.next_change("pop").cell == due)


@pytest.mark.parametrize("language", ["en", "zh-Hans", "zh-Hant"])
def test_each_language_states_the_same_figures_and_its_markdown_works(language):
    catalogue = translations.read(language) if language != "en" else {}
    for name in library.BUILT_IN:
        for text in library.original(name).prose():
            said = catalogue.get(text, text)
            assert sorted(figures(said)) == sorted(figures(text)), said
            assert not re.search(r"\*\*|<ol", markdown(said)), said
