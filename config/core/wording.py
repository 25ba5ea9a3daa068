"""Django's side of `config.core.text`: sentences, dates and numbers in the active language."""

from collections.abc import Mapping
from datetime import datetime, time
from functools import cache
from typing import Any

from django.utils import dateformat, timezone, translation
from django.utils.formats import get_format
from django.utils.functional import Promise, lazy

from config.core.languages import active_language, in_english
from config.core.text import Language, Moment, Text
from config.locale.en import formats as english


@cache
def _date_format(language: str, style: str, is_first: bool) -> str:
    name = f"{style.upper()}_STYLE"
    in_english, found = getattr(english, name), get_format(name, language)
    letters, first = str(in_english if found == name else found), get_format("FIRST_OF_MONTH", language)
    return letters.replace("j", first) if is_first and first != "FIRST_OF_MONTH" else letters


@cache
def _separators(language: str) -> dict[int, str]:
    return {
        ord("."): get_format("DECIMAL_SEPARATOR", language),
        ord(","): get_format("THOUSAND_SEPARATOR", language),
    }


def filled_later(message: object, values: Mapping[str, object]) -> str:
    """For a lazy message in a class's body, where `%` would translate it once and for all."""
    return lazy(lambda: str(message) % values, str)()


def _context_of(message: Promise) -> str:
    """Django tells how a lazy message was made only to `pickle`."""
    made: Any = message.__reduce__()[1]
    return str(made[1][0]) if made[0] is translation.pgettext else ""


class ReadersLanguage(Language):
    def translate(self, context: str, template: str) -> str:
        return translation.pgettext(context, template) if context else translation.gettext(template)

    def translate_counted(self, context: str, template: str, plural: str, count: int) -> str:
        if context:
            return translation.npgettext(context, template, plural, count)
        return translation.ngettext(template, plural, count)

    def write_date(self, value: Moment, style: str) -> str:
        if isinstance(value, datetime) and timezone.is_aware(value):
            value = timezone.localtime(value)
        letters = _date_format(active_language(), style, not isinstance(value, time) and value.day == 1)
        if isinstance(value, time):
            return dateformat.time_format(value, letters)
        return dateformat.format(value, letters)

    def write_number(self, english: str) -> str:
        return english.translate(_separators(active_language()))

    def keep(self, value: object) -> str | Text:
        """In English, whoever writes. A lazy translation, such as a field's label, stays translatable."""
        with in_english():
            return Text(str(value), context=_context_of(value)) if isinstance(value, Promise) else str(value)
