"""The English of a translated heading. It reads the catalogues itself, since commands run without Django."""

from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from config.core.sheets.values import words_of

_LOCALE = Path(__file__).resolve().parents[2] / "locale"
_LONGEST_HEADING = 40


@cache
def _by_translation() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in sorted(_LOCALE.glob("*/LC_MESSAGES/django.mo")):
        with path.open("rb") as file:
            catalogue = vars(GNUTranslations(file))["_catalog"]
        for key, translated in catalogue.items():
            if isinstance(key, str) and 0 < len(key) <= _LONGEST_HEADING:  # A plural's key is a pair.
                found.setdefault(words_of(translated), []).append(key.rpartition("\x04")[2])
    return found


def originals(heading: str) -> list[str]:
    """The short messages that some language words like this. Case and accents do not count."""
    return _by_translation().get(words_of(heading), [])
