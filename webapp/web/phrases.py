"""What the scripts say. They fill in the `{placeholders}` themselves (static/js/say.js)."""

from webapp.search.conventions import DIRECTIONS
from webapp.search.storage import KINDS
from webapp.words import translatable, translate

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

_LEGEND = {
    "legend.wall": translatable("wall"),
    "legend.held": translatable("in the container"),
    "legend.trail": translatable("way back"),
    "legend.footprint": translatable("marked"),
    "legend.visited": translatable("visited"),
    "legend.arrow": translatable("predecessor"),
    "legend.other": translatable("from the exit"),
    "legend.dead": translatable("dead end"),
    "legend.current": translatable("current"),
    "legend.path": translatable("path"),
    "legend.printed": translatable("as printed"),
}

# By the cost of entering.
TERRAIN = {
    2: translatable("grass"),
    3: translatable("meadow"),
    4: translatable("scrub"),
    5: translatable("woods"),
    6: translatable("forest"),
    7: translatable("thicket"),
    8: translatable("jungle"),
    9: translatable("swamp"),
}

_PAGE = {
    "bound": translatable("bound {bound}"),
    "stale": translatable("stale"),
    "ready": translatable("Nothing has happened yet. Press Play, or step forward."),
    "ready-mouse": translatable(
        "Press Play to watch the search. Drag on the maze to draw walls, or paste your own."
    ),
    "ready-touch": translatable("Press Play to watch the search, or tap the pencil to draw walls."),
    "pencil": translatable("To draw, tap the pencil first."),
    "solving": translatable("Solving…"),
    "empty": translatable("empty"),
    "more": translatable("{count} more"),
    "play": translatable("Play"),
    "pause": translatable("Pause"),
    "speed": translatable("{count} steps/s"),
    "speed-one": translatable("1 step/s"),
    "position": translatable("Step {step} of {length}"),
    "path": translatable("Path"),
    "path-number": translatable("Path {number}"),
    "path-printed": translatable("What it prints"),
    "path-steps": translatable("Path {number}: {count} steps"),
    "path-cells": translatable("Path {number}: {count} cells"),
    "paths-so-far": translatable("Paths so far: {found} of {all}"),
    "paths-cut": translatable("Paths so far: {found} of the first {all}, where the search stops"),
    "no-route": translatable("There is no route from the start to the exit."),
    "no-route-shaded": translatable(
        "No route. The shaded cells are all that can be reached from the start."
    ),
    "no-path-yet": translatable("The search was cut short at its limit before it found a path."),
    "cell.open": translatable("{cell}, open"),
    "cell.wall": translatable("{cell}, wall"),
    "cell.start": translatable("{cell}, the start"),
    "cell.exit": translatable("{cell}, the exit"),
    "none-printed": translatable("It reports no route."),
    "steps": translatable("path steps"),
    "cells": translatable("path cells"),
    "explored": translatable("cells explored"),
    "expanded": translatable("nodes expanded"),
    "not-yet": translatable("The result appears at the end of the run."),
    "cell.cost": translatable("{cell}, cost {cost}"),
    "choose-cell": translatable("Choose the cell to run to."),
    "no-such-step": translatable("There is no such step after this one."),
    "difference": translatable("Go to the first difference, at step {step}"),
    "no-difference": translatable("These two never differ"),
    "score": translatable("Right first time: {right} of {moves}"),
    "practice-done": translatable("Finished: the search is over."),
    "last-move": translatable("Just done: {sentence}"),
    "harmless": translatable(
        "On this maze the fault changes no push, pop or path. Can you draw one on which it does?"
    ),
    "path-step": translatable("Path {number}: 1 step"),
    "your-move": translatable("To {push}, choose a cell. To {pop}, choose an entry."),
    "counting": translatable("Counting all the paths…"),
    "uncounted": translatable("The paths could not be counted just now."),
}


