"""Translatable text for the pure modules, which may not import Django."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, Self

Moment = date | time  # A `datetime` is a `date`.
_MOMENTS: dict[str, type[date] | type[time]] = {"datetime": datetime, "date": date, "time": time}
_SENTENCE_KEYS = {"text", "values", "plural", "context"}


class Language:
    """English. At start-up, Django puts one in its place that follows the reader."""

    def translate(self, context: str, template: str) -> str:
        return template

    def translate_counted(self, context: str, template: str, plural: str, count: int) -> str:
        return template if count == 1 else plural

    def write_date(self, value: Moment, style: str) -> str:
        return value.isoformat()

    def write_number(self, english: str) -> str:
        return english

    def keep(self, value: object) -> "str | Text":
        """What to store of any other value."""
        return str(value)


_language = Language()


def use_language(language: Language) -> None:
    global _language
    _language = language


def use_translator(translate: Callable[[str], str]) -> None:
    """For a program without Django that has only a gettext function."""

    class Translated(Language):
        def translate(self, context: str, template: str) -> str:
            return translate(template)

    use_language(Translated())


class Dated(str):
    """A written date. As a value of a `Text`, it is written again for each reader."""

    value: Moment
    style: str


class Numeral(str):
    """The same for a number."""

    english: str


def dated(value: Moment, style: str = "day") -> Dated:
    """The styles are in `config/locale/en/formats.py`."""
    written = Dated(_language.write_date(value, style))
    written.value, written.style = value, style
    return written


def numeral(number: object, spec: str = "") -> Numeral:
    """With the reader's separators. `spec` is Python's, such as "," or ".2f"."""
    english = number.english if isinstance(number, Numeral) else format(number, spec)
    written = Numeral(_language.write_number(english))
    written.english = english
    return written


def plain_numeral(english: str) -> Numeral:
    """It keeps its point for files, forms and the API, and follows the reader only inside a `Text`."""
    written = Numeral(english)
    written.english = english
    return written


@dataclass(frozen=True, slots=True)
class Text:
    """A sentence that is translated and filled in only when it is shown."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str = ""  # The value `count` chooses between it and the template.
    context: str = ""

    def __str__(self) -> str:
        if self.plural:
            translated = _language.translate_counted(self.context, self.template, self.plural, self._count())
        else:
            translated = _language.translate(self.context, self.template) if self.template else ""
        if not self.values:
            return translated
        return translated % {key: _shown(value) for key, value in self.values.items()}

    def _count(self) -> int:
        """A count that is no whole number, such as 1½, takes the plural."""
        count = self.values.get("count")
        digits = (count.english if isinstance(count, Numeral) else str(count)).replace(",", "")
        return int(digits) if digits.isdecimal() else 2

    def filled(self, **values: object) -> Self:
        """The same sentence with more values."""
        return type(self)(self.template, {**self.values, **values}, self.plural, self.context)

    def to_json(self) -> dict[str, Any]:
        """The same in every language. It holds its English wording, so it outlives a change of that."""
        data = {"text": self.template, "values": {key: _stored(value) for key, value in self.values.items()}}
        return data | {key: value for key in ("plural", "context") if (value := getattr(self, key))}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        values = {key: _restored(value) for key, value in data["values"].items()}
        return cls(data["text"], values, data.get("plural", ""), data.get("context", ""))


def is_stored_text(value: object) -> bool:
    return isinstance(value, dict) and {"text", "values"} <= value.keys() <= _SENTENCE_KEYS


def _shown(value: object) -> object:
    if isinstance(value, Dated):
        return _language.write_date(value.value, value.style)
    if isinstance(value, Numeral):
        return _language.write_number(value.english)
    if isinstance(value, Decimal | float):
        return _language.write_number(str(value))
    return _language.write_date(value, "digits") if type(value) is date else value


def _stored(value: object) -> Any:
    if isinstance(value, Text):
        return value.to_json()
    if type(value) is date:
        return {"date": value.isoformat(), "style": "digits"}
    if isinstance(value, Dated):
        kind = next(name for name, each in _MOMENTS.items() if isinstance(value.value, each))
        return {kind: value.value.isoformat(), "style": value.style}
    if isinstance(value, Numeral | Decimal | float):
        english = value.english if isinstance(value, Numeral) else str(value)
        return {"number": english} if "." in english or "," in english else english
    if value is None or isinstance(value, str | int):
        return str(value)
    kept = value.as_text() if hasattr(value, "as_text") else _language.keep(value)
    return kept.to_json() if isinstance(kept, Text) else kept


def _restored(value: Any) -> object:
    if not isinstance(value, dict):
        return value
    if "text" in value:
        return Text.from_json(value)
    if "number" in value:
        return numeral(value["number"])
    kind = next(name for name in _MOMENTS if name in value)
    return dated(_MOMENTS[kind].fromisoformat(value[kind]), value["style"])


# The catalogues collect the literal arguments of the next four. Placeholders are `%(name)s`.


def _(template: str, /, **values: object) -> Text:
    return Text(template, values)


def n_(singular: str, plural: str, /, **values: object) -> Text:
    """The value `count` chooses the form. It may be `filled` in later."""
    return Text(singular, values, plural)


def p_(context: str, template: str, /, **values: object) -> Text:
    """For English words with two meanings. Only translators see the context."""
    return Text(template, values, context=context)


def np_(context: str, singular: str, plural: str, /, **values: object) -> Text:
    return Text(singular, values, plural, context)


def money(amount: object, currency: str) -> Text:
    """The currency is what an organiser typed. A language may put it in front."""
    if not currency:
        return listed([amount])
    return p_("money", "%(amount)s %(currency)s", amount=amount, currency=currency)


def listed(items: Iterable[object], separator: str = ", ") -> Text:
    """A list as one value, whose items stay translatable."""
    values = {str(place): item for place, item in enumerate(items)}
    return Text(separator.join(f"%({place})s" for place in values), values)
