"""Values from forms, checked. `label` is the field's name as the user sees it."""

import re
import unicodedata
from collections.abc import Mapping

from webapp.words import InputError, _

Form = Mapping[str, str]


def text(form: Form, name: str, label: str, longest: int = 200, required: bool = True) -> str:
    value = re.sub("[\0-\x08\x0b-\x1f]", "", form.get(name, "")).strip()
    if required and not value:
        raise InputError(_("“{label}” is needed.", label=label))
    if len(value) > longest:
        raise InputError(
            _("“{label}” can have at most {count} characters.", label=label, count=longest)
        )
    return value


def optional_number(form: Form, name: str, label: str, low: float, high: float) -> float | None:
    value = unicodedata.normalize("NFKC", form.get(name, "")).strip()
    if not value:
        return None
    if not re.fullmatch(r"\d{1,9}(\.\d{1,9})?", value) or not low <= float(value) <= high:
        raise InputError(
            _(
                "“{label}” must be a number from {low:g} to {high:g}.",
                label=label,
                low=low,
                high=high,
            )
        )
    return float(value)


def number(form: Form, name: str, label: str, low: float, high: float) -> float:
    value = optional_number(form, name, label, low, high)
    if value is None:
        raise InputError(_("“{label}” is needed.", label=label))
    return value


def whole(
    form: Form, name: str, label: str, low: int, high: int, default: int | None = None
) -> int:
    if default is not None and not form.get(name, "").strip():
        return default
    value = number(form, name, label, low, high)
    if not value.is_integer():
        raise InputError(_("“{label}” must be a whole number.", label=label))
    return int(value)