_ANSWERS = {
    "saving": translatable("Saving the draft…"),
    "saved": translatable("Draft saved. It is not submitted."),
    "unsaved": translatable(
        "The draft is kept in this browser, but has not reached the server. Trying again…"
    ),
    "unsaved-here": translatable("The draft is kept in this browser only."),
    "unkept": translatable(
        "The draft has not reached the server, and this browser cannot keep it. Leave this page open."
    ),
    "other-drawing": translatable("(The same words, and another drawing.)"),
    "continuing": translatable("This is now your draft."),
    "submit": translatable("Submit"),
    "submitting": translatable("Submitting…"),
    "slow": translatable(
        "The server has not answered yet. Until you see a receipt, this is not submitted."
    ),
    "retrying": translatable(
        "No receipt has come yet, so this may not be submitted. Keep this page open: it is being sent again."
    ),
    "unconfirmed": translatable(
        "No receipt came, so this may not be submitted. Press Submit again: the same answer cannot count twice."
    ),
    "not-submitted": translatable("Not submitted, and no attempt was used."),
    "wrong-size": translatable(
        "That maze is {rows} × {cols}, but this question takes {wanted}. It was not used."
    ),
    "at-most": translatable("at most {side} × {side}"),
    "fixed-parts": translatable(
        "The maze was used, but the fixed start, exit and framed cells were put back."
    ),
}


_TREE = {
    "tree": translatable("Search tree"),
    "tree-cut": translatable("Search tree: the first {count} nodes"),
    "legend.left": translatable("has left it"),
}

_WORKBENCH = {
    "field.distance": translatable("steps from the start"),
    "field.distances": translatable("steps from its own end"),
    "field.g": translatable("g, the cost so far"),
    "field.h": translatable("h, the distance left"),
    "field.f": translatable("f, the key"),
    "field.numbers": translatable("numbers: {name}"),
    "legend.cheapest": translatable("a cheapest path"),
    "dearer": translatable("This path costs {more} more than the cheapest, which is dotted."),
    "dearer.over": translatable(
        "At the ringed cell, {cell}, the estimate is {estimate}, but only {left} is left."
    ),
    "dearer.early": translatable(
        "The estimate falls faster than the cost rises, so a cell was marked before its cheapest way was found."
    ),
    "dearer.greedy": translatable("Greedy search does not count the cost so far."),
    "lucky": translatable(
        "The estimate can be too high, but here the path is still a cheapest one."
    ),
}

