"""A page's forms and words, as a browser would have them."""

import html
import re
from html.parser import HTMLParser
from types import SimpleNamespace


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", getattr(page, "text", page))).split())


def alerts(page):
    return [words(text) for text in re.findall(r'(?s)<p[^>]*role="alert">(.+?)</p>', page.text)]


def hidden(page, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', page.text)[1])


def form_with(page, name):
    """The first form that has a field or a button of that name."""
    parser = _Forms(page.request.full_path)
    parser.feed(page.text)
    return next(form for form in parser.forms if name in form.names)


class _Forms(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self.inside = address, [], None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            action = given.get("action", self.address)
            self.forms.append(SimpleNamespace(action=action, names=set(), fields={}))
        if self.forms and "name" in given:
            self.forms[-1].names.add(given["name"])
            self.field(tag, given)
        if tag == "option" and self.inside:
            self.option(given)

    def field(self, tag, given):
        fields, name = self.forms[-1].fields, given["name"]
        if tag in ("select", "textarea"):
            self.inside = tag, name
            fields[name] = "" if tag == "textarea" else None
        elif given.get("type") == "checkbox":
            fields.setdefault(name, []).extend([given.get("value", "on")] * ("checked" in given))
        elif tag == "input" and name in fields:
            earlier = fields[name]
            fields[name] = [*(earlier if isinstance(earlier, list) else [earlier]), given["value"]]
        elif tag == "input":
            fields[name] = given.get("value", "")

    def option(self, given):
        fields, name = self.forms[-1].fields, self.inside[1]
        if fields[name] is None or "selected" in given:
            fields[name] = given.get("value", ...)  # or else its text, which follows

    def handle_data(self, data):
        fields, (tag, name) = self.forms and self.forms[-1].fields, self.inside or (None, None)
        if tag == "textarea":
            fields[name] = data.removeprefix("\n").replace("\n", "\r\n")
        elif tag and fields[name] is ...:
            fields[name] = data

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.inside = None
