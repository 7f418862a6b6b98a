"""A run's file, written by hand to the format in the manual."""

import json

SOURCE = "stack = [start]\nwhile stack:\n    step()  # </script><b>{cell}\n"


def run_file(**changes):
    """Depth first, to the right and then down, with a line between its first two events."""
    record = {
        "format": "mazetrace run",
        "version": 1,
        "maze": "S..\n.#.\n..E\n",
        "has_exit": True,
        "container": "stack",
        "ended": "finished",
        "why": "",
        "taken": {"maze": "grid", "container": "stack", "marks": "", "start": "", "exit": ""},
        "sources": [{"name": "maze.py", "text": SOURCE}],
        "output": "found",
        "outside": 0,
        "variables": ["top = 0", "top = 1"],
        "moments": [[0, 1, 0], [0, 2, 0], [0, 3, 1], [0, 3], [0, 3], [0, 3]],
        "events": [
            [0, "push", 0, 0],
            [2, "push", 0, 1],
            [3, "push", 0, 2],
            [4, "push", 1, 2],
            [5, "push", 2, 2],
        ],
    }
    return json.dumps(record | changes).encode()
