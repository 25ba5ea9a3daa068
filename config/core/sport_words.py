"""Where English has one word for every sport, another language may not: French has échiquier and damier.

A format module's SPORT_WORDS lists, by sport, the patterns to replace in its translations. That happens
before a message is filled in, so what users typed never changes.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from django.utils.formats import get_format
from django.utils.translation import trans_real

_sport = ContextVar("sport", default="chess")


def active_sport() -> str:
    return _sport.get()


@contextmanager
def in_words_of(sport: str) -> Iterator[None]:
    token = _sport.set(sport)
    try:
        yield
    finally:
        _sport.reset(token)


@lru_cache(maxsize=5000)
def reworded(message: str, language: str, sport: str) -> str:
    words = get_format("SPORT_WORDS", language)
    for pattern, replacement in words.get(sport, ()) if isinstance(words, dict) else ():
        message = re.sub(pattern, replacement, message)
    return message


class _Translation(trans_real.DjangoTranslation):
    def gettext(self, message: str) -> str:
        return self._for_sport(super().gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._for_sport(super().ngettext(msgid1, msgid2, n))

    def _for_sport(self, translated: str) -> str:
        sport = _sport.get()
        return translated if sport == "chess" else reworded(translated, self.to_language(), sport)


def follow_the_sport() -> None:
    """It leans on the inside of the pinned Django, and tests/config/test_french.py notices a change."""
    vars(trans_real)["DjangoTranslation"] = _Translation
