import dataclasses

import pytest

from tests.mazes import LOOPS, maze_of
from webapp.search import steps
from webapp.search.conventions import Conventions
from webapp.search.recorder import Recorder
from webapp.tutor.faults import parse_method

MAZE = maze_of(LOOPS)


def test_a_result_is_untouched_by_what_is_recorded_afterwards():
    recorder = Recorder(MAZE, Conventions())
    recorder.record(steps.START + recorder.start)
    early = recorder.result()
    assert early.count("start", "dead-end") == 1
    recorder.record(steps.DEAD_END + recorder.start)
    recorder.add_path([recorder.start])
    assert (len(early), early.found) == (1, ())
    assert recorder.result().count("start", "dead-end") == 2


def test_a_trace_cannot_be_changed():
    trace = parse_method({"solver": "astar"}).run(MAZE)
    with pytest.raises(dataclasses.FrozenInstanceError):
        trace.found = ()
    for numbers in trace.found[0], trace.keys, trace.costs, trace.leaving, trace.walled:
        with pytest.raises(TypeError):
            numbers[0] = 1


@pytest.mark.parametrize("limit", range(20, 30))
def test_a_priority_queue_that_is_stopped_accounts_for_every_entry(limit):
    trace = parse_method({"solver": "dijkstra", "fault": "no-visited-mark"}).run(MAZE, limit)
    assert trace.truncated
    assert sorted(trace.leaving) == list(range(trace.count("start", "push")))
