"""Reads a page's forms as a browser would send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

from tests.hostile.text import ADDRESS, hostile


@dataclass
class Form:
    action: str
    method: str
    values: dict = field(default_factory=dict)  # As the page shows them.
    texts: dict = field(default_factory=dict)  # The hostile text that fits each field for typing.
    names: set = field(default_factory=set)  # Also of what is not ticked.
    buttons: list = field(default_factory=list)  # Each one's address, and what it adds.


class Page(HTMLParser):
    def __init__(self, html, url=""):
        super().__init__()
        self.url, self.forms, self.names = url, [], set()  # The names of all tags and attributes.
        self._form = self._select = self._textarea = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}
        given, form = dict(attributes), self._form
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            self._form = Form(urljoin(self.url, given.get("action") or ""), given.get("method", "get"))
            self.forms.append(self._form)
        elif not form or form.method == "dialog" or "disabled" in given or name == "csrfmiddlewaretoken":
            pass
        elif tag == "button" and given.get("type") != "button":
            action = urljoin(form.action, given.get("formaction", ""))
            form.buttons.append((action, {name: value} if name else {}))
        elif tag == "option" and self._select:
            if "selected" in given or self._select not in form.values:
                form.values[self._select] = value
        elif name and tag in ("input", "select", "textarea"):
            self._take_field(tag, name, value, given)

    def _take_field(self, tag, name, value, given):
        form, kind = self._form, given.get("type", "text")
        form.names.add(name)
        if tag == "select":
            self._select = name
        elif kind in ("checkbox", "radio"):
            form.values |= {name: value or "on"} if "checked" in given else {}
        elif kind != "file":
            form.values[name] = value
            self._textarea = name if tag == "textarea" else None
            if kind in ("text", "search", "tel", "email"):
                form.texts[name] = ADDRESS if kind == "email" else hostile(int(given.get("maxlength", 999)))

    def handle_data(self, data):
        if self._textarea:
            self._form.values[self._textarea] += data

    def handle_endtag(self, tag):
        self._textarea = None
        if tag == "select":
            self._select = None
        elif tag == "form":
            self._form = None

    def form_with(self, name):
        return next(form for form in self.forms if name in form.names)
