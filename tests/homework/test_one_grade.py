"""Whatever is done, in any order, every page and export shows the grade that a model of the rules gives."""

import functools
import io
import itertools
import math
import random
import re
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from tests.school import FULL, GOALS, NONE, PART

pytestmark = pytest.mark.homework

NOON = datetime(2027, 6, 1, 16, tzinfo=UTC)  # in New York, far from a change of clocks
MEETS = {FULL: (6, 2), PART: (4, 1), NONE: (None, 4)}  # the shortest path, and the walls


def local(day):
    return f"2027-06-{1 + day:02}T12:00"


class Model:
    """The manual's rules, in whole days from the first of June."""

    def __init__(self):
        self.today, self.due, self.b_due, self.late_days, self.percent = 0, 1, None, 2, 20
        self.worth, self.shortest = {"design": 10, "open": 10}, 6
        self.section, self.extension, self.dropped = {"1": "A", "2": "A"}, {}, set()
        self.attempts = {key: [] for key in itertools.product("12", self.worth)}
        self.marks = {}  # a share of the points, and how many attempts there were

    def class_due(self, student):
        return self.b_due if self.section[student] == "B" and self.b_due is not None else self.due

    def days_late(self, student, day):
        return max(0, day - max(self.class_due(student), self.extension.get(student, 0)))

    def is_closed(self, student):
        return self.days_late(student, self.today) > self.late_days

    def credit(self, maze):
        steps, walls = MEETS[maze]
        is_long, has_walls = steps is not None and steps >= self.shortest, 1 <= walls <= 3
        if self.shortest == 4:  # which the untouched grid meets, so it can only be lost
            return float(is_long and has_walls)
        return 0.75 * is_long + 0.25 * has_walls

    def points(self, student, question):
        attempts, worth = self.attempts[student, question], self.worth[question]
        if (student, question) in self.marks:
            return self.marks[student, question][0] * worth
        if not attempts:
            return 0 if self.is_closed(student) else None
        if question == "open":
            return None
        kept = (
            max(0, 100 - self.percent * self.days_late(student, day)) / 100 for day, *_ in attempts
        )
        return max(
            share * credit * worth for share, (_, _, credit) in zip(kept, attempts, strict=True)
        )

    def total(self, student):
        parts = [self.points(student, question) for question in self.worth]
        return None if parts == [None, None] else sum(part or 0 for part in parts)

    def awaits(self, student):
        return any(
            len(self.attempts[student, question])
            > self.marks.get((student, question), (0, unread))[1]
            for question, unread in (("design", math.inf), ("open", 0))
        )


def shown(text):
    return None if text in ("–", "", None) else pytest.approx(float(text), abs=0.011)


def grades_on(page):
    return re.findall(r'class="points">([\d.–]+)', page.text)


def previewed(change):
    """A preview comes just when the change moves the grade of someone who stays enrolled."""

    @functools.wraps(change)
    def checked(self, *arguments):
        model, previews, dropped = self.model, self.owner.previews, set(self.model.dropped)
        before = {key: model.points(*key) for key in model.attempts}
        change(self, *arguments)
        staying = [key for key in before if key[0] not in dropped | model.dropped]
        has_moved = any(
            model.points(*key) != pytest.approx(before[key], abs=0.006) for key in staying
        )
        assert (self.owner.previews > previews) == has_moved

    return checked


