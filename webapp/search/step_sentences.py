"""What the player says of a step. It chooses one and fills it in (static/js/player/sentence.js)."""

from collections.abc import Mapping

from webapp.words import translatable

# A step that has no sentence of its own is told by just what it does.
_ANY = {
    "just-push": translatable("Push {entry}."),
    "just-pop": translatable("Pop {entry}."),
    "just-visited": translatable("Mark {cell}."),
    "just-dead-end": translatable("Mark {cell} as a dead end."),
    "just-unmarked": translatable("Unmark {cell}."),
    "just-path": translatable("{cell} is on the path."),
    "cut-short": translatable("The search has reached its limit and stops here, unfinished."),
}

_STACK = _ANY | {
    "start": translatable("Push the start, {cell}, and mark it."),
    "push": translatable("From {from}, {tried}: push {cell}."),
    "exhausted": translatable("The stack is empty, so there is no route to the exit."),
}

PATH_STACK = _STACK | {
    "dead-end": translatable("At {cell}, {tried}: pop it as a dead end."),
    "found": translatable("The top is the exit, {cell}, so the stack holds the path."),
}

FRAMES = PATH_STACK | {
    "start": translatable("Leave a footprint on the start, {cell}, and push it facing {facing}."),
    "push": translatable(
        "From {from}, {tried}: leave a footprint and push {cell} facing {facing}."
    ),
    "pop": translatable("From {cell}, {tried}: pop its frame to turn it."),
    "resume": translatable(
        "Back at {cell}, {way} led only to dead ends: pop its frame to turn it."
    ),
    "turn": translatable("Push {cell} back, now facing {facing}."),
    "dead-end": translatable("From {cell}, {tried}, and no direction is left: pop a dead end."),
    "give-up": translatable("Back at {cell}, no direction is left: pop it as a dead end."),
}

CALLS = _ANY | {
    "start": translatable("Call visit on the start, {cell}: push it and mark it."),
    "push": translatable("From {from}, {tried}: call visit on {cell}."),
    "report": translatable("{cell} is the exit: report the stack as path {number}."),
    "return": translatable("At {cell}, {tried}: return, pop it and unmark it."),
    "return-done": translatable("Nothing is left to try at {cell}: return, pop it and unmark it."),
    "finished": translatable(
        "The first call has returned, so every path has been found: {number} in all."
    ),
    "exhausted": translatable("The first call has returned with no route to the exit."),
}

BOUNDED_CALLS = CALLS | {
    "bound": translatable("Begin with a bound of {bound}."),
    "bound-rises": translatable(
        "No path was within the bound, so it rises to {bound}, the least value that was cut off."
    ),
    "cut-off": translatable(
        "From {from}, {tried}, but {keys} is past the bound of {bound}: {cell} is cut off."
    ),
    "found": PATH_STACK["found"],
    "exhausted": translatable("Nothing was cut off, so there is no route to the exit."),
}

FRONTIER = _STACK | {
    "start-bare": translatable("Push the start, {cell}."),
    "push-last": translatable("From {from}, {tried}: push {cell}; then {rest}."),
    "pop": translatable("Pop {cell}, the newest entry, to look at its neighbours."),
    "pop-only": translatable("Pop {cell}; {rest}, so nothing is added."),
    "pop-marks": translatable("Pop {cell}, the newest entry, and mark it."),
    "pop-marks-only": translatable("Pop {cell} and mark it; {rest}, so nothing is added."),
    "drop": translatable("Pop {cell}: it is already marked, so this stale copy is dropped."),
    "walk-exit": translatable("{cell} is the exit: stop, and follow the predecessors back."),
    "walk": translatable("{from} was reached from {cell}."),
    "walk-start": translatable("{from} was reached from the start, {cell}: the path is complete."),
    "pop-exit": translatable("Pop {cell}, the newest entry."),
}

QUEUE = FRONTIER | {
    "just-push": translatable("Enqueue {entry}."),
    "just-pop": translatable("Dequeue {entry}."),
    "start": translatable("Enqueue the start, {cell}, and mark it."),
    "push": translatable("From {from}, {tried}: enqueue {cell}."),
    "push-last": translatable("From {from}, {tried}: enqueue {cell}; then {rest}."),
    "pop": translatable("Dequeue {cell}, the oldest entry, to look at its neighbours."),
    "pop-only": translatable("Dequeue {cell}; {rest}, so nothing is added."),
    "exhausted": translatable("The queue is empty, so there is no route to the exit."),
    "start-bare": translatable("Enqueue the start, {cell}."),
    "pop-marks": translatable("Dequeue {cell}, the oldest entry, and mark it."),
    "pop-marks-only": translatable("Dequeue {cell} and mark it; {rest}, so nothing is added."),
    "drop": translatable("Dequeue {cell}: it is already marked, so this stale copy is dropped."),
    "pop-exit": translatable("Dequeue {cell}, the oldest entry."),
}

FROM_START = QUEUE | {
    "meet": translatable(
        "From {from}, {way} is {cell}, which the other side has marked: they meet."
    ),
    "walk-exit": translatable("Follow this side's predecessors back from {cell}."),
    "walk-start": translatable("{from} was reached from the start, {cell}."),
    "exhausted": translatable("One queue is empty, so there is no route to the exit."),
}

FROM_EXIT = FROM_START | {
    "start": translatable("Enqueue the exit, {cell}, and mark it."),
    "walk-start": translatable("{from} was reached from the exit, {cell}: the path is complete."),
}

PRIORITY = QUEUE | {
    "push": translatable("From {from}, {tried}: enqueue {cell} with {keys}."),
    "push-last": translatable("From {from}, {tried}: enqueue {cell} with {keys}; then {rest}."),
    "pop-marks": translatable("Dequeue {cell} and mark it: {why}."),
    "pop-marks-only": translatable(
        "Dequeue {cell} and mark it: {why}; {rest}, so nothing is added."
    ),
    "why-least": translatable("{keys} is the least key"),
    "why-first": translatable("{count} entries tie at {keys}, and it is the oldest"),
    "why-last": translatable("{count} entries tie at {keys}, and it is the newest"),
    "why-near": translatable("{count} entries tie at {keys}, and it has the least h"),
    "why-near-first": translatable(
        "{count} entries tie at {keys}, and it is the oldest with the least h"
    ),
    "drop": translatable(
        "Dequeue {cell}, with g = {g}: it was already marked with g = {best}, so this stale copy is dropped."
    ),
    "exhausted": translatable("The priority queue is empty, so there is no route to the exit."),
}

_FACTS = {
    "walk-start": translatable("{from} was reached from the start, {cell}, and the search stops."),
    "unmark": translatable("Return from {cell} and unmark it."),
    "quit": translatable("There is nowhere to go from here, and the search ends."),
    "found": translatable("The top is the exit, {cell}, and the search stops."),
    "exhausted": translatable("The search is over, and it reports no route."),
    "finished": translatable("The search is over. Paths reported: {number}."),
    "meet": translatable("The two sides meet at {cell}."),
    "bound": translatable("The bound is now {bound}."),
    "cut-off": translatable("{cell} is cut off."),
}


def without_reasons(sentences: Mapping[str, str]) -> dict[str, str]:
    """For a run that need not follow the rules, of which only what it does can be said."""
    kept = _ANY.keys() | {"report", "walk", "walk-exit"}
    facts = _FACTS | ({"walk-start": sentences["walk-start"]} if "meet" in sentences else {})
    return {key: text for key, text in sentences.items() if key in kept} | facts
