"""The header values that have a meaning beyond their text: time control, arbiters and system."""

import re
from contextlib import suppress

from ratings.rules.people import ARBITER_TITLES, Arbiter, parse_fide_id
from ratings.rules.time_control import MAX_PERIODS, Period, TimeControl, TimeControlError, parse_time_control
from tournaments.crosstable import System
from tournaments.systems import SYSTEMS
from tournaments.systems.round_robin import SWAPPED
from trf.format.document import Document
from trf.format.systems import round_robin_of

SYSTEM_CODES = {code: SYSTEMS[code].trf_code for code in System}
_SYSTEMS = {code: system for system, code in SYSTEM_CODES.items()} | {
    "CUSTOM_SWISS": System.DUTCH,
    "FIDE_ROUNDROBIN": System.ROUND_ROBIN,
    "CUSTOM_ROUNDROBIN": System.ROUND_ROBIN,
    "BERGER_ROUNDROBIN_G1": System.ROUND_ROBIN,
    "BERGER_ROUNDROBIN_G2": System.DOUBLE_ROUND_ROBIN,
}
_KNOWN_CODE = re.compile(
    r"""FIDE_(DUTCH(_20(17|25|26))?|DUBOV|BURSTEIN|DOUBLESWISS)(_BAKU)?
      | CUSTOM_((DOUBLE)?SWISS|SCHILLER|SCHEVENINGEN|(TEAM_)?(KNOCKOUT|ROUNDROBIN)|TEAM_SWISS(_MP|_GP)?)
      | BERGER_(TEAM_)?ROUNDROBIN_G\d+ | (BERGER|FIDE)_(TEAM_)?(DOUBLE)?ROUNDROBIN
      | FIDE_SCHILLER(_\d+X\d+)? | FIDE_(SCHEVENINGEN(_G\d+)?|DOUBLESCHEVENINGEN) | WORLDCUP_KNOCKOUT
      | FIDE_TEAM(_TYPE[AB])?(_MP_GP|_GP_MP|_MP|_GP)?(_BAKU)?""",
    re.VERBOSE,
)
_CODED_PERIOD = re.compile(r"(?:([1-9]\d{0,2})/)?(\d{1,5})(?:\+(\d{1,3}))?", re.ASCII)


def is_known_system_code(code: str) -> bool:
    return bool(_KNOWN_CODE.fullmatch(code))


def system_of(document: Document) -> System | None:
    """None: a system that Touchmove does not pair. A file that names none is judged by its games."""
    for code in (document.system_code, document.event_type.upper()):
        if is_known_system_code(code):
            return _SYSTEMS.get(re.sub(r"_20\d\d", "", code))
    words = document.event_type.lower()
    if SWAPPED in words:
        return System.DOUBLE_ROUND_ROBIN_SWAPPED
    if re.search(r"robin|all.play.all|berger", words):
        twice = "double" in words or document.paired_rounds > len(document.players)
        return System.DOUBLE_ROUND_ROBIN if twice else System.ROUND_ROBIN
    if re.search(r"dubov|burstein|knock|scheveningen|keizer", words):
        return None
    return round_robin_of(document) or System.DUTCH


def names_its_system(document: Document) -> bool:
    words = f"{document.system_code} {document.event_type}".lower()
    return bool(re.search(r"swiss|dutch|robin|all.play.all|berger", words))


def encode_time_control(control: TimeControl) -> str:
    return ":".join(
        (f"{period.moves}/" if period.moves else "")
        + str(period.seconds)
        + (f"+{period.increment}" if period.increment else "")
        for period in control.periods
    )


def decode_time_control(code: str) -> TimeControl | None:
    """Record 222, in seconds. None for unequal clocks too, which no list rates."""
    matches = [_CODED_PERIOD.fullmatch(part) for part in code.replace(" ", "").split(":")]
    periods = tuple(Period(int(m[2]), int(m[3] or 0), int(m[1]) if m[1] else None) for m in matches if m)
    return TimeControl(periods) if len(periods) == len(matches) <= MAX_PERIODS else None


def has_unequal_clocks(code: str) -> bool:
    clocks = re.fullmatch(r"W(.+)-B(.+)", code)
    return bool(clocks and all(map(decode_time_control, clocks.groups())))


def time_control_of(document: Document) -> TimeControl | None:
    """From 222, or else from the free text of 122 where that is plain notation."""
    if document.time_control_code:
        return decode_time_control(document.time_control_code)
    return time_control_in_words(document)


def time_control_in_words(document: Document) -> TimeControl | None:
    text = re.sub(r"\bplus\b", "+", document.time_control_text[:200], flags=re.IGNORECASE)
    with suppress(TimeControlError):
        return parse_time_control(text)
    return None


def format_arbiter(arbiter: Arbiter) -> str:
    return " ".join(
        filter(None, (arbiter.title, arbiter.name, f"({arbiter.fide_id})" if arbiter.fide_id else ""))
    )


def parse_arbiter(text: str, *, chief: bool) -> Arbiter:
    """No layout is set for the ID. Like gacrux, we take a number above 100000."""
    title, _blank, rest = text.partition(" ")
    if title not in ARBITER_TITLES:
        title, rest = "", text
    ids = list(re.finditer(r"(?:- ?AN )?[(\[]?\b([0-9]{6,10})\b[)\]]?", rest))
    if len(ids) != 1:  # With more, the line names several people.
        return Arbiter(rest, chief, title)
    name = rest[: ids[0].start()] + rest[ids[0].end() :]
    return Arbiter(" ".join(name.split()).strip(" ,-"), chief, title, parse_fide_id(ids[0][1]))


def arbiters_of(document: Document) -> tuple[Arbiter, ...]:
    chief = [parse_arbiter(document.chief_arbiter, chief=True)] if document.chief_arbiter else []
    return (*chief, *(parse_arbiter(text, chief=False) for text in document.deputies))
