"""A zip of mazes that expose faults, each with the output that a right program gives."""

import io
import zipfile

from webapp import fields
from webapp.fields import Form
from webapp.maze.grid import parse_size
from webapp.maze.write import FORMATS
from webapp.search.conventions import choose
from webapp.search.method import Method
from webapp.tutor.checking.outputs import as_text
from webapp.tutor.exposing import band, exposes, exposing_maze
from webapp.tutor.faults import faults_of
from webapp.words import _

MOST_CASES = 20


def make_pack(options: Form) -> bytes:
    method, (rows, cols) = Method.parse(options), parse_size(options.get("size", ""))
    form, layout = (
        choose(options, "form", ("path", "log")) or "path",
        FORMATS[choose(options, "format", FORMATS) or "judge"],
    )
    seed, data = fields.text(options, "seed", _("Seed (any text)"), 80, False), io.BytesIO()
    with_costs = bool(options.get("costs"))
    faults = faults_of(method, form, with_costs)
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(1, fields.whole(options, "count", _("Mazes"), 1, MOST_CASES) + 1):
            maze = exposing_maze(f"{seed} {number}", rows, cols, method, form, with_costs)
            archive.writestr(f"{number:02}.{layout.suffix}", layout.write(maze))
            archive.writestr(f"{number:02}.out", as_text(right := method.run(maze), form))
            faults = [fault for fault in faults if exposes(right, fault, method, form)]
        fewest, most = band(rows, cols, method)
        about = [
            " ".join(f"--{name} {value}" for name, value in method.options().items()),
            _(
                "Each maze takes {fewest} to {most} steps, and gives a wrong answer under each of these faults:",
                fewest=fewest,
                most=most,
            ),
            *(f"- {_(fault.label)}" for fault in faults),
        ]
        archive.writestr("README.txt", "\n".join(about) + "\n")
    return data.getvalue()
