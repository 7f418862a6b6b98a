import dataclasses

import pytest

from tests.mazes import LOOPS, maze_of
from webapp.search import steps
from webapp.search.conventions import Conventions
from webapp.search.recorder import Recorder
from webapp.tutor.faults import parse_method

MAZE = maze_of(LOOPS)


def test_nothing_can_be_added_to_a_result_through_its_recorder():
    recorder = Recorder(MAZE, Conventions())
    recorder.record(steps.START + recorder.start)
    result = recorder.result()
    with pytest.raises(BufferError):
        recorder.record(steps.DEAD_END + recorder.start)
    recorder.add_path([recorder.start])
    assert (len(result), result.found) == (1, ())


def test_a_trace_cannot_be_changed():
    trace = parse_method({"solver": "astar"}).run(MAZE)
    with pytest.raises(dataclasses.FrozenInstanceError):
        trace.found = ()
    for numbers in trace.found[0], trace.costs, trace.leaving, trace.walled:
        with pytest.raises(TypeError):
            numbers[0] = 1


@pytest.mark.parametrize("limit", range(20, 30))
def test_a_priority_queue_that_is_stopped_accounts_for_every_entry(limit):
    trace = parse_method({"solver": "dijkstra", "fault": "no-visited-mark"}).run(MAZE, limit)
    assert trace.truncated
    assert sorted(trace.leaving) == list(range(trace.count("start", "push")))
