"""Recognises a round robin in a file whose headers do not name its system in English."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import ceil

from config.core.text import _
from ratings.rules.findings import Finding, Kind, Severity
from ratings.rules.names import name_key
from tournaments.crosstable import MAX_ROUNDS, System
from trf.format.columns import ACCELERATION
from trf.format.document import Document

ROUND_ROBIN_RECOGNISED = Kind(
    "round-robin-recognised",
    Severity.INFO,
    _("The games of this file are those of a round robin, so it is treated as one."),
    _("If it is a Swiss, write “Swiss” in record 092. Some tie-breaks depend on the system."),
    _("FIDE C.07 15.2"),
)
SWISS_ASSUMED = Kind(
    "swiss-assumed",
    Severity.INFO,
    _("The file does not name its system, and its games do not show it, so it is treated as a Swiss."),
    _("If it is a round robin, write “Round Robin” in record 092. Some tie-breaks depend on the system."),
    _("FIDE C.07 15.2"),
)

# A coded system, or one that `headers.system_of` reads by its English name.
_NAMED = re.compile(
    r"(fide|custom)_|swiss|dutch|robin|all.play.all|berger|swapped|dubov|burstein|knock|scheveningen|keizer"
)
_SWISS_WORDS = re.compile(r"schweiz|suisse|suizo|suico|svizzer|zwitser|szwajcar|isvicre")
_ROUND_ROBIN_WORDS = re.compile(
    r"rundenturnier|(voll|doppel)rundig|toutes rondes|todos contra todos|all ?italiana|rondtoernooi"
)

# The rounds in which two players meet, by their places in the start list, the lower first.
_Meetings = dict[tuple[int, int], list[int]]


def round_robin_of(document: Document) -> System | None:
    """None if the file names a system, or if its games are not those of a round robin."""
    if not _may_be_round_robin(document):
        return None
    meetings, cycle = _meetings(document), _cycle_length(document)
    cycles = ceil(_rounds(document) / cycle)
    # Without a planned number, the event may be unfinished. But one round of the table could be chance.
    rounds_fit = _rounds(document) % cycle == 0 or (not document.planned_rounds and _rounds(document) > 1)
    if not meetings or not rounds_fit or any(len(met) > cycles for met in meetings.values()):
        return None
    system = System.ROUND_ROBIN if cycles == 1 else System.DOUBLE_ROUND_ROBIN
    if _follows_berger(meetings, cycle, is_swapped=False):
        return system
    if cycles == 2 and _follows_berger(meetings, cycle, is_swapped=True):
        return System.DOUBLE_ROUND_ROBIN_SWAPPED
    if _ROUND_ROBIN_WORDS.search(name_key(document.event_type)):
        return system
    is_complete = document.paired_rounds == cycles * cycle and _have_all_met(document, meetings, cycles)
    return system if is_complete and not _has_swiss_marks(document) else None


def system_notes(document: Document) -> Iterator[Finding]:
    """What was assumed about the system, where it could be either."""
    if round_robin_of(document):
        yield ROUND_ROBIN_RECOGNISED()
    elif _may_be_round_robin(document) and _rounds(document) >= _cycle_length(document):
        yield SWISS_ASSUMED()


def names_a_swiss(document: Document) -> bool:
    words = name_key(document.event_type)
    return bool(_SWISS_WORDS.search(words) or re.search("swiss|dutch", words))


def names_a_round_robin(document: Document) -> bool:
    words = name_key(document.event_type)
    return bool(_ROUND_ROBIN_WORDS.search(words) or re.search("robin|all.?play.?all|berger", words))


def _may_be_round_robin(document: Document) -> bool:
    is_named = _NAMED.search(f"{document.system_code} {document.event_type}".lower())
    is_swiss = _SWISS_WORDS.search(name_key(document.event_type))
    return not (is_named or is_swiss or document.teams) and 3 <= len(document.players) <= MAX_ROUNDS


def _rounds(document: Document) -> int:
    return max(document.planned_rounds or 0, document.paired_rounds)


def _cycle_length(document: Document) -> int:
    """The rounds in which all meet once."""
    return len(document.players) - 1 + len(document.players) % 2


def _meetings(document: Document) -> _Meetings:
    places = {line.number: place for place, line in enumerate(document.players, 1)}
    meetings: _Meetings = defaultdict(list)
    for place, line in enumerate(document.players, 1):
        for round_number, cell in enumerate(line.cells, 1):
            if places.get(cell.opponent, 0) > place:
                meetings[place, places[cell.opponent]].append(round_number)
    return dict(meetings)


def _follows_berger(meetings: _Meetings, cycle: int, *, is_swapped: bool) -> bool:
    """In round r of the table, two places add up to r + 1. The last place meets whoever is left (C.05)."""
    swap = {cycle - 1: cycle, cycle: cycle - 1} if is_swapped else {}
    return all(
        (low + (low if high > cycle else high) - swap.get(number, number) - 1) % cycle == 0
        for (low, high), rounds in meetings.items()
        for number in rounds
    )


def _have_all_met(document: Document, meetings: _Meetings, times: int) -> bool:
    """Of those who stayed to the end, since some programs do not list the games of a player who left."""
    stayed = [place for place, line in enumerate(document.players, 1) if line.cells[-1].opponent]
    are_most = 2 * len(stayed) > len(document.players)
    return are_most and all(len(meetings.get(pair, ())) == times for pair in combinations(stayed, 2))


def _has_swiss_marks(document: Document) -> bool:
    """A small Swiss may also end with everyone having met."""
    has_byes = any(cell.result in ("U", "H") for line in document.players for cell in line.cells)
    return bool(has_byes or document.initial_colour or document.records_of(ACCELERATION))