# What a line does, and each test's outcome.
_LINES = {
    "line": translatable("Line {number} changes neither the container nor the marks."),
    "line.call": translatable("Call visit on {to}."),
    "line.walk": translatable("Follow the predecessors back."),
    "line.cell": translatable("The cell in hand is {cell}."),
    "line.to": translatable("Look {way} from {cell}, at {to}."),
    "line.start": translatable("The first position is the start, {to}."),
    "line.turn": translatable("Turn the frame to face {way}."),
    "line.key": translatable("{to} would have {keys}."),
    "line.side": translatable("It is the other side's turn."),
    "line.mark": translatable("Leave a footprint on {to}."),
    "line.g": translatable("The cost so far of {to} would be {g}."),
    "line.break": translatable("Leave the loop."),
    "line.continue": translatable("Go on to the loop's next turn."),
    "line.print": translatable("Print the path."),
    "line.return": translatable("Return to the caller."),
    "line.end": translatable("The search is over."),
    "more.yes": translatable("An entry is left."),
    "more.no": translatable("No entry is left."),
    "more-sides.yes": translatable("Both queues have entries."),
    "more-sides.no": translatable("One queue is empty."),
    "exit.yes": translatable("{cell} is the exit."),
    "exit.no": translatable("{cell} is not the exit."),
    "arrived.yes": translatable("{to} is the exit."),
    "arrived.no": translatable("{to} is not the exit."),
    "each.yes": translatable("The next direction from {cell} is {way}."),
    "each.no": translatable("Every direction from {cell} has been tried."),
    "free.yes": translatable("{to} is open and unmarked."),
    "free.no": translatable("{to} fails the test."),
    "free.passes": translatable("{to} passes the test."),
    "free.wall": translatable("{to} is a wall."),
    "free.marked": translatable("{to} is marked."),
    "free.outside": translatable("{to} is off the grid."),
    "stuck.yes": translatable("No direction from {cell} was free."),
    "stuck.no": translatable("A neighbour of {cell} was pushed."),
    "stale.yes": translatable("{cell} is already marked, so this copy is stale."),
    "stale.no": translatable("{cell} is not marked yet."),
    "spent.yes": translatable("The frame of {cell} has used its last direction."),
    "spent.no": translatable("The frame of {cell} has a direction left."),
    "retreats.yes": translatable("The frame of {cell} has used its last direction."),
    "retreats.no": translatable("The frame of {cell} has a direction left, or was the last frame."),
    "quits.yes": translatable("The top frame has used its last direction."),
    "quits.no": translatable("The top frame has a direction left."),
    "chain.yes": translatable("The way back has reached {k}."),
    "chain.no": translatable("No predecessor is left."),
    "level.yes": translatable("Cells left in this level: {n}."),
    "level.no": translatable("This level is done."),
    "met.yes": translatable("The other side has marked {to}: they meet."),
    "met.no": translatable("The other side has not marked {to}."),
    "past.yes": translatable("The key of {to} is past the bound of {bound}."),
    "past.no": translatable("The key of {to} is within the bound of {bound}."),
    "found.yes": translatable("The exit has been found."),
    "found.no": translatable("The exit has not been found."),
    "rounds.yes": translatable("There is a bound to try."),
    "rounds.no": translatable("Nothing was cut off, so no bound is left to try."),
}

_STORAGE = {
    "overflow": translatable(
        "It overflowed at step {step}, where a program would stop. The run goes on as if there were room, which takes a capacity of {needed}."
    ),
    "ring-in-c": translatable("Of the listings, only BFS in C keeps its queue so."),
    "overflows": translatable("Overflow: the queue is full, so {cell} cannot enter."),
    "heap": translatable("The first four levels of the heap, as a tree"),
    "heap-cut": translatable("The heap is drawn for the first {count} steps."),
}

_LESSONS = {
    "watch": translatable("Watch"),
    "next": translatable("Next"),
    "swap": translatable("Swap: {name}"),
    "skip": translatable("Skip"),
    "finish": translatable("Finish"),
    "scene": translatable("{number} of {count}"),
    "outcome.right": translatable("correct"),
    "outcome.wrong": translatable("not right"),
    "outcome.answered": translatable("answered"),
    "outcome.open": translatable("not answered"),
    "tried": translatable("Questions answered: {answered} of {count}."),
    "were-right": translatable("Right: {right}."),
    "cost": translatable("cost"),
    "chosen": translatable("Your choice: {cell}"),
    "sending": translatable("Sending your vote…"),
}


def for_scripts() -> dict[str, str]:
    ways = {f"way.{at}": way.name for at, way in enumerate(DIRECTIONS)}
    terrain = {f"terrain.{cost}": name for cost, name in TERRAIN.items()}
    return _translated(_REASONS | _LEGEND | _PAGE | ways | terrain)


def for_parts() -> dict[str, str]:
    """What the scripts that are fetched on demand need besides."""
    rules = {
        f"rule.{each}.{name}": kind.rule for each in KINDS for name, kind in KINDS[each].items()
    }
    return _translated(_TREE | _WORKBENCH | _LINES | _STORAGE | rules)


def for_answers() -> dict[str, str]:
    """What a homework question needs besides, and the lab need not carry."""
    return _translated(_ANSWERS)


def for_lessons() -> dict[str, str]:
    return _translated(_LESSONS)


def _translated(phrases: dict[str, str]) -> dict[str, str]:
    return {key: translate(text) for key, text in phrases.items()}
