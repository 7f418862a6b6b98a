"""`mazetrace watch`: record a program, save its run, and open that in a browser."""

import argparse
import html
import json
import re
import sys
import tempfile
import webbrowser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from webapp.commands.mazes import bytes_of
from webapp.maze.grid import parse_cell, parse_size
from webapp.maze.read import parse_hints, read_text
from webapp.programs.building import Program
from webapp.programs.inference.choosing import Hints
from webapp.programs.inference.telling import tell
from webapp.programs.recording import Recording, record
from webapp.search.method import Method
from webapp.tutor.programs import watched
from webapp.tutor.programs.logs import watch_log
from webapp.tutor.programs.records import Source, undecoded
from webapp.tutor.programs.watched import Watched
from webapp.words import InputError

_INPUT = re.compile(rb"\b(scanf|cin|getchar|input|stdin|System\.in)\b")


def run(options: argparse.Namespace) -> None:
    with ThreadPoolExecutor(1) as meanwhile:
        if not (options.json or options.site):
            meanwhile.submit(import_module, "webapp.server.viewer")
        found = _logged(options) if options.log else _recorded(options)
    name = options.save or f"{Path(options.log or options.sources[0]).stem}.run.json"
    if options.save or not options.json:
        Path(name).write_text(watched.text_of(found))
    if options.json:
        print(json.dumps(found.summary()))
        return
    print(*found.reading(), *filter(None, [found.ending()]), sep="\n")
    print(f"The run is saved as {name}, which any Mazetrace site opens at /watch.")
    _show(f"/watch#{watched.query_of(found)}", options.site)


def _logged(options: argparse.Namespace) -> Watched:
    hints = parse_hints(options.wall, options.start, options.exit)
    reading = read_text(options.decode(bytes_of(options.sources[0])), hints)
    print(reading.read_as, file=sys.stderr)
    text, name = options.decode(bytes_of(options.log)), Path(options.log).name
    return watch_log(reading.maze, Method(), text, name, options.container)


def _recorded(options: argparse.Namespace) -> Watched:
    start, end = (parse_cell(text) if text else None for text in (options.start, options.exit))
    size = parse_size(options.size) if options.size else None
    hints = Hints(options.maze, options.container, start, end, size)
    program = Program.of(options.sources, options.decode)
    given = bytes_of(options.stdin) if options.stdin else b""
    with tempfile.TemporaryDirectory() as folder:
        recording = record(program, given, options.seconds, Path(folder))
    try:
        found = tell(recording.journal, _sources(recording), hints)
    except InputError as error:
        raise InputError("\n".join([*_circumstances(recording, options), str(error)])) from error
    return replace(found, output=undecoded(recording.output)[: watched.MOST_OUTPUT])


def _sources(recording: Recording) -> list[Source]:
    """A file beside the program that it never ran is none of the run's business."""
    used = {step.file for step in recording.journal.steps}
    sources = [
        Source(path.name, undecoded(path.read_bytes())) if at in used else Source("", "")
        for at, path in enumerate(recording.files[: max(used) + 1])
    ]
    if sum(len(source.text) for source in sources) > watched.MOST_SOURCE:
        raise InputError(f"A program to watch has at most {watched.MOST_SOURCE:,} characters.")
    return sources


def _circumstances(recording: Recording, options: argparse.Namespace) -> Iterator[str]:
    journal, last = recording.journal, recording.journal.steps[-1]
    place = f"line {last.line} of {recording.files[last.file].name}"
    endings = {
        "crashed": f"The program crashed at {place}: {journal.why}",
        "cut-short": f"The program was stopped at {place}. To give it longer, add --seconds N.",
    }
    if journal.ended in endings:
        yield endings[journal.ended]
    if not options.stdin and any(_INPUT.search(path.read_bytes()) for path in recording.files):
        yield "It was given no input. To give it some, add --stdin FILE."


def _show(address: str, site: str | None) -> None:
    if not site:
        from webapp.server.viewer import serve

        return serve(_onward(address), lambda url: _open(url, f"It is at {url} until Ctrl+C."))
    # An address this long cannot be passed on a command line. The browser may read the file late.
    with tempfile.NamedTemporaryFile("w", suffix=".html", delete=False) as page:
        page.write(_onward(site.rstrip("/") + address))
    return _open(Path(page.name).as_uri(), f"If no page opens, drop that file on {site}/watch")


def _onward(address: str) -> str:
    link = html.escape(address)
    return f'<!DOCTYPE html><meta http-equiv="refresh" content="0; url={link}"><a href="{link}">Mazetrace</a>'


def _open(url: str, message: str) -> None:
    print(message, flush=True)
    webbrowser.open(url)
