"""A programming lab. The student's machine runs the program, and the site grades its outputs."""

import re

from webapp import fields
from webapp.fields import Form
from webapp.maze import code, write
from webapp.search.method import Method
from webapp.tutor.programs import lab, suite
from webapp.tutor.programs.lab import Lab
from webapp.tutor.programs.marking import Outcome
from webapp.tutor.programs.records import decoded
from webapp.tutor.questions.kind import Json, QuestionKind, Result, method_in, ticked
from webapp.words import InputError, _, translatable

_MOST_WEIGHT = 100
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class ProgrammingLab(QuestionKind):
    name, label = "lab", translatable("Programming lab")
    takes_program = True

    def configure(self, form: Form) -> Json:
        weights = {
            name: fields.whole(form, f"weight {name}", _(kind.label), 0, _MOST_WEIGHT)
            for name, kind in suite.KINDS.items()
        }
        if not any(weight for name, weight in weights.items() if name != "no-route"):
            raise InputError(_("Give a weight to some kind of maze that has a route."))
        method = Method.parse(form)
        if method.solver.is_exponential and method.conventions.has_diagonals:
            raise InputError(
                _("In eight directions, these mazes have too many paths for this solver.")
            )
        settings = {"method": method.options(), "size": [lab.SIDE, lab.SIDE]}
        return settings | {"weights": weights, "strict": bool(form.get("strict"))}

    def form_of(self, settings: Json) -> dict[str, str]:
        form = {f"weight {name}": str(weight) for name, weight in settings["weights"].items()}
        form |= super().form_of(settings) | ticked(strict=settings["strict"])
        del form["size"]
        return form

    def generate(self, settings: Json, seed: str) -> Json:
        """The first maze is shown, as a sample."""
        mazes = lab.deal(method_in(settings), seed)
        sample = write.native(code.decode(mazes[0][1]))
        return {"solver": settings["method"]["solver"], "maze": sample, "mazes": mazes}

    def fits(self, settings: Json, task: Json) -> bool:
        return bool(task["solver"] == settings["method"]["solver"])

    can_regrade = fits

    def parse(self, settings: Json, task: Json, form: Form) -> Json:
        """`text` is the source, which is for staff to read."""
        if not form.get("submission"):
            raise InputError(_("Choose the file that the runner made, submission.json."))
        sources, outcomes = lab.read_submission(form["submission"], task["mazes"])
        texts = (f"── {source.name} ──\n{decoded(source.text).rstrip()}" for source in sources)
        runs = [list(map(_storable, outcome)) for outcome in outcomes]
        return {"text": _storable("\n\n".join(texts).replace("\r\n", "\n")), "runs": runs}

    def grade(self, settings: Json, task: Json, answer: Json) -> Result:
        own = Lab.of(settings, task["mazes"])
        marker = own.marker
        marks = list(map(marker.mark, own.cases, map(Outcome._make, answer["runs"])))
        shares = own.shares(marks)
        feedback = {"shares": [share._asdict() for share in shares]}
        return Result(lab.credit_of(shares), feedback | {"causes": marker.diagnose(marks).causes})


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)
