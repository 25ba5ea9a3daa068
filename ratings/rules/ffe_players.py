"""A player as the French federation's files have them: a row of JOUEUR, in a Papi file or the player base."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from config.core.controls import one_line
from ratings.rules.people import TITLE_SPELLINGS, parse_fide_id
from ratings.rules.time_control import FideList

FRANCE = "FRA"
LICENCE_NUMBER = re.compile(r"[A-Z][A-Z0-9][0-9]{4}")
FIDE, NATIONAL, ESTIMATED = "F", "N", "E"
# The columns of each rating and of its letter.
RATING_COLUMNS = {
    FideList.STANDARD: ("Elo", "Fide"),
    FideList.RAPID: ("Rapide", "RapideFide"),
    FideList.BLITZ: ("Blitz", "BlitzFide"),
}
COLUMNS = (
    *("NrFFE", "Nom", "Prenom", "Sexe", "NeLe", "Federation", "ClubRef", "FideCode", "FideTitre", "AffType"),
    "Cat",
    *(column for pair in RATING_COLUMNS.values() for column in pair),
)
_LAST_REFERENCE = 99_999_999  # Stand-ins have nine digits.


class Rating(NamedTuple):
    value: int
    letter: str


@dataclass(frozen=True, slots=True)
class FfePlayer:
    reference: int | None  # The FFE's own key, `RefFFE`.
    licence: str
    licence_class: str
    family_name: str
    given_name: str
    sex: str
    born: date | None
    category: str
    federation: str
    fide_id: int | None
    title: str
    club: str
    club_reference: int | None
    league: str
    ratings: Mapping[FideList, Rating]
    left_out: Mapping[str, str]  # By column, the values that cannot be right.

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.family_name, self.given_name)))

    def ffe_columns(self) -> dict[str, Any]:
        """What a Papi file needs and an entry has no field for. The licence and club say whose it is."""
        columns = {"RefFFE": self.reference, "NrFFE": self.licence, "AffType": self.licence_class}
        columns |= {"Club": self.club, "ClubRef": self.club_reference, "Ligue": self.league}
        columns |= {"Cat": self.category}
        for speed, rating in self.ratings.items():
            columns |= dict(zip(RATING_COLUMNS[speed], rating, strict=True))
        return {name: value for name, value in columns.items() if value}


def text_of(value: object) -> str:
    return "" if value is None else one_line(str(value))


def player_of(row: Mapping[str, Any]) -> FfePlayer:
    """It takes any values. A column that is not there is empty."""
    left_out = {}

    def code(column: str, pattern: str) -> str:
        text = text_of(row.get(column)).strip("'\" ").upper()
        if not text.strip("0") or re.fullmatch(pattern, text):
            return text if text.strip("0") else ""
        left_out[column] = text[:30]
        return ""

    def number(column: str, highest: int) -> int | None:
        value = int(code(column, "[0-9]{1,10}") or 0)
        return value if 0 < value <= highest else None

    ratings = {}
    for speed, (column, of_letter) in RATING_COLUMNS.items():
        if value := int(code(column, "[0-3]?[0-9]{1,3}") or 0):
            letter = text_of(row.get(of_letter)).upper()
            ratings[speed] = Rating(value, letter if letter in (FIDE, NATIONAL) else ESTIMATED)
    born = code("NeLe", r"(19|20)[0-9]{2}-[0-9]{2}-[0-9]{2}")
    try:
        day = date.fromisoformat(born) if born else None
    except ValueError:
        day, left_out["NeLe"] = None, born
    return FfePlayer(
        reference=number("RefFFE", _LAST_REFERENCE),
        licence=code("NrFFE", LICENCE_NUMBER.pattern),
        licence_class=code("AffType", "[ABN]"),
        family_name=text_of(row.get("Nom"))[:100],
        given_name=text_of(row.get("Prenom"))[:100],
        sex={"M": "m", "F": "w"}.get(code("Sexe", "[MF]"), ""),
        born=day,
        category=code("Cat", "[A-Z]{3}[MF]?")[:3].title(),  # The player base adds the sex.
        federation=code("Federation", "[A-Z]{3}"),
        fide_id=parse_fide_id(code("FideCode", "0*[0-9]{1,10}").lstrip("0")),
        title=TITLE_SPELLINGS.get(code("FideTitre", "|".join(TITLE_SPELLINGS)), ""),
        club=text_of(row.get("Club"))[:100].rstrip(),
        club_reference=number("ClubRef", _LAST_REFERENCE),
        league=code("Ligue", "[A-Z0-9]{1,3}"),
        ratings=ratings,
        left_out=left_out,
    )
