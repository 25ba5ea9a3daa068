"""Settings that officers edit, declared once on a dataclass. Each is stored as the text that they type.

A setting that is added later takes its default in what was stored before.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from config.core.sheets.values import BadValue
from config.core.text import Text, _

_Terms = TypeVar("_Terms")
_THOUSANDS_SPACE = re.compile(r"(?<=[0-9])\s(?=[0-9]{3}\b)")
_DECIMAL_COMMA = re.compile(r"(: *[0-9]+),(?=[0-9]{1,2}\b(?! *:))")  # Not the one before the next step.


@dataclass(frozen=True)
class Notation:
    read: Callable[[str], Any]  # Raises `BadValue`.
    lines: int = 1
    options: tuple[tuple[str, Text], ...] = ()


class Term(NamedTuple):
    notation: Notation
    default: str
    label: Text
    hint: Text | str
    group: Text | str


def term(notation: Notation, default: str, label: Text, hint: Text | str = "", group: Text | str = "") -> Any:
    return field(
        default=notation.read(default), metadata={"term": Term(notation, default, label, hint, group)}
    )


def terms_of(kind: Any) -> dict[str, Term]:
    return {each.name: each.metadata["term"] for each in fields(kind) if "term" in each.metadata}


def from_texts(kind: type[_Terms], texts: Mapping[str, str], **more: Any) -> _Terms:
    known = terms_of(kind)
    return kind(
        **{name: known[name].notation.read(text) for name, text in texts.items() if name in known}, **more
    )


def with_defaults(kind: type, texts: Mapping[str, str]) -> dict[str, str]:
    return {name: texts.get(name, each.default) for name, each in terms_of(kind).items()}


def count_between(least: int, most: int, *, optional: bool = False) -> Notation:
    def read(text: str) -> int | None:
        if optional and not text:
            return None
        if not re.fullmatch(r"[0-9]{1,6}", text) or not least <= int(text) <= most:
            raise BadValue(_("Type a whole number from %(least)s to %(most)s.", least=least, most=most))
        return int(text)

    return Notation(read)


def read_amount(text: str) -> Decimal:
    digits = _THOUSANDS_SPACE.sub("", text.strip())
    if not re.fullmatch(r"([0-9]{1,7}([.,][0-9]{1,2})?)?", digits):
        raise BadValue(_("“%(text)s” is not a number such as 15 or 7.5.", text=text[:30]))
    return Decimal(digits.replace(",", ".") or 0)


def read_words(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split(r"[,;\n]", text)))))


def steps_of(read: Callable[[str], Any], example: str) -> Notation:
    """Each value holds from its number up."""

    def read_steps(text: str) -> tuple[tuple[int, Any], ...]:
        steps = read_words(_DECIMAL_COMMA.sub(r"\1.", text))
        parts = [re.fullmatch(r"([0-9]{1,4}) *: *(.{1,30})", part) for part in steps]
        if not all(parts):
            raise BadValue(_("Type steps such as “%(example)s”.", example=example))
        return tuple(sorted((int(part[1]), read(part[2])) for part in parts if part))

    return Notation(read_steps)


def step_for(steps: tuple[tuple[int, _Terms], ...], number: int | Decimal) -> _Terms | None:
    return next((value for least, value in reversed(steps) if number >= least), None)


LINE = Notation(str)
PROSE = Notation(str, lines=3)
WORDS = Notation(read_words)
AMOUNT = Notation(read_amount)
FLAG = Notation(lambda text: text == "yes")
