"""The order of names in the reader's alphabet. Start numbers, files and searches do not go by it."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial

from anyascii import anyascii
from django.utils.formats import get_format

from config.core.languages import active_language

_NOT_A_LETTER = re.compile(r"[^a-z0-9~]+")


@cache
def _tailoring(language: str) -> Callable[[str], str]:
    """A format module's OWN_LETTERS says what each is sorted as. "c~" comes after every other "c"."""
    letters = get_format("OWN_LETTERS", language)
    if not isinstance(letters, dict):
        return str
    pattern = re.compile("|".join(letters))
    return lambda name: pattern.sub(lambda found: letters[found[0]], unicodedata.normalize("NFC", name))


@cache
def _filing(language: str) -> Callable[[str], str]:
    """Moves a format module's SURNAME_PREFIXES to the end: "de Vries, An" is filed as "Vries, An de".

    One with a capital stays, as Belgians write and file it. So does that of a club, whose name has no comma.
    """
    prefixes = get_format("SURNAME_PREFIXES", language)
    if not isinstance(prefixes, tuple):
        return str
    longest_first = "|".join(map(re.escape, sorted(prefixes, key=len, reverse=True)))
    return partial(re.compile(rf"^({longest_first}) ([^,]+,.*)").sub, r"\2 \1")


def alphabetical(name: str) -> str:
    """A key for sorting. Accents and case count only where the language makes another letter of them."""
    name = _filing(active_language())(name)
    plain = anyascii(_tailoring(active_language())(name.replace("~", " "))).lower().replace("'", "")
    return _NOT_A_LETTER.sub(" ", plain).strip()
