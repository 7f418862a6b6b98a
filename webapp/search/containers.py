"""The containers that solvers use, each with all the words that pages and tables have for it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from webapp.search import step_sentences as says
from webapp.words import translatable


@dataclass(frozen=True, eq=False)
class Container:
    name: str
    discipline: Literal["stack", "queue", "priority"]  # which entry leaves
    holds_path: bool  # or else the cells still to explore
    sentences: Mapping[str, str]
    # The rest is a stack's, unless a row says otherwise.
    shape: Literal["pile", "line"] = "pile"
    ends: tuple[str, ...] = (translatable("top"),)  # where entries leave, and then enter
    verbs: tuple[str, str] = translatable("push"), translatable("pop")
    questions: tuple[str, str] = (
        translatable("Which cell is pushed next?"),
        translatable("Which cell is popped next?"),
    )
    heading: str = translatable("Stack, top last")
    rule: str = translatable("A stack gives up its newest entry, the one on top.")
    entry: str = "{cell}"  # as the player shows one: see docs/architecture.md for the fields
    note: str = ""  # in smaller type. A tab parts it into pieces that can be left out
    in_table: str = "{cell}"  # with the fields of its push event
    table_notation: str = ""
    listing_fact: str = "stack"  # that picks its lines in a listing
    storages: tuple[str, ...] = ("array",)  # the ways to keep it: see storage.py
    turns: bool = False  # whether an entry is popped and pushed back to try its next direction


PATH_STACK = Container(translatable("Stack"), "stack", True, says.PATH_STACK)

FRAMES = Container(
    translatable("Stack of frames"),
    "stack",
    True,
    says.FRAMES,
    entry="{ordinal} {cell} {facing}",
    in_table="{ordinal}:{cell}{direction}",
    table_notation=translatable(
        "Write a frame as its ordinal, cell and direction, like 3:(1,2)R. The ordinal counts cells as they are discovered."
    ),
    listing_fact="frames",
    turns=True,
)

CALLS = Container(translatable("Call stack"), "stack", True, says.CALLS, entry="visit{cell}")

BOUNDED_CALLS = replace(CALLS, sentences=says.BOUNDED_CALLS)

FRONTIER_STACK = Container(
    translatable("Stack"), "stack", False, says.FRONTIER, note=translatable("from {from}")
)

QUEUE = replace(
    FRONTIER_STACK,
    name=translatable("Queue"),
    discipline="queue",
    sentences=says.QUEUE,
    note="d{g}\t←{from}",
    listing_fact="queue",
    storages=("array", "ring"),
    shape="line",
    ends=(translatable("front"), translatable("rear")),
    verbs=(translatable("enqueue"), translatable("dequeue")),
    questions=(
        translatable("Which cell is enqueued next?"),
        translatable("Which cell is dequeued next?"),
    ),
    heading=translatable("Queue, front first"),
    rule=translatable("A queue gives up its oldest entry, the one at the front."),
)

FROM_START = replace(
    QUEUE,
    name=translatable("Start's queue"),
    sentences=says.FROM_START,
    heading=translatable("The start's queue, front first"),
)

FROM_EXIT = replace(
    QUEUE,
    name=translatable("Exit's queue"),
    sentences=says.FROM_EXIT,
    heading=translatable("The exit's queue, front first"),
)

PRIORITY_QUEUE = Container(
    translatable("Priority queue"),
    "priority",
    False,
    says.PRIORITY,
    listing_fact="priority",
    storages=("heap",),
    shape="line",
    ends=(translatable("next"),),
    verbs=QUEUE.verbs,
    questions=QUEUE.questions,
    heading=translatable("Priority queue, next first, with keys"),
    rule=translatable("A priority queue gives up its least key."),
    in_table="{cell}={f}",
    table_notation=translatable("Write an entry as its cell and key, like (1,2)=5."),
)
