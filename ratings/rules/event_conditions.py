"""Conditions on how and by whom an event is run: hybrid play, FIDE's approvals, matches and arbiters."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from enum import StrEnum
from typing import Protocol

from config.core.text import Text, _
from ratings.rules.deadlines import list_dates
from ratings.rules.federation_codes import member_federations
from ratings.rules.findings import Finding, Kind, Severity
from ratings.rules.norms.terms import TITLE_HOLDERS
from ratings.rules.people import Arbiter
from ratings.rules.time_control import TimeControl

ERROR, WARNING, INFO = Severity
FAST_CONTROL_YEAR = 2026
_RESOLUTION = _("FIDE Council resolution for 2026")


class PlayMode(StrEnum):
    BOARD = "board"
    HYBRID = "hybrid"
    ONLINE = "online"

    @property
    def label(self) -> Text:
        return {"board": _("Over the board"), "hybrid": _("Hybrid"), "online": _("Online")}[self]


class Approval(StrEnum):
    """What FIDE grants one event at a time, and federation staff record."""

    FAST_CONTROL = "fast-control"
    HYBRID = "hybrid"
    MATCH_PLAYED_OUT = "match-played-out"

    @property
    def label(self) -> Text:
        return {
            "fast-control": _(
                "A faster standard time control, from 45+30, counts for every player and for norms"
            ),
            "hybrid": _("Hybrid play is approved"),
            "match-played-out": _("The games after the match is won are rated too"),
        }[self]


class Entrant(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def rating(self) -> int | None: ...
    @property
    def title(self) -> str: ...
    @property
    def sex(self) -> str: ...
    @property
    def federation(self) -> str: ...
    @property
    def fide_id(self) -> int | None: ...


ONLINE = Kind(
    "online-play",
    ERROR,
    _("Online play is not rated."),
    _("Play over the board or as an approved hybrid event, or make the section unrated."),
    _("FIDE B.02 0.2, 2.1"),
)
HYBRID_UNAPPROVED = Kind(
    "hybrid-not-approved",
    ERROR,
    _("A hybrid event needs the approval of the chair of FIDE's Qualification Commission."),
    _("The federation asks for it, and records it here once it is given."),
    ONLINE.source,
)
HYBRID_PGN = Kind(
    "hybrid-needs-pgn",
    INFO,
    _("The report of a hybrid event must come with all its games in PGN."),
    _("Send them to the rating officer yourself."),
    _("FIDE B.02 9.4"),
)
FAST_CONTROL_TOO_FAST = Kind(
    "fast-control-too-fast",
    WARNING,
    _("The approval of a faster time control covers 45+30 and slower, so it does not apply."),
    _("Lengthen the time control."),
    _RESOLUTION,
)
FAST_CONTROL_YEAR_UNKNOWN = Kind(
    "fast-control-other-year",
    WARNING,
    _("Faster standard time controls were announced for 2026. Touchmove knows of no such rule for %(year)s."),
    _("Check that FIDE's approval is for this event."),
    _RESOLUTION,
)
FAST_CONTROL_ROUNDS = Kind(
    "fast-control-rounds-a-day",
    WARNING,
    _(
        "%(day)s has %(rounds)s rounds; events with an approved faster time control are reported to be "
        "limited to 2."
    ),
    _("Check the terms of the approval, or move a round."),
    _RESOLUTION,
)
MATCH_UNRATED = Kind(
    "match-with-unrated-player",
    ERROR,
    _("With two players this is a match, and player %(player)s is unrated."),
    _("A match is rated only if both players have a rating."),
    _("FIDE B.02 6.1"),
)
ARBITER_PLAYS_FOR_NORMS = Kind(
    "arbiter-plays-in-norm-event",
    ERROR,
    _("Arbiter %(name)s is also player %(player)s, which a norm event forbids."),
    _("Replace the arbiter, or offer no norms."),
    _("FIDE B.01 1.1.6"),
)
ARBITER_PLAYS = Kind(
    "arbiter-plays",
    WARNING,
    _("Arbiter %(name)s is also player %(player)s."),
    _("FIDE discourages that in a rated event."),
    _("FIDE Arbiters' Manual 2025, p. 162"),
)
CHIEF_CLASS = Kind(
    "chief-arbiter-class",
    INFO,
    _(
        "Because of its players, this is an event of category %(category)s. The chief arbiter of such "
        "an event is an IA of class %(classes)s."
    ),
    _("The article is written for FIDE's own events, so take it as advice."),
    _("FIDE B.06.3 1.3, 8.3"),
)
LISTS = Kind(
    "report-due",
    INFO,
    _(
        "The report is due for the list of %(target)s. If it misses the list of %(last)s, the event can "
        "no longer be rated."
    ),
    _("A list closes three days before its date, and the rating officer needs time before that."),
    _("FIDE B.02 7.1.3, 9.1"),
)


def check_mode(mode: PlayMode, approvals: Collection[Approval]) -> Iterator[Finding]:
    if mode is PlayMode.ONLINE:
        yield ONLINE(field="mode")
    elif mode is PlayMode.HYBRID:
        yield HYBRID_PGN() if Approval.HYBRID in approvals else HYBRID_UNAPPROVED(field="approvals")


def check_fast_control(
    control: TimeControl, start: date | None, round_dates: Sequence[date | None]
) -> Iterator[Finding]:
    if not control.is_approvable:
        yield FAST_CONTROL_TOO_FAST(field="time_control")
    if start and start.year != FAST_CONTROL_YEAR:
        yield FAST_CONTROL_YEAR_UNKNOWN(field="approvals", year=start.year)
    for day, rounds in Counter(filter(None, round_dates)).items():
        if rounds > 2:
            yield FAST_CONTROL_ROUNDS(field="schedule", day=day, rounds=rounds)


def check_match(players: Sequence[Entrant]) -> Iterator[Finding]:
    return (MATCH_UNRATED(field="rating", player=player.number) for player in players if not player.rating)


def check_playing_arbiters(
    arbiters: Sequence[Arbiter], players: Sequence[Entrant], *, norms: bool
) -> Iterator[Finding]:
    numbers = {player.fide_id: player.number for player in players if player.fide_id}
    for arbiter in arbiters:
        if arbiter.fide_id in numbers:
            kind = ARBITER_PLAYS_FOR_NORMS if norms else ARBITER_PLAYS
            yield kind(field="officials", name=arbiter.name, player=numbers[arbiter.fide_id or 0])


def check_chief_class(players: Sequence[Entrant], rounds: int, cycles: int) -> Iterator[Finding]:
    """`cycles` is 0 in a Swiss."""
    ratings = [player.rating for player in players if player.rating]
    titled = [
        player.federation
        for player in players
        if player.title in TITLE_HOLDERS or getattr(player, "women_title", "") in TITLE_HOLDERS
    ]
    above = 0
    if cycles and len(ratings) == len(players) >= (10 if cycles == 1 else 6):
        thresholds = (2300, 2400) if all(player.sex == "w" for player in players) else (2500, 2600)
        above = sum(sum(ratings) > threshold * len(ratings) for threshold in thresholds)
    is_big_open = rounds >= 9 and len(players) > 150 and 4 * len(ratings) >= 3 * len(players)
    if above == 2:
        yield CHIEF_CLASS(field="officials", category=_("A or B"), classes=_("A or B"))
    elif above or (is_big_open and len(titled) >= 20 and len(member_federations(titled)) >= 3):
        yield CHIEF_CLASS(field="officials", category="C", classes=_("A, B or C"))


def report_due(end: date) -> Finding:
    lists = list_dates(end)
    return LISTS(target=lists.target, last=lists.last)
