"""Each example's answer is a claim, and each claim is checked here."""

import networkx as nx
import pytest

from tests.mazes import containers, graph, open_cells, solve
from webapp.search.counting import count_paths
from webapp.search.listing import listing
from webapp.tutor.examples import EXAMPLES


def shortest(maze):
    return nx.shortest_path_length(graph(maze), maze.start, maze.exit)


def cells(result, op):
    return [event["cell"] for event in result["events"] if event["op"] == op]


def bfs(maze):
    return solve(maze, solver="bfs")


def spread(maze):
    distance = nx.single_source_shortest_path_length(graph(maze), maze.start)
    queues = [[distance[cell] for cell in held] for held in containers(bfs(maze)).values() if held]
    return max(max(queue) - min(queue) for queue in queues)


def skipped_ordinals(maze):
    result = solve(maze, solver="footprint")
    pushes = [event for event in result["events"] if event["op"] == "push"]
    return sorted({e["ordinal"] for e in pushes if e["cell"] not in result["paths"][0]})


def paths_without_the_unmark_line(maze):
    """The listing itself, run with that one line taken out."""
    lines, tags, *_edits = listing(EXAMPLES["unmarking"].method, "python")
    del lines[tags["return.mark"] - 1]
    program = {}
    exec("\n".join(lines), program)
    return len(program["solve"](dict.fromkeys(open_cells(maze), 1), maze.start, maze.exit))


def paths_unmarking_only_the_exit(maze):
    """Each neighbour of the exit is entered once at most, so it yields one path at most."""
    network = graph(maze).copy()
    beside_exit = set(network[maze.exit])
    network.remove_node(maze.exit)
    return len(beside_exit & nx.node_connected_component(network, maze.start))


# What each answer states, in the order that it states it.
FACTS = {
    "classic": lambda m: [
        "({},{})".format(*cells(solve(m), "pop")[0]),
        solve(m)["steps"],
        shortest(m),
    ],
    "corridor": lambda m: ["({},{})".format(*cell) for cell in bfs(m)["paths"][0][4:6]],
    "four-paths": lambda m: [
        "Four, of {}, {}, {} and {}".format(
            *(len(p) - 1 for p in solve(m, solver="all-paths")["paths"])
        )
    ],
    "long-way": lambda m: [f"{solve(m)['steps']} steps"],
    "wide": lambda m: [bfs(m)["peak"], solve(m)["peak"]],
    "deep": lambda m: [solve(m)["peak"], f"than {bfs(m)['peak']}."],
    "unmarking": lambda m: [
        f"Only {paths_without_the_unmark_line(m)} of",
        f"the {len(solve(m, solver='all-paths')['paths'])}:",
        f"would be {paths_unmarking_only_the_exit(m)},",
    ],
    "order": lambda m: [solve(m)["steps"], f"gives {solve(m, order='DRLU')['steps']}."],
    "no-route": lambda m: [f"the {len(cells(solve(m), 'pop'))} reachable"],
    "explosion": lambda m: [f"{count_paths(m, EXAMPLES['explosion'].method.conventions):,}"],
    "frames": lambda m: ["{} and {} went".format(*skipped_ordinals(m))],
    "ripples": lambda m: [f"At most {spread(m)}."],
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_answer_is_true(name):
    rest = EXAMPLES[name].answer
    for fact in FACTS[name](EXAMPLES[name].maze):
        assert str(fact) in rest
        rest = rest.split(str(fact), 1)[1]
