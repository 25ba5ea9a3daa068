"""Translatable text for the pure modules, which may not import Django."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

_translate: Callable[[str], str] = str


def use_translator(translate: Callable[[str], str]) -> None:
    """Django hands over its gettext at start-up; without it, text stays English."""
    global _translate
    _translate = translate


@dataclass(frozen=True, slots=True)
class Text:
    """A sentence that is translated and filled in only when it is shown."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        translated = _translate(self.template) if self.template else ""
        return translated % self.values if self.values else translated

    def to_json(self) -> dict[str, Any]:
        return {"text": self.template, "values": {key: str(value) for key, value in self.values.items()}}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["text"], data["values"])


def _(template: str, /, **values: object) -> Text:
    """Named so that `makemessages` collects the template. Placeholders are `%(name)s`."""
    return Text(template, values)
