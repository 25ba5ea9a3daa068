"""Opens a page's forms, and sends them later as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class OpenForm:
    client: object
    action: str
    values: dict = field(default_factory=dict)  # Lists, as the page shows them.
    controls: dict = field(default_factory=dict)  # The type of each field that can be changed.
    required: set = field(default_factory=set)
    options: dict = field(default_factory=dict)  # Of lists, boxes and radio buttons.
    buttons: list = field(default_factory=list)  # Each one's address, and what it adds.

    def send(self, changes=(), *, action=None):
        return self.client.post(action or self.action, self.values | dict(changes))


class _Reader(HTMLParser):
    def __init__(self, client, url):
        super().__init__()
        self.client, self.url, self.forms = client, url, []
        self.form = self.select = self.textarea = None
        self.is_template = False
        self.earlier_inputs = []  # Those that name a form further down the page.

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        self.is_template |= tag == "template"
        if tag == "form" and given.get("method") == "post":
            self.form = OpenForm(self.client, urljoin(self.url, given.get("action") or ""))
            self.forms.append(self.form)
            for each in self.earlier_inputs:
                if each["form"] == given.get("id"):
                    self.take_field(each.get("type", "text"), each["name"], each.get("value") or "", each)
        elif tag == "input" and name and "form" in given and not self.form:
            self.earlier_inputs.append(given)
        elif not self.form or self.is_template or "disabled" in given:
            pass
        elif tag == "button" and given.get("type") != "button":
            action = urljoin(self.form.action, given.get("formaction", ""))
            self.form.buttons.append((action, {name: value} if name else {}))
        elif tag == "option" and self.select:
            self.form.options[self.select].append(value)
            if "selected" in given or not self.form.values[self.select]:
                self.form.values[self.select] = [value]
        elif name and tag in ("input", "select", "textarea"):
            self.take_field(given.get("type", "text") if tag == "input" else tag, name, value, given)

    def take_field(self, kind, name, value, given):
        values = self.form.values.setdefault(name, [])
        self.form.required |= {name} if "required" in given else set()
        if kind != "hidden":
            self.form.controls[name] = kind
        if kind == "select":
            self.select, self.form.options[name] = name, []
        elif kind in ("checkbox", "radio"):
            self.form.options.setdefault(name, []).append(value or "on")
            values += [value or "on"] if "checked" in given else []
        elif kind != "file":
            values.append(value)
            self.textarea = name if kind == "textarea" else None

    def handle_data(self, data):
        if self.textarea:
            self.form.values[self.textarea][-1] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.textarea = None
        self.is_template &= tag != "template"
        if tag == "select":
            self.select = None
        elif tag == "form":
            self.form = None


def forms_in(response):
    reader = _Reader(response.client, response.wsgi_request.get_full_path())
    reader.feed(response.text)
    return reader.forms


def form_in(response, name):
    """The one with this field or button."""
    return next(
        form
        for form in forms_in(response)
        if name in form.values or any(name in added for _action, added in form.buttons)
    )


def open_form(client, url, name):
    return form_in(client.get(url), name)
