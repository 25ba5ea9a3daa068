"""Tells the totals and remarks under a list from its people."""

import re
from collections.abc import Sequence

from config.core.sheets.values import words_of

_REMARK = re.compile(r"#\s*[^\W\d]|// |.*https?://|Chess-Tournament-Results-Server")
_TOTAL = re.compile(
    r"(sub ?|grand )?(totals?|totaal|totaux|totais|totalt|gesamt\w*|i alt|toplam|aantal|anzahl)\b"
)
# These are also names, as in Sum Wei. They count only if figures and `_COUNTED` are all that follows.
_SUM = re.compile(r"(sum|summe|somme|suma|soma|som|count|average)\b")
_COUNTED = re.compile(
    r"\b(\d+|of|all|de|der|players?|entries|participants?|fees?|paid|ratings?|elo|eur|spelers|deelnemers|joueurs"
    r"|inscrits|spieler|teilnehmer|spillere|deltagere|jugadores|jogadores|inscritos|oyuncu)\b"
)


def _says_more(words: str) -> bool:
    return bool(_COUNTED.sub("", words).strip())


def is_total_or_remark(row: Sequence[str], name_places: Sequence[int]) -> bool:
    place, first = next((place, cell) for place, cell in enumerate(row) if cell)
    words = words_of(first)
    if label := "," not in first and (_TOTAL.match(words) or _SUM.match(words)):
        if label.re is _SUM and _says_more(words[label.end() :]):
            return False
    elif not _REMARK.match(first):
        return False
    # A name in another cell shows a person, whose first cell may be a surname or a club.
    names = (words_of(row[at]) for at in name_places if place < at < len(row))
    return first.startswith(("#", "//")) or not any(map(_says_more, names))
