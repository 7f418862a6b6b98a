"""What the scripts say. They fill in the `{placeholders}` themselves (static/js/say.js).

A step's sentence is found under `container.action`, or failing that under `action`.
"""

from webapp.search.conventions import DIRECTIONS
from webapp.words import translatable, translate

_STEPS = {
    "ready": translatable("Nothing has happened yet. Press Play, or step forward."),
    "start": translatable("Push the start, {cell}, and mark it."),
    "push": translatable("From {from}, {tried}: push {cell}."),
    "dead-end": translatable("At {cell}, {tried}: pop it as a dead end."),
    "found": translatable("The top is the exit, {cell}, so the stack holds the path."),
    "exhausted": translatable("The stack is empty, so there is no route to the exit."),
    "cut-short": translatable("The search has reached its limit and stops here, unfinished."),
    "frames.start": translatable(
        "Leave a footprint on the start, {cell}, and push it facing {facing}."
    ),
    "frames.push": translatable(
        "From {from}, {tried}: leave a footprint and push {cell} facing {facing}."
    ),
    "frames.pop": translatable("From {cell}, {tried}: pop its frame to turn it."),
    "frames.resume": translatable(
        "Back at {cell}, {way} led only to dead ends: pop its frame to turn it."
    ),
    "frames.turn": translatable("Push {cell} back, now facing {facing}."),
    "frames.dead-end": translatable(
        "From {cell}, {tried}, and no direction is left: pop a dead end."
    ),
    "frames.give-up": translatable("Back at {cell}, no direction is left: pop it as a dead end."),
    "queue.start": translatable("Enqueue the start, {cell}, and mark it."),
    "queue.push": translatable("From {from}, {tried}: enqueue {cell}."),
    "queue.push-last": translatable("From {from}, {tried}: enqueue {cell}; then {rest}."),
    "queue.pop": translatable("Dequeue {cell}, the oldest entry, to look at its neighbours."),
    "queue.pop-only": translatable("Dequeue {cell}; {rest}, so nothing is added."),
    "queue.exhausted": translatable("The queue is empty, so there is no route to the exit."),
    "queue.start-bare": translatable("Enqueue the start, {cell}."),
    "queue.pop-marks": translatable("Dequeue {cell}, the oldest entry, and mark it."),
    "queue.pop-marks-only": translatable(
        "Dequeue {cell} and mark it; {rest}, so nothing is added."
    ),
    "queue.drop": translatable(
        "Dequeue {cell}: it is already marked, so this stale copy is dropped."
    ),
    "start-bare": translatable("Push the start, {cell}."),
    "push-last": translatable("From {from}, {tried}: push {cell}; then {rest}."),
    "pop": translatable("Pop {cell}, the newest entry, to look at its neighbours."),
    "pop-only": translatable("Pop {cell}; {rest}, so nothing is added."),
    "pop-marks": translatable("Pop {cell}, the newest entry, and mark it."),
    "pop-marks-only": translatable("Pop {cell} and mark it; {rest}, so nothing is added."),
    "drop": translatable("Pop {cell}: it is already marked, so this stale copy is dropped."),
    "priority.pop-marks": translatable("Pop {cell}, which has the least key, and mark it."),
    "priority.exhausted": translatable(
        "The priority queue is empty, so there is no route to the exit."
    ),
    "walk-exit": translatable("{cell} is the exit: stop, and follow the predecessors back."),
    "walk": translatable("{from} was reached from {cell}."),
    "walk-start": translatable("{from} was reached from the start, {cell}: the path is complete."),
    "plain-push": translatable("Push {entry}."),
    "plain-push-visited": translatable("Push {entry} and mark it."),
    "plain-pop": translatable("Pop {entry}."),
    "plain-pop-visited": translatable("Pop {entry} and mark it."),
    "plain-pop-dead-end": translatable("Pop {entry} as a dead end."),
    "plain-pop-unmarked": translatable("Pop {entry}, and unmark {cell}."),
    "unmark": translatable("Return from {cell} and unmark it."),
    "quit": translatable("There is nowhere to go from here, and the search ends."),
    "calls.start": translatable("Call visit on the start, {cell}: push it and mark it."),
    "calls.push": translatable("From {from}, {tried}: call visit on {cell}."),
    "calls.report": translatable("{cell} is the exit: report the stack as path {number}."),
    "calls.return": translatable("At {cell}, {tried}: return, pop it and unmark it."),
    "calls.return-done": translatable(
        "Nothing is left to try at {cell}: return, pop it and unmark it."
    ),
    "calls.finished": translatable("The first call has returned, so every path has been found."),
    "calls.exhausted": translatable("The first call has returned with no route to the exit."),
}