class Term:
    def __init__(self, school, clock):
        self.school, self.owner, self.clock, self.model = school, school.owner, clock, Model()
        self.questions = {
            "design": school.question,
            "open": school.add_question("open", size="3x3"),
        }
        self.receipts = {}
        self.wait(0)
        school.import_roster("Number,Name,Section\n1,One,A\n2,Two,A")
        self.students = {number: school.student(number) for number in "12"}
        self.set_terms(0, 2, 3, 20)

    def wait(self, days):
        self.model.today += days
        self.clock((NOON + timedelta(days=self.model.today, hours=-1)).isoformat())

    def submit(self, student, question, maze):
        model, attempts = self.model, self.model.attempts[student, question]
        reply = self.students[student].answer(self.questions[question], maze, text="Essay")
        is_repeat = bool(attempts) and attempts[-1][1] == maze
        is_taken = not (model.is_closed(student) or student in model.dropped)
        assert (reply.status_code == 303) == (is_repeat or is_taken)
        if is_taken and not is_repeat:
            attempts.append((model.today, maze, model.credit(maze)))
            self.receipts.setdefault((student, question), reply.location)

    def mark(self, student, question, share):
        form, key = {"comment": "Read."}, (student, question)
        if share == "automatic":
            form["automatic"] = ""
            self.model.marks.pop(key, None)
        elif share != "comment":
            form["points"] = f"{share * self.model.worth[question]:g}"
            self.model.marks[key] = share, len(self.model.attempts[key])
        self.owner.mark(self.questions[question], self.students[student], **form)

    @previewed
    def extend(self, student, days):
        self.model.extension[student] = day = self.model.class_due(student) + days
        self.owner.do(self.students[student].work, due_at=local(day))

    @previewed
    def set_terms(self, due, b_due, late_days, percent):
        vars(self.model).update(due=due, b_due=b_due, late_days=late_days, percent=percent)
        section = {} if b_due is None else {"due for B": local(b_due)}
        self.school.set_terms(
            due_at=local(due), late_days=late_days, late_percent=percent, **section
        )

    @previewed
    def edit(self, worth, shortest):
        self.model.worth["design"], self.model.shortest = worth, shortest
        goals = GOALS | {"shortest_low": shortest}
        self.owner.do(f"{self.school.question}/edit", prompt="Draw.", points=worth, **goals)

    @previewed
    def regrade(self):
        for student in "12":
            attempts = self.model.attempts[student, "design"]
            attempts[:] = [(day, maze, self.model.credit(maze)) for day, maze, _credit in attempts]
        self.owner.do(self.owner.finish(f"{self.school.question}/regrade").request.full_path)

    @previewed
    def import_roster(self, listed):
        self.model.section |= listed
        self.model.dropped = set("12") - set(listed)
        text = "Number,Name,Section\n" + "".join(f"{n},Name,{s}\n" for n, s in listed.items())
        self.school.import_roster(text, drop=[self.students[n].id for n in self.model.dropped])

    def students_see_their_grades(self):
        for number, student in self.students.items():
            expected = [self.model.points(number, question) for question in self.questions]
            home = student.get(self.school.course)
            assert list(map(shown, grades_on(home))) == [p for p in expected if p is not None]
            assert list(map(shown, grades_on(self.owner.get(student.work)))) == expected
            for (question, path), points in zip(self.questions.items(), expected, strict=True):
                for page in filter(None, [path, self.receipts.get((number, question))]):
                    assert shown(next(iter(grades_on(student.get(page))), None)) == points

    def staff_see_the_same(self):
        model, school = self.model, self.school
        enrolled = sorted(set("12") - model.dropped)
        cells = re.findall(
            r'/work/[\d/]+">([\d.–]+)([^<]*)', self.owner.get(f"{school.course}/gradebook").text
        )
        assert [(shown(points), "?" in signs) for points, signs in cells] == [
            (model.total(n), model.awaits(n)) for n in enrolled
        ]
        assert list(map(shown, school.points())) == list(map(model.total, enrolled))
        ready = [
            model.total(n) for n in enrolled if model.total(n) is not None and not model.awaits(n)
        ]
        assert [shown(row[-1]) for row in school.grades("canvas")[2:]] == ready
        assert [shown(row[-1]) for row in school.grades("moodle")[1:]] == ready
        exhibited = [model.points(n, "design") for n in enrolled if model.attempts[n, "design"]]
        gallery = self.owner.get(f"{school.question}/gallery")
        assert list(map(shown, grades_on(gallery))) == sorted(exhibited, reverse=True)

    def the_zip_says_the_same(self):
        with self.owner.finish(f"{self.school.course}/work.zip") as reply:
            archive = zipfile.ZipFile(io.BytesIO(reply.data))
        for number in {number for number, _question in self.receipts}:
            text = archive.read(f"work/{number}-{self.students[number].id}.txt").decode()
            written = re.findall(r"question \d: (\S+) /", text)
            assert list(map(shown, written)) == [
                self.model.points(number, q) for q in self.questions
            ]


def a_days_doings(term, chance):
    """Every kind of thing that can happen, in any order."""
    pick, days = chance.choice, range(3)
    doings = [
        (term.extend, pick("12"), pick(days)),
        (term.set_terms, pick(days), pick([None, 2, 4]), pick([0, 3, 5]), pick([10, 20, 35])),
        (term.edit, pick([7, 10]), pick([4, 6])),
        (term.regrade,),
        (term.import_roster, {student: pick("AB") for student in pick(["12", "12", "12", "1"])}),
    ]
    for question in "design", "design", "open":
        doings.append((term.submit, pick("12"), question, pick(list(MEETS))))
    for question in "design", "open":
        doings.append((term.mark, pick("12"), question, pick([0, 0.3, "comment", "automatic"])))
    return chance.sample(doings, len(doings))


@pytest.mark.parametrize("seed", range(3))
def test_one_grade_is_told_everywhere(school, clock, seed):
    term, chance = Term(school, clock), random.Random(seed)
    for _day in range(4):
        term.wait(1)
        for action, *arguments in a_days_doings(term, chance):
            print(action.__name__, arguments)  # the history, should it fail
            action(*arguments)
            term.students_see_their_grades()
            term.staff_see_the_same()
            term.the_zip_says_the_same()
