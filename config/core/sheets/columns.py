"""Says what each column of a sheet holds, from its heading and its cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from config.core.sheets.translated import originals
from config.core.sheets.values import BadValue, DateOrder, read_day, words_of
from config.core.text import Text

Reader = Callable[[str], object]

# What a form adds to the name of a field, as in "What is your FIDE ID, if you have one?".
_REMARK = re.compile(r"[(\[].*|\b(if|indien|si vous|falls|wenn|hvis|se tiver|si tienes?|varsa)\b.*", re.I)
_FILLERS = re.compile(
    r"\b(what|is|your|please|enter|the|of|player|s|optional|required|wat|uw|je|jouw|quel(le)?|est|votre|ton"
    r"|wie|ist|deine?|ihre?|din|dit|cual|es|tu|su|qual|o|seu|sua|do|del|du|des|jogador|atleta)\b"
)
_SENTENCE_WORDS = 4
_SHORT_CELL = 8  # characters


@dataclass(frozen=True)
class Column:
    key: str
    label: Text
    headings: str  # A pattern for its heading in lower-case ASCII, without blanks or punctuation.
    read: Reader | None  # None: a date.
    looks_like: str = ""  # A pattern for its cells, which decides where there are no headings.
    vague_headings: str = ""  # These count only if the cells look right, and no other heading is exact.
    best_headings: str = ""  # These win over its other headings, as "FIDE rating" does over "Rating".
    otherwise: str = ""  # The key for a column that loses to such a one.
    never_like: str = ""  # A pattern for cells that show a column to hold something else.
    seldom_like: str = ""  # With such cells it is used, but with a warning.
    may_be_unheaded: bool = False
    must_agree: bool = False  # Two columns that differ in a row are an error, not a warning.
    combine: Callable[[Any, Any], object] | None = None  # For columns that add to each other.
    # Makes the reader from the heading and the cells, where those change what a cell means.
    reader_for: Callable[[str, Sequence[str]], Reader] | None = None


class Fit(IntEnum):
    """How well a heading names a column. The lowest wins."""

    BEST = 0
    BEST_IF_CELLS_FIT = 1  # "FIDE" above ratings
    EXACT = 2
    WITH_REMARK = 3
    PART = 4  # Club/City
    VAGUE = 5
    IN_SENTENCE = 6


class Match(NamedTuple):
    key: str = ""
    is_assumed: bool = False  # The heading alone does not say so.
    contradicted: Column | None = None  # What the heading says, if the cells say otherwise.


def plain(text: str) -> str:
    return words_of(text).replace(" ", "")


def _forms(heading: str) -> Iterator[tuple[Fit, str]]:
    bare = _REMARK.sub("", heading[:200])
    yield Fit.EXACT, plain(heading)
    yield Fit.WITH_REMARK, plain(bare)
    yield Fit.WITH_REMARK, _FILLERS.sub("", words_of(bare)).replace(" ", "")
    for part in re.split(r"[/|&,]| - | (?:or|of|ou|oder|eller|o|veya) ", bare)[:4]:
        yield Fit.PART, plain(part)


def keys_named(heading: str, columns: Sequence[Column]) -> Iterator[tuple[Fit, Column]]:
    seen = {""}
    for fit, form in _forms(heading):
        if form not in seen:
            seen.add(form)
            yield from ((fit, column) for column in columns if re.fullmatch(column.headings, form))


def _named_by_us(heading: str, columns: Sequence[Column]) -> Iterator[tuple[Fit, Column]]:
    """As our downloads and pages word it, in any language. Not to find the headings: Bond is a name too."""
    forms = set(map(plain, (heading, *originals(heading)))) - {""}
    for column in columns:
        if plain(column.label.template) in forms or any(
            re.fullmatch(column.headings, each) for each in forms
        ):
            yield Fit.EXACT, column


def _named_in_sentence(heading: str, columns: Sequence[Column]) -> Iterator[Column]:
    words = words_of(_REMARK.sub("", heading[:200])).split()
    if len(words) >= _SENTENCE_WORDS or "?" in heading:
        runs = ["".join(words[at : at + size]) for size in (3, 2, 1) for at in range(len(words))]
        for column in columns:
            # A question about a name is as often about a parent's, or a team's.
            if "name" not in column.key and any(re.fullmatch(column.headings, run) for run in runs):
                yield column


def _most(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _are_like(cells: Sequence[str], pattern: str) -> bool:
    return _most(cells, lambda cell: re.fullmatch(pattern, cell[:100]))


def _are_readable(heading: str, cells: Sequence[str], column: Column) -> bool:
    read = column.reader_for(heading, cells) if column.reader_for else column.read

    def is_readable(cell: str) -> bool:
        try:
            return (read(cell) if read else read_day(cell, DateOrder.DAY_FIRST)) not in (None, "")
        except BadValue:
            return False

    return _most(cells, is_readable)


def _candidates(
    heading: str | None, cells: Sequence[str], columns: Sequence[Column]
) -> Iterator[tuple[Fit, Column]]:
    """`heading` is None in a sheet without headings."""
    text = heading or ""
    named = list(keys_named(text, columns))
    if plain(text) and not any(fit == Fit.EXACT for fit, _column in named):
        named += _named_by_us(text, columns)
    for fit, column in named:
        if fit < Fit.PART or not cells or _are_readable(text, cells, column):
            yield fit, column
    for column in columns:
        if column.may_be_unheaded and not plain(text):
            # A few titles may stand among many national classes.
            is_short = all(len(cell) <= _SHORT_CELL for cell in cells)
            if is_short and any(re.fullmatch(column.looks_like, cell) for cell in cells):
                yield Fit.VAGUE, column
            continue
        is_possible = (
            column.looks_like
            if heading is None
            else plain(text) and re.fullmatch(column.vague_headings, plain(text))
        )
        if is_possible and _are_like(cells, column.looks_like or ".*") and _are_readable(text, cells, column):
            yield Fit.VAGUE, column
    for column in _named_in_sentence(text, columns):
        if _are_readable(text, cells, column):
            yield Fit.IN_SENTENCE, column


def _promoted(fit: Fit, heading: str, column: Column) -> Fit:
    if (
        fit == Fit.IN_SENTENCE
        or not column.best_headings
        or not re.search(column.best_headings, plain(heading))
    ):
        return fit
    return Fit.BEST_IF_CELLS_FIT if fit == Fit.VAGUE else Fit.BEST


def match_columns(
    headings: Sequence[str | None], samples: Sequence[Sequence[str]], columns: Sequence[Column]
) -> list[Match]:
    """The best heading gets each fact, wherever it stands. Equally good ones share it."""
    matches, ranked = [Match()] * len(headings), []
    samples = [[cell for cell in each if cell != "0"] for each in samples]  # Programs write 0 for nothing.
    for place, (heading, cells) in enumerate(zip(headings, samples, strict=True)):
        for fit, column in _candidates(heading, cells, columns):
            if not _are_like(cells, column.never_like):
                ranked.append((_promoted(fit, heading or "", column), place, column))
            elif fit < Fit.PART:
                matches[place] = Match(contradicted=column)
    taken: dict[str, Fit] = {}
    keys, losers = {column.key for column in columns}, []
    for fit, place, column in sorted(ranked, key=lambda each: each[:2]):
        if matches[place].key:
            continue
        adds_to_others = column.combine or not column.read
        if column.key not in taken or (fit < Fit.PART and (fit == taken[column.key] or adds_to_others)):
            taken.setdefault(column.key, fit)
            doubted = column if _are_like(samples[place], column.seldom_like) else None
            matches[place] = Match(column.key, fit >= Fit.VAGUE and bool(headings[place]), doubted)
        elif fit == Fit.EXACT and taken[column.key] < Fit.EXACT and column.otherwise in keys:
            losers.append((place, column.otherwise))
    for place, key in losers:
        if key not in taken and not matches[place].key:
            taken[key], matches[place] = Fit.VAGUE, Match(key, is_assumed=True)
    return matches
