"""Programs as students write them, each with a switch for its mistake. They share no code with the app."""

import heapq
from collections import deque

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def grid_of(maze):
    return [[int(not maze.cost((r, c))) for c in range(maze.cols)] for r in range(maze.rows)]


def is_open(grid, r, c, bug):
    if bug == "rows-columns-swapped":
        r, c = c, r
    return (
        0 <= r < len(grid)
        and 0 <= c < len(grid[0])
        and grid[r][c] == int(bug == "walls-open-swapped")
    )


def stack_program(maze, bug, steps=STEPS):
    grid, stack, pushed = grid_of(maze), [maze.start], [maze.start]
    seen = set() if bug == "start-not-marked" else {maze.start}
    while stack and stack[-1] != maze.exit:
        r, c = stack[-1]
        free = [
            (r + dr, c + dc)
            for dr, dc in steps
            if is_open(grid, r + dr, c + dc, bug) or (r + dr, c + dc) == maze.exit
        ]
        free = [cell for cell in free if cell not in seen]
        if free:
            stack.append(free[0]), pushed.append(free[0]), seen.add(free[0])
        elif bug == "stops-at-dead-end":
            return "Sorry, there is no way out."
        else:
            stack.pop()
    path = pushed if bug == "dead-ends-in-path" else stack
    return " -> ".join(f"({r + 1},{c + 1})" for r, c in path) if stack else "No path!"


def queue_program(maze, bug, logs):
    grid, lines, queue, seen = grid_of(maze), [], deque([[maze.start]]), set()
    if bug not in ("start-not-marked", "marks-on-dequeue"):
        seen.add(maze.start)
    while queue and len(lines) < 300:
        path = queue.pop() if bug == "stack-for-queue" else queue.popleft()
        lines.append(f"dequeue {path[-1]}")
        if bug == "marks-on-dequeue":
            seen.add(path[-1])
        for cell in [(path[-1][0] + dr, path[-1][1] + dc) for dr, dc in STEPS]:
            if is_open(grid, *cell, bug) and cell not in seen:
                queue.append([*path, cell])
                lines.append(f"enqueue {cell}")
                if bug not in ("marks-on-dequeue", "no-visited-mark"):
                    seen.add(cell)
                if cell == maze.exit and bug != "goes-on-after-success":
                    return (
                        "\n".join(lines)
                        if logs
                        else str([*(path[:-1] if bug == "lost-predecessor" else path), cell])
                    )
    return "\n".join(lines)


def heap_program(maze, bug, is_astar, logs):
    heap, closed, lines = [(0, 0, 0, [maze.start])], set(), [f"push {maze.start}"]
    entered = {maze.start: 0}
    while heap:
        _f, _n, g, path = heapq.heappop(heap)
        lines.append(f"pop {path[-1]}")
        if path[-1] == maze.exit:
            return "\n".join(lines) if logs else str(path)
        if path[-1] in closed:
            continue
        closed.add(path[-1])
        for cell in [(path[-1][0] + dr, path[-1][1] + dc) for dr, dc in STEPS]:
            if not maze.cost(cell) or cell in (entered if bug == "marks-on-enqueue" else closed):
                continue
            cost = g + (1 if bug == "ignores-costs" else maze.cost(cell))
            if bug == "only-cheaper" and entered.get(cell, cost + 1) <= cost:
                continue
            h = (abs(cell[0] - maze.exit[0]) + abs(cell[1] - maze.exit[1])) * is_astar
            f = {"forgets-g": h, "overestimates": cost + 3 * h}.get(bug, cost + h)
            heapq.heappush(heap, (f, len(lines), cost, [*path, cell]))
            entered[cell] = cost
            lines.append(f"push {cell}")
            if cell == maze.exit and bug == "stops-on-enqueue":
                return "\n".join(lines)
    return "no path"


def recursive_program(maze, bug):
    grid, path, out = grid_of(maze), [], []

    def visit(r, c):
        if not is_open(grid, r, c, None):
            return
        path.append((r, c))
        grid[r][c] = -1
        if (r, c) == maze.exit:
            out.append("路径：\n" + "\n".join(f"{{{r},{c}}}" for r, c in path))
            grid[r][c] = -int(bug == "exit-left-marked")
            if bug != "exit-never-popped":
                path.pop()
            return
        for dr, dc in STEPS:
            visit(r + dr, c + dc)
        path.pop()
        grid[r][c] = -int(bug == "never-unmarks")

    visit(*maze.start)
    return "\n".join(out)


def pushing_in_loop_program(maze):
    grid, path, out = grid_of(maze), [], []

    def visit(cell):
        if cell == maze.exit:
            path.append(cell)
            out.append(f"Path {len(out) + 1}: {path}")
        elif is_open(grid, *cell, None):
            for dr, dc in STEPS:
                path.append(cell)
                grid[cell[0]][cell[1]] = -1
                visit((cell[0] + dr, cell[1] + dc))
                path.pop()
                grid[cell[0]][cell[1]] = 0

    visit(maze.start)
    return "\n".join(out)
