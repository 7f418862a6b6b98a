"""The routes of the pages and the API: one thin blueprint a feature."""

from webapp.views import (
    api,
    bug_hunt,
    checking,
    compare,
    examples,
    exporting,
    health,
    importing,
    lab,
    practice,
    sharing,
    voting,
    worksheets,
)
from webapp.views.homework import (
    answering,
    authoring,
    courses,
    grades,
    marking,
    people,
    polling,
    progress,
    rosters,
    signing_in,
    staffing,
    teaching,
)

_FEATURES = [
    *(lab, compare, examples, importing, exporting, sharing, api, health),
    *(practice, bug_hunt, checking, worksheets, polling, voting),
    *(teaching, signing_in, courses, staffing, people, rosters),
    *(authoring, answering, marking, grades, progress),
]
BLUEPRINTS = [feature.blueprint for feature in _FEATURES]
