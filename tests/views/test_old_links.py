"""Links of version 1 open to the traces that they had at commit 078a754, where these digests were taken."""

import hashlib
import json

import pytest

MAZES = ("v=1&gen=braid&size=9x9&seed=old&loops=80", "v=1&maze=eJxjYGZgZQABJgYWFkYRASFDAcGJAAQEAS0")
FAULTS = """dead-ends-in-path exit-left-marked exit-never-popped goes-on-after-success lost-predecessor
marks-on-dequeue never-unmarks rows-columns-swapped stack-for-queue start-not-marked stops-at-dead-end
walls-open-swapped"""
DIGESTS = {
    "dfs": "101dc003a0f4568f",
    "footprint": "883d799e7e7ca5fa",
    "bfs": "98c85632819eab03",
    "all-paths": "5aa8dceb9de9b582",
    "dfs-frontier": "2d7c4940c6678e26",
    "dijkstra": "323ef12c4a1f3f62",
    "greedy": "a2db28cbd777d16e",
    "astar": "456d47f223d0c7dd",
}


@pytest.mark.parametrize("solver", DIGESTS)
def test_every_textbook_and_fault_keeps_its_trace(client, solver):
    options = [f"preset={name}" for name in ("yan", "li", "cs50", "berkeley")]
    options += [f"fault={name}" for name in FAULTS.split()]
    digest = hashlib.sha256()
    for link in (f"{maze}&solver={solver}&{more}" for maze in MAZES for more in options):
        run = client.post("/export/trace.json", data={"link": link}).json
        steps = [(e["step"], e["op"], e["cell"], e.get("state")) for e in run["events"]]
        digest.update(json.dumps([run["paths"], steps]).encode())
    assert digest.hexdigest()[:16] == DIGESTS[solver]
