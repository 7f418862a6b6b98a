"""Keeping and writing lessons."""

from dataclasses import replace

from flask import Blueprint, Response, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.course import lessons as kept
from webapp.course.models import StoredLesson
from webapp.maze import files
from webapp.tutor.lessons import file, forms, library, vetting
from webapp.tutor.lessons.lesson import Lesson, Scene
from webapp.web import heavy, lessons
from webapp.web.access import allow
from webapp.web.links import Source, options_in
from webapp.web.pages import Page, done, merged, submitted
from webapp.web.scenes import Showing
from webapp.web.site import now
from webapp.web.transaction import db
from webapp.words import _

blueprint = Blueprint("lesson_editing", __name__, url_prefix="/teach/lessons")


def _with_own(template: str) -> Page:
    return lambda message: render_template(
        f"lessons/staff/{template}.html",
        message=message,
        own=kept.of(db(), g.staff),
        built_in=library.titles(),
    )


def _saved(stored: StoredLesson, message: str, at: int | None = None) -> ResponseReturnValue:
    number = None if at is None else at + 1
    return done(message, url_for(".editor", name=stored.name, scene=number))


def _read_file(data: bytes) -> Lesson:
    return vetting.read_file(files.to_text(data))


@blueprint.route("", methods=["GET", "POST"])
@allow("staff")
def shelf() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        if upload := request.files.get("file"):
            lesson = heavy.call(_read_file, upload.read())
        elif name := request.form.get("from"):
            lesson = lessons.to_teach(name).lesson
        else:
            lesson = Lesson(_("New lesson"))
        stored = kept.create(db(), g.staff, lesson, now())
        return _saved(stored, _("This lesson is yours, and private until you share it."))

    return submitted(_with_own("shelf"), act)


def _captured(title: str, source: Source, link: dict[str, str]) -> Scene:
    return forms.captured(title, source.maze(), link)


@blueprint.route("/add", methods=["GET", "POST"])
@allow("staff")
def add() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        form = request.form
        link = options_in(form.get("link", "")) | {"listing": form.get("listing", "")}
        scene = heavy.call(_captured, forms.title_in(form), Source.parse(link), link)
        if name := form.get("lesson"):
            lesson = kept.lock(db(), stored := lessons.own(name))
        else:
            lesson = forms.cover_in(form, "lesson_title")
            stored = kept.create(db(), g.staff, lesson, now())
        kept.save(stored, replace(lesson, scenes=(*lesson.scenes, scene)), now())
        return _saved(
            stored,
            _("The scene is added. Lab, in the menu above, goes back to where you were."),
            len(lesson.scenes),
        )

    return submitted(_with_own("add"), act)


def _details(stored: StoredLesson) -> dict[str, str]:
    lesson = file.read(stored.text)
    return {"title": lesson.title, "summary": lesson.summary, "shared": "on" * stored.is_shared}


def _editor(stored: StoredLesson, number: int) -> Page:
    """Number 0 is the lesson's own page."""

    def editor_page(message: str) -> str:
        found = lessons.find(stored.name)
        scenes = found.lesson.scenes
        if not (scenes and number):
            context = {"found": found, "number": 0, "values": _details(stored)}
            return render_template("lessons/staff/details.html", message=message, **context)
        at = min(max(number, 1), len(scenes)) - 1
        context = {"found": found, "number": at + 1, "values": forms.form_of(scenes[at])}
        return render_template("lessons/staff/scene.html", message=message, **context)

    return editor_page


@blueprint.route("/<name>", methods=["GET", "POST"])
@allow("staff")
def editor(name: str) -> ResponseReturnValue:
    stored = lessons.own(name)

    def act() -> ResponseReturnValue:
        lesson = kept.lock(db(), stored)
        if "delete" in request.form:
            kept.remove(db(), stored)
            return done(_("The lesson is deleted."), url_for(".shelf"))
        form = merged(_details(stored))
        kept.save(stored, replace(forms.cover_in(form), scenes=lesson.scenes), now())
        stored.is_shared = bool(form.get("shared"))
        return _saved(stored, _("Saved."))

    return submitted(_editor(stored, request.args.get("scene", 0, int)), act)


def _place(lesson: Lesson, stamp: str) -> int | None:
    """Of the scene that a form was opened on, unless another tab has changed it since."""
    places = [at for at, scene in enumerate(lesson.scenes) if file.stamp(scene) == stamp]
    was_at = request.form.get("number", 0, int) - 1
    return was_at if was_at in places else next(iter(places), None)


@blueprint.post("/<name>/scenes/<stamp>")
@allow("staff")
def save_scene(name: str, stamp: str) -> ResponseReturnValue:
    stored, number = lessons.own(name), request.form.get("number", 1, int)

    def act() -> ResponseReturnValue:
        scene = heavy.call(forms.scene_in, request.form.to_dict())
        lesson = kept.lock(db(), stored)
        scenes, at, message = list(lesson.scenes), _place(lesson, stamp), _("Saved.")
        if at is None:
            scenes.insert(at := min(max(number, 0), len(scenes)), scene)
            message = _("This scene was changed elsewhere, so yours is saved as a new one.")
        scenes[at] = scene
        kept.save(stored, replace(lesson, scenes=tuple(scenes)), now())
        return _saved(stored, message, at)

    return submitted(_editor(stored, number), act)


@blueprint.post("/<name>/scenes")
@allow("staff")
def arrange(name: str) -> ResponseReturnValue:
    stored, form = lessons.own(name), request.form

    def act() -> ResponseReturnValue:
        lesson = kept.lock(db(), stored)
        scenes, at = list(lesson.scenes), _place(lesson, form.get("stamp", ""))
        at = forms.rearrange(scenes, at, form.get("do", ""))
        kept.save(stored, replace(lesson, scenes=tuple(scenes)), now())
        return _saved(stored, _("The scenes are changed."), at)

    return submitted(_editor(stored, 0), act)


@blueprint.post("/preview")
@allow("staff")
def preview() -> Response:
    scene = heavy.call(forms.scene_in, request.form.to_dict())
    return Showing(scene, is_revealed="revealed" in request.form).reply("preview")
