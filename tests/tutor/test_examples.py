"""Each example's answer is a claim, and each claim is checked here."""

import networkx as nx
import pytest
from webapp.tutor.examples import EXAMPLES

from tests.mazes import containers, graph, solve
from webapp.search.counting import count_paths
from webapp.search.program import program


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
    text = program(EXAMPLES["unmarking"].method, maze, "python")
    printed = []
    edited = text.replace("marked.discard(cell)", "").replace("sys.setrecursionlimit", "")
    exec(edited, {"print": lambda *words: printed.append(words)})
    return sum(words[0] == "Path steps:" for words in printed)


def indices_walked(maze):
    pushed = cells(bfs(maze), "push")
    *first, last = (str(pushed.index(cell)) for cell in reversed(bfs(maze)["paths"][0]))
    return f"{', '.join(first)} and {last}"


def astar(maze, **options):
    return solve(maze, solver="astar", **options)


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
    "pre": lambda m: [indices_walked(m)],
    "ring": lambda m: [f"holds {bfs(m)['peak']} ", f"needs {bfs(m)['peak'] + 1}."],
    "swamp": lambda m: [bfs(m)["cost"], solve(m, solver="dijkstra")["cost"]],
    "ties": lambda m: [astar(m)["explored"] - 1, astar(m, ties="near")["explored"] - 1],
    "greedy": lambda m: [solve(m, solver="greedy")["steps"], shortest(m)],
    "overestimate": lambda m: [
        f"expands {astar(m, weight='3', ties='near')['explored'] - 1} ",
        astar(m, ties="near")["explored"] - 1,
        astar(m, weight="3", ties="near")["cost"],
        astar(m)["cost"],
    ],
    "both-ends": lambda m: [solve(m, solver="bidirectional")["explored"], bfs(m)["explored"]],
    "deepening": lambda m: [
        f"{cells(solve(m, solver='iddfs'), 'push').count(m.start)} times",
        f"to {shortest(m)}.",
        f"{shortest(m)} steps",
    ],
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_answer_is_true(name):
    rest = EXAMPLES[name].answer
    for fact in FACTS[name](EXAMPLES[name].maze):
        assert str(fact) in rest
        rest = rest.split(str(fact), 1)[1]
