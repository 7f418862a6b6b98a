"""Small programs in each language, on one maze. A comment in each says how to give it a fault."""

import re
from pathlib import Path

from tests.mazes import maze_of
from webapp.maze import write

FOLDER = Path(__file__).with_name("sources")
NAMES = sorted(path.name for path in FOLDER.iterdir() if path.is_file())
MAZE = maze_of("########\n#S...#.#\n#.#.##.#\n#.##...#\n#....#.#\n##.#..E#\n########")

_FAULT = re.compile(r"(?m)^( *)\S.*?(?://|#) (\w+(?:-\w+)+):(.*)$")


def fault_of(name):
    return _FAULT.search((FOLDER / name).read_text())[2]


def sample(name, folder, is_faulty=False):
    text = (FOLDER / name).read_text()
    if is_faulty:
        text = _FAULT.sub(lambda line: line[1] + line[3].strip(), text)
    (folder / name).write_text(text)
    (folder / "maze.in").write_text(write.judge(MAZE))
    return folder / name


# It reads the judge format, and owes nothing to the product.
BREADTH_FIRST = """\
rows, cols = map(int, input().split())
maze = [input() for _ in range(rows)]
queue = [[(r, row.index("S"))] for r, row in enumerate(maze) if "S" in row]
seen = set(queue[0])
while queue:
    path = queue.pop(0)
    y, x = path[-1]
    for r, c in (y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x):
        if 0 <= r < rows and 0 <= c < cols and maze[r][c] != "#" and (r, c) not in seen:
            if maze[r][c] == "E":
                print(*path, (r, c))
                raise SystemExit
            seen.add((r, c))
            queue.append([*path, (r, c)])
print("no path")
"""

_WEIGHTS = {"loops": 1, "no-route": 1, "oblong": 1, "no-border": 5, "corridor": 1, "large": 1}
LAB = {"solver": "bfs"} | {f"weight {kind}": str(weight) for kind, weight in _WEIGHTS.items()}
