"""What the scripts say. They fill in the `{placeholders}` themselves (static/js/say.js).

A step's sentence is found under `container.action`, or failing that under `action`.
"""

from webapp.search.conventions import DIRECTIONS
from webapp.words import later, translate

_STEPS = {
    "ready": later("Nothing has happened yet. Press Play, or step forward."),
    "start": later("Push the start, {cell}, and mark it."),
    "push": later("From {from}, {tried}: push {cell}."),
    "dead-end": later("At {cell}, {tried}: pop it as a dead end."),
    "found": later("The top is the exit, {cell}, so the stack holds the path."),
    "exhausted": later("The stack is empty, so there is no route to the exit."),
    "cut-short": later("The search has reached its limit and stops here, unfinished."),
    "frames.start": later("Leave a footprint on the start, {cell}, and push it facing {facing}."),
    "frames.push": later(
        "From {from}, {tried}: leave a footprint and push {cell} facing {facing}."
    ),
    "frames.pop": later("From {cell}, {tried}: pop its frame to turn it."),
    "frames.resume": later(
        "Back at {cell}, {way} led only to dead ends: pop its frame to turn it."
    ),
    "frames.turn": later("Push {cell} back, now facing {facing}."),
    "frames.dead-end": later("From {cell}, {tried}, and no direction is left: pop a dead end."),
    "frames.give-up": later("Back at {cell}, no direction is left: pop it as a dead end."),
    "queue.start": later("Enqueue the start, {cell}, and mark it."),
    "queue.push": later("From {from}, {tried}: enqueue {cell}."),
    "queue.push-last": later("From {from}, {tried}: enqueue {cell}; then {rest}."),
    "queue.pop": later("Dequeue {cell}, the oldest entry, to look at its neighbours."),
    "queue.pop-only": later("Dequeue {cell}; {rest}, so nothing is added."),
    "queue.exhausted": later("The queue is empty, so there is no route to the exit."),
    "queue.start-bare": later("Enqueue the start, {cell}."),
    "queue.pop-marks": later("Dequeue {cell}, the oldest entry, and mark it."),
    "queue.pop-marks-only": later("Dequeue {cell} and mark it; {rest}, so nothing is added."),
    "queue.drop": later("Dequeue {cell}: it is already marked, so this stale copy is dropped."),
    "start-bare": later("Push the start, {cell}."),
    "push-last": later("From {from}, {tried}: push {cell}; then {rest}."),
    "pop": later("Pop {cell}, the newest entry, to look at its neighbours."),
    "pop-only": later("Pop {cell}; {rest}, so nothing is added."),
    "pop-marks": later("Pop {cell}, the newest entry, and mark it."),
    "pop-marks-only": later("Pop {cell} and mark it; {rest}, so nothing is added."),
    "drop": later("Pop {cell}: it is already marked, so this stale copy is dropped."),
    "priority.pop-marks": later("Pop {cell}, which has the least key, and mark it."),
    "priority.exhausted": later("The priority queue is empty, so there is no route to the exit."),
    "walk-exit": later("{cell} is the exit: stop, and follow the predecessors back."),
    "walk": later("{from} was reached from {cell}."),
    "walk-start": later("{from} was reached from the start, {cell}: the path is complete."),
    "plain-push": later("Push {entry}."),
    "plain-push-visited": later("Push {entry} and mark it."),
    "plain-pop": later("Pop {entry}."),
    "plain-pop-visited": later("Pop {entry} and mark it."),
    "plain-pop-dead-end": later("Pop {entry} as a dead end."),
    "plain-pop-unmarked": later("Pop {entry}, and unmark {cell}."),
    "unmark": later("Return from {cell} and unmark it."),
    "quit": later("There is nowhere to go from here, and the search ends."),
    "calls.start": later("Call visit on the start, {cell}: push it and mark it."),
    "calls.push": later("From {from}, {tried}: call visit on {cell}."),
    "calls.report": later("{cell} is the exit: report the stack as path {number}."),
    "calls.return": later("At {cell}, {tried}: return, pop it and unmark it."),
    "calls.return-done": later("Nothing is left to try at {cell}: return, pop it and unmark it."),
    "calls.finished": later("The first call has returned, so every path has been found."),
    "calls.exhausted": later("The first call has returned with no route to the exit."),
}

_REASONS = {
    "comma": later("{first}, {second}"),
    "free": later("{ways} is free"),
    "wall": later("{ways} is a wall"),
    "wall.many": later("{ways} are walls"),
    "marked": later("{ways} is marked"),
    "marked.many": later("{ways} are marked"),
    "outside": later("{ways} is off the grid"),
    "outside.many": later("{ways} are off the grid"),
}

_CONTAINERS = {
    "stack.name": later("Stack"),
    "frames.name": later("Stack of frames"),
    "calls.name": later("Call stack"),
    "queue.name": later("Queue"),
    "frontier.name": later("Stack"),
    "priority.name": later("Priority queue"),
    "priority.first": later("next"),
    "first": later("top"),
    "queue.first": later("front"),
    "queue.last": later("rear"),
    "from": later("from {cell}"),
    "more": later("{count} more"),
}

_PAGE = {
    "play": later("Play"),
    "pause": later("Pause"),
    "speed": later("{count} steps/s"),
    "speed-one": later("1 step/s"),
    "position": later("Step {step} of {length}"),
    "path": later("Path"),
    "path-number": later("Path {number}"),
    "path-steps": later("Path {number}: {steps} steps"),
    "paths-so-far": later("Paths so far: {found} of {all}"),
    "paths-cut": later("Paths so far: {found} of the first {all}, where the search stops"),
    "no-route": later("No route. The shaded cells are all that can be reached from the start."),
    "no-path-yet": later("The search was cut short at its limit before it found a path."),
    "cell.open": later("{cell}, open"),
    "cell.wall": later("{cell}, wall"),
    "cell.start": later("{cell}, the start"),
    "cell.exit": later("{cell}, the exit"),
    "fixed-size": later("Your maze must stay {rows} × {cols}."),
    "with-fault": later("{solver}, with the fault"),
    "none-printed": later("It reports no route."),
    "steps": later("path steps"),
    "cells": later("path cells"),
    "explored": later("cells explored"),
    "expanded": later("nodes expanded"),
    "not-yet": later("The result appears at the end of the run."),
    "cell.cost": later("{cell}, cost {cost}"),
    "choose-cell": later("Choose the cell to run to."),
    "no-such-step": later("There is no such step after this one."),
    "tree": later("Search tree"),
    "tree-cut": later("Search tree: the first {count} nodes"),
    "difference": later("Go to the first difference, at step {step}"),
    "no-difference": later("These two never differ"),
    "score": later("Right first time: {right} of {moves}"),
    "practice-done": later("Finished: the search is over."),
    "try-again": later("The server cannot be reached. Nothing is lost: try again."),
    "busy": later("The server is busy with other large jobs. Trying again…"),
    "counting": later("Counting all the paths…"),
    "uncounted": later("The paths could not be counted just now."),
    "unreachable": later("The server cannot be reached. Trying again…"),
    "offline": later("The server cannot be reached. Your drawing is kept, and will be retried."),
}


def for_scripts() -> dict[str, str]:
    ways = {f"way.{at}": way.name for at, way in enumerate(DIRECTIONS)}
    phrases = _STEPS | _REASONS | _CONTAINERS | _PAGE | ways
    return {key: translate(text) for key, text in phrases.items()}
