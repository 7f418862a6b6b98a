"""What the scripts say. They fill in the `{placeholders}` themselves (static/js/say.js)."""

from webapp.search.conventions import DIRECTIONS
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
    "legend.costly": translatable("cost to enter"),
    "legend.held": translatable("in the container"),
    "legend.trail": translatable("way back"),
    "legend.footprint": translatable("marked"),
    "legend.visited": translatable("visited"),
    "legend.left": translatable("has left it"),
    "legend.arrow": translatable("predecessor"),
    "legend.distance": translatable("steps from the start"),
    "legend.dead": translatable("dead end"),
    "legend.current": translatable("current"),
    "legend.path": translatable("path"),
    "legend.printed": translatable("as printed"),
}

_PAGE = {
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
    "tree": translatable("Search tree"),
    "tree-cut": translatable("Search tree: the first {count} nodes"),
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


def for_scripts() -> dict[str, str]:
    ways = {f"way.{at}": way.name for at, way in enumerate(DIRECTIONS)}
    return _translated(_REASONS | _LEGEND | _PAGE | ways)


def for_answers() -> dict[str, str]:
    """What a homework question needs besides, and the lab need not carry."""
    return _translated(_ANSWERS)


def _translated(phrases: dict[str, str]) -> dict[str, str]:
    return {key: translate(text) for key, text in phrases.items()}
