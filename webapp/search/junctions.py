"""A maze reduced to the junctions that matter for counting its paths."""

from collections.abc import Sequence

from webapp.maze.grid import Maze

Graph = dict[int, dict[int, int]]  # for each pair of junctions, the number of ways between them

MOST_JUNCTIONS = 60_000


def junction_graph(maze: Maze, offsets: Sequence[int]) -> Graph | None:
    """None if there are too many junctions to work on."""
    ends = maze.index(maze.start), maze.index(maze.exit)
    degree = _degrees(maze, offsets, ends)
    if len(degree) - degree.count(0) - degree.count(2) > MOST_JUNCTIONS:
        return None
    graph: Graph = {cell: {} for cell, count in enumerate(degree) if count > 2}
    for junction, ways in graph.items():
        for offset in offsets:
            previous, cell = junction, junction + offset
            while degree[cell] == 2:
                onward = next(
                    cell + o for o in offsets if degree[cell + o] and cell + o != previous
                )
                previous, cell = cell, onward
            if degree[cell] and cell != junction:
                ways[cell] = ways.get(cell, 0) + 1
    graph = _on_some_path(graph, *ends)
    _merge_series(graph, ends)
    return graph


def _degrees(maze: Maze, offsets: Sequence[int], ends: tuple[int, int]) -> bytearray:
    """Open neighbours of each cell that can be reached, once dead ends are filled in."""
    free = maze.walled()
    degree, cells = bytearray(len(free)), [ends[0]]
    degree[ends[0]] = 1
    for cell in cells:
        count = 0
        for offset in offsets:
            if free[cell + offset]:
                count += 1
                if not degree[cell + offset]:
                    degree[cell + offset] = 1
                    cells.append(cell + offset)
        degree[cell] = count
    for end in ends:
        degree[end] += 3  # so that it counts as a junction, however few its neighbours
    dead_ends = [cell for cell in cells if degree[cell] == 1]
    for cell in dead_ends:
        degree[cell] = 0
        for offset in offsets:
            if degree[cell + offset]:
                degree[cell + offset] -= 1
                if degree[cell + offset] == 1:
                    dead_ends.append(cell + offset)
    return degree


def _on_some_path(graph: Graph, start: int, end: int) -> Graph:
    """Drop every part that hangs by one junction: a path that went in could not come out.

    This is Hopcroft and Tarjan's search, begun along an imagined edge from `end` to `start`.
    """
    kept, depth = [end, start], {end: 0, start: 1}
    low, stack = depth.copy(), [(start, iter(graph[start]), 1)]
    while stack:
        node, neighbours, first = stack[-1]
        for other in neighbours:
            if other not in depth:
                depth[other] = low[other] = depth[node] + 1
                stack.append((other, iter(graph[other]), len(kept)))
                kept.append(other)
                break
            low[node] = min(low[node], depth[other])
        else:
            stack.pop()
            if stack:
                parent = stack[-1][0]
                low[parent] = min(low[parent], low[node])
                if low[node] >= depth[parent]:
                    del kept[first:]
    keep = set(kept)
    return {node: {o: ways for o, ways in graph[node].items() if o in keep} for node in kept}


def _merge_series(graph: Graph, ends: tuple[int, int]) -> None:
    """Ways in a row multiply, and ways side by side add."""
    pending = list(graph)
    while pending:
        node = pending.pop()
        if node not in ends and len(graph.get(node, ())) == 2:
            (a, ways_a), (b, ways_b) = graph.pop(node).items()
            del graph[a][node], graph[b][node]
            graph[a][b] = graph[b][a] = graph[a].get(b, 0) + ways_a * ways_b
            pending += a, b