_REASONS = {
    "comma": translatable("{first}, {second}"),
    "free": translatable("{ways} is free"),
    "wall": translatable("{ways} is a wall"),
    "wall.many": translatable("{ways} are walls"),
    "marked": translatable("{ways} is marked"),
    "marked.many": translatable("{ways} are marked"),
    "outside": translatable("{ways} is off the grid"),
    "outside.many": translatable("{ways} are off the grid"),
}

_CONTAINERS = {
    "stack.name": translatable("Stack"),
    "frames.name": translatable("Stack of frames"),
    "calls.name": translatable("Call stack"),
    "queue.name": translatable("Queue"),
    "frontier.name": translatable("Stack"),
    "priority.name": translatable("Priority queue"),
    "priority.first": translatable("next"),
    "first": translatable("top"),
    "queue.first": translatable("front"),
    "queue.last": translatable("rear"),
    "from": translatable("from {cell}"),
    "more": translatable("{count} more"),
}

_PAGE = {
    "play": translatable("Play"),
    "pause": translatable("Pause"),
    "speed": translatable("{count} steps/s"),
    "speed-one": translatable("1 step/s"),
    "position": translatable("Step {step} of {length}"),
    "path": translatable("Path"),
    "path-number": translatable("Path {number}"),
    "path-steps": translatable("Path {number}: {steps} steps"),
    "paths-so-far": translatable("Paths so far: {found} of {all}"),
    "paths-cut": translatable("Paths so far: {found} of the first {all}, where the search stops"),
    "no-route": translatable(
        "No route. The shaded cells are all that can be reached from the start."
    ),
    "no-path-yet": translatable("The search was cut short at its limit before it found a path."),
    "cell.open": translatable("{cell}, open"),
    "cell.wall": translatable("{cell}, wall"),
    "cell.start": translatable("{cell}, the start"),
    "cell.exit": translatable("{cell}, the exit"),
    "fixed-size": translatable("Your maze must stay {rows} × {cols}."),
    "with-fault": translatable("{solver}, with the fault"),
    "none-printed": translatable("It reports no route."),
    "steps": translatable("path steps"),
    "cells": translatable("path cells"),
    "explored": translatable("cells explored"),
    "expanded": translatable("nodes expanded"),
    "not-yet": translatable("The result appears at the end of the run."),
    "cell.cost": translatable("{cell}, cost {cost}"),
    "choose-cell": translatable("Choose the cell to run to."),
    "no-such-step": translatable("There is no such step after this one."),
    "tree": translatable("Search tree"),
    "tree-cut": translatable("Search tree: the first {count} nodes"),
    "difference": translatable("Go to the first difference, at step {step}"),
    "no-difference": translatable("These two never differ"),
    "score": translatable("Right first time: {right} of {moves}"),
    "practice-done": translatable("Finished: the search is over."),
    "try-again": translatable("The server cannot be reached. Nothing is lost: try again."),
    "busy": translatable("The server is busy with other large jobs. Trying again…"),
    "counting": translatable("Counting all the paths…"),
    "uncounted": translatable("The paths could not be counted just now."),
    "unreachable": translatable("The server cannot be reached. Trying again…"),
    "offline": translatable(
        "The server cannot be reached. Your drawing is kept, and will be retried."
    ),
}


def for_scripts() -> dict[str, str]:
    ways = {f"way.{at}": way.name for at, way in enumerate(DIRECTIONS)}
    phrases = _STEPS | _REASONS | _CONTAINERS | _PAGE | ways
    return {key: translate(text) for key, text in phrases.items()}
