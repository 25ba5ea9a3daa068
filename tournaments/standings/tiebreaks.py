"""The tie-breaks on offer. It is an allow-list: gacrux answers an unknown code with zeros."""

from dataclasses import dataclass

from config.core.text import Text, _
from tournaments.crosstable import System

MAX_TIEBREAKS = 6


@dataclass(frozen=True, slots=True)
class Tiebreak:
    code: str
    name: Text
    swiss_only: bool = False  # C.07 8: no Buchholz in a round robin.
    needs_ratings: bool = False  # C.07 10: dropped when anyone is unrated.


TIEBREAKS = {
    tiebreak.code: tiebreak
    for tiebreak in (
        Tiebreak("BH/C1", _("Buchholz Cut 1"), swiss_only=True),
        Tiebreak("BH", _("Buchholz"), swiss_only=True),
        Tiebreak("BH/C2", _("Buchholz Cut 2"), swiss_only=True),
        Tiebreak("BH/M1", _("Median Buchholz 1"), swiss_only=True),
        Tiebreak("BH/M2", _("Median Buchholz 2"), swiss_only=True),
        Tiebreak("FB", _("Fore Buchholz"), swiss_only=True),
        Tiebreak("AOB", _("Average of opponents' Buchholz"), swiss_only=True),
        Tiebreak("DE", _("Direct encounter")),
        Tiebreak("SB", _("Sonneborn-Berger")),
        Tiebreak("SB/C1", _("Sonneborn-Berger Cut 1")),
        Tiebreak("KS", _("Koya")),
        Tiebreak("WIN", _("Number of wins")),
        Tiebreak("WON", _("Games won at the board")),
        Tiebreak("BPG", _("Games played with Black")),
        Tiebreak("BWG", _("Games won with Black")),
        Tiebreak("PS", _("Progressive score")),
        Tiebreak("PS/C1", _("Progressive score Cut 1")),
        Tiebreak("REP", _("Rounds one elected to play")),
        Tiebreak("STD", _("Standard points")),
        Tiebreak("TPN", _("Start number")),
        Tiebreak("ARO", _("Average rating of opponents"), needs_ratings=True),
        Tiebreak("ARO/C1", _("Average rating of opponents Cut 1"), needs_ratings=True),
        Tiebreak("TPR", _("Performance rating"), needs_ratings=True),
        Tiebreak("PTP", _("Perfect performance"), needs_ratings=True),
        Tiebreak("APRO", _("Average performance of opponents"), needs_ratings=True),
        Tiebreak("APPO", _("Average perfect performance of opponents"), needs_ratings=True),
        Tiebreak("RTNG", _("Rating"), needs_ratings=True),
    )
}


def suggested_tiebreaks(system: System) -> tuple[str, ...]:
    """Our suggestion: C.07 4.1 leaves the choice to the organiser."""
    return ("BH/C1", "BH", "SB") if system.is_swiss else ("DE", "WIN", "SB")


def is_usable(code: str, system: System) -> bool:
    return code in TIEBREAKS and (system.is_swiss or not TIEBREAKS[code].swiss_only)
