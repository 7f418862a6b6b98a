"""The routes of the pages and the API: one thin blueprint a feature."""

from webapp.views import (
    api,
    bug_hunt,
    checking,
    compare,
    exporting,
    health,
    importing,
    lab,
    lessons,
    practice,
    sharing,
    voting,
    watching,
    worksheets,
)
from webapp.views.homework import (
    answering,
    authoring,
    courses,
    grades,
    lesson_editing,
    lesson_teaching,
    lesson_work,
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
    *(lab, compare, lessons, importing, exporting, sharing, api, health),
    *(practice, bug_hunt, checking, watching, worksheets, polling, voting),
    *(teaching, signing_in, courses, staffing, people, rosters),
    *(authoring, answering, marking, grades, progress),
    *(lesson_editing, lesson_teaching, lesson_work),
]
BLUEPRINTS = [feature.blueprint for feature in _FEATURES]
