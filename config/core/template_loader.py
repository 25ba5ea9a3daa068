"""Loads our pages without their indentation, so that phones need not fetch it."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_TAG = r"{%\s*blocktranslate\b.*?endblocktranslate\s*%}|{%.*?%}|{#.*?#}"
_INSIDE = rf"{_TAG}|{{{{.*?}}}}"
_ATTRIBUTE = re.compile(
    rf"""{_INSIDE}|(?P<name>\b[\w-]+)=(?P<quote>["'])(?>{_INSIDE}|(?!(?P=quote)).)*+(?P=quote)"""
)
_VARIABLE = re.compile(rf"{_TAG}|{{{{\s*(?P<expression>.*?)\s*}}}}")
_AND_COLON = re.compile(rf"(?P<tag>(?>{_INSIDE}))(?P<colon>:(?=[ <]|{{% end))?")
_READ_BY_PEOPLE = {"alt", "aria-label", "data-confirm", "data-label", "hx-confirm", "placeholder", "title"}


def _for_programs(attribute: re.Match[str]) -> str:
    """A link, a form's value or a chart would break on a decimal comma."""
    if not attribute["name"] or attribute["name"] in _READ_BY_PEOPLE:
        return attribute[0]
    return _VARIABLE.sub(
        lambda found: f"{{{{ {found['expression']}|with_point }}}}" if found["expression"] else found[0],
        attribute[0],
    )


def _with_readers_colon(found: re.Match[str]) -> str:
    """French puts a space before it. Inside a message, that is the translator's business."""
    return found["tag"] + ("{% colon %}" if found["colon"] else "")


def in_one_line(source: str) -> str:
    return " ".join(map(str.strip, source.splitlines()))


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        return _AND_COLON.sub(_with_readers_colon, _ATTRIBUTE.sub(_for_programs, in_one_line(source)))
