"""Cells as people and spreadsheets write them. A reader raises `BadValue` with what to write instead."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from anyascii import anyascii

from config.core.text import Text, _

Day = tuple[int, int, int]  # Month and day are 0 where only the year is given.

_NOTHING = {"-", "--", "–", "—", "?", ".", "/", "n/a", "#n/a", "n.v.t.", "nvt", "null", "none", "unknown"}
_YES = {"yes", "y", "x", "1", "true", "ja", "j", "oui", "o", "si", "s", "evet", "e", "ok", "paid", "betaald"}
_YES |= {
    "waar",
    "wahr",
    "vrai",
    "sand",
    "verdadero",
    "dogru",
    "paye",
    "betalt",
    "bezahlt",
    "pagado",
    "odendi",
}
_NO = {
    "no",
    "n",
    "0",
    "false",
    "nee",
    "non",
    "nej",
    "nein",
    "hayir",
    "h",
    "unpaid",
    "onwaar",
    "falsch",
    "faux",
}
_NO |= {"falsk", "falso", "yanlis", "nao"}
_YES |= {"sim", "verdadeiro", "pago"}
_SIGNS = {**dict.fromkeys("✓✔☑✅√", "yes"), **dict.fromkeys("❌☐", "no")}
_CROSSES = "✗✘✕✖×☒"  # Some tick a box with one, and others mean no.
# The beginnings of the months' names, in the languages whose headings are known.
_MONTHS = (
    "jan|ene|oca",
    "feb|fev|sub",
    "mar|maa|mrt|mae|mrz",
    "apr|avr|abr|nis",
    "may|mei|mai|maj",
    "jun|juin|haz",
    "jul|juil|tem",
    "aug|aou|ago|agu",
    "sep|set|eyl",
    "oct|okt|eki|out",
    "nov|kas",
    "dec|dez|dic|ara",
)
_MONTH_WORD = re.compile(
    f"({'|'.join(_MONTHS)})"
    "(r?uar[yi]?|ch|rt|z|o|il|e|i|y|io|ho|ust(us)?|sto|t|t?i?emb(er|re|ro)|[ou]b(er|re|ro))?"
)
_TIME = re.compile(r"[T ,]+\d\d?:\d\d.*")
_THREE_NUMBERS = re.compile(r"(\d{1,4}) ?([-/. ]) ?(\d\d?) ?[-/. ] ?(\d{1,4})\.?", re.ASCII)
_WIDE_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)}  # From East Asian keyboards.
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_LAST_SHORT_YEAR = 29  # As spreadsheets read two digits.
_NOT_A_DATE = _("Write a date such as 2009-07-21, or the year alone.")


class BadValue(ValueError):
    """Its one argument is a `Text` that says what to write instead."""


class AmbiguousDate(BadValue):
    pass


class DateOrder(StrEnum):
    UNKNOWN = ""
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


def tidy(cell: str) -> str:
    """Without stray blanks, invisible marks, or the guards that keep a cell from being a formula."""
    if not cell.isascii() or not cell.isprintable():
        kept = (c for c in unicodedata.normalize("NFC", cell) if unicodedata.category(c) not in ("Cf", "Cs"))
        cell = "".join(" " if unicodedata.category(c) == "Cc" else c for c in kept).translate(_WIDE_DIGITS)
    cell = " ".join(cell.split())
    if cell[:1] in "='":
        cell = re.sub(r'^="(.*)"$|^\'(?=[-=+@\d])', r"\1", cell)
    return "" if cell.lower() in _NOTHING else cell


@lru_cache(maxsize=4096)
def words_of(text: str) -> str:
    """For comparing headings and keywords: lower-case ASCII words."""
    return " ".join(re.findall(r"[a-z0-9]+", anyascii(text[:200]).lower()))


def text_up_to(length: int) -> Callable[[str], str]:
    def read(cell: str) -> str:
        if len(cell) > length:
            raise BadValue(_("Shorten it to %(length)s characters.", length=length))
        return cell

    return read


def whole_number(cell: str) -> int:
    """Also 90000011.0, 90.000.011 and 9.0000011E+07, as spreadsheets show an ID."""
    if re.fullmatch(r"\d{1,3}([., '’])\d{3}(\1\d{3}){0,3}([.,]0{1,2})?", cell, re.ASCII):
        return int(re.sub(r"[.,]0{1,2}$|\D", "", cell))
    if plain := re.fullmatch(r"\+?(\d{1,15})([.,]0*)?", cell, re.ASCII):
        return int(plain[1])
    if short := re.fullmatch(r"\d[.,]?(\d{0,15})E\+?(\d\d?)", cell, re.ASCII | re.IGNORECASE):
        number = Decimal(cell.replace(",", "."))
        if len(short[1]) >= int(short[2]) and number == int(number):
            return int(number)
        raise BadValue(
            _("The spreadsheet has cut off its last digits. Format the column as text, and retype it.")
        )
    raise BadValue(_("Write a whole number."))


def yes_or_no(cell: str) -> bool:
    word = _SIGNS.get(cell.rstrip("\ufe0f")) or words_of(cell)
    if word not in _YES | _NO or cell[0] in _CROSSES or "?" in cell:
        raise BadValue(_("Write yes or no."))
    return word in _YES


def is_month(word: str) -> bool:
    """Whole or shortened, in the spelling of `words_of`."""
    return bool(_MONTH_WORD.fullmatch(word))


def order_named_in(heading: str) -> DateOrder:
    """As in "Born (DD/MM/YYYY)"."""
    if re.search(r"\b(dd|tt|jj|gg) (mm|aa) [yja]{2}", words_of(heading)):
        return DateOrder.DAY_FIRST
    return DateOrder.MONTH_FIRST if re.search(r"\bmm dd yy", words_of(heading)) else DateOrder.UNKNOWN


def order_shown_by(cells: Iterable[str]) -> DateOrder:
    """One 21/07/2009 settles a whole column, unless another cell contradicts it."""
    shown = set()
    for cell in cells:
        parts = _THREE_NUMBERS.fullmatch(_TIME.sub("", cell))
        if parts and len(parts[1]) <= 2:
            first, second = int(parts[1]), int(parts[3])
            if second <= 12 < first <= 31:
                shown.add(DateOrder.DAY_FIRST)
            elif first <= 12 < second <= 31:
                shown.add(DateOrder.MONTH_FIRST)
    return shown.pop() if len(shown) == 1 else DateOrder.UNKNOWN


def read_day(cell: str, order: DateOrder) -> Day:
    year, month, day = _parts(_TIME.sub("", cell), order)
    with suppress(ValueError):
        if year >= 1850 and date(year, month or 1, day or 1) < date(2100, 1, 1):
            return (year, month, day) if month else (year, 0, 0)
    raise BadValue(_NOT_A_DATE)


def _parts(cell: str, order: DateOrder) -> Day:
    if number := re.fullmatch(r"(\d{4,5}|\d{8})(?:[.,]0+)?", cell, re.ASCII):
        return _parts_of_number(number[1], order)
    if month := re.fullmatch(r"(\d{4})[-/](\d\d)", cell, re.ASCII):
        return int(month[1]), int(month[2]), 0
    if parts := _THREE_NUMBERS.fullmatch(cell):
        first, second, third = int(parts[1]), int(parts[3]), int(parts[4])
        if len(parts[1]) == 4:
            return first, second, third
        # Nobody who puts the month first writes dots.
        order = order or (DateOrder.DAY_FIRST if parts[2] == "." else order)
        return _in_order(first, second, _full_year(parts[4]), order)
    words = re.findall(r"[a-z]+|\d{1,4}", words_of(cell))
    numbers = [word for word in words if word.isdigit()]
    months = [n for word in words for n, names in enumerate(_MONTHS, 1) if re.match(names, word)]
    if len(numbers) != 2 or not months:
        raise BadValue(_NOT_A_DATE)
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _full_year(year), months[-1], int(day)  # A weekday may look like a month, and comes first.


def _parts_of_number(digits: str, order: DateOrder) -> Day:
    if len(digits) == 4:
        return int(digits), 0, 0
    if len(digits) == 5:
        return (_SPREADSHEET_EPOCH + timedelta(days=int(digits))).timetuple()[:3]
    if digits[4:6] in ("19", "20"):
        return _in_order(int(digits[:2]), int(digits[2:4]), int(digits[4:]), order)
    return int(digits[:4]), int(digits[4:6]), int(digits[6:])


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) != 2 else year + (2000 if year <= _LAST_SHORT_YEAR else 1900)


def _in_order(first: int, second: int, year: int, order: DateOrder) -> Day:
    if first > 12 or first == second or (order is DateOrder.DAY_FIRST and second <= 12):
        return year, second, first
    if second > 12 or order is DateOrder.MONTH_FIRST:
        return year, first, second
    question: Text = _("Does the day or the month come first? Choose the order, or write it as 2009-07-21.")
    raise AmbiguousDate(question)
