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
