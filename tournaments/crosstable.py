"""The frozen snapshot of one tournament. Pairing, standings, checks and exports all start from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

from config.core.text import Text, _
from ratings.rules.eligibility import SINGLE_REPORT_DAYS
from ratings.rules.event_conditions import Approval, PlayMode
from ratings.rules.norms.terms import EventKind
from ratings.rules.people import Arbiter
from ratings.rules.policy.terms import EventClass
from ratings.rules.time_control import FideList, TimeControl
from ratings.rules.titles import titles_held
from tournaments.keizer_rules import KeizerRules
from tournaments.results import Outcome, Result, Scoring
from tournaments.team_table import Match, TeamTable

MAX_PLAYERS = 9999
MAX_ROUNDS = 120


class System(StrEnum):
    """The codes of FIDE's systems. `tournaments.systems` says how each one works."""

    DUTCH = "dutch"
    DUTCH_BAKU = "dutch-baku"
    ROUND_ROBIN = "round-robin"
    DOUBLE_ROUND_ROBIN = "double-round-robin"
    DOUBLE_ROUND_ROBIN_SWAPPED = "double-round-robin-swapped"

    @property
    def is_swiss(self) -> bool:
        return self in (System.DUTCH, System.DUTCH_BAKU)

    @property
    def label(self) -> Text:
        return {
            System.DUTCH: _("Swiss (FIDE Dutch)"),
            System.DUTCH_BAKU: _("Swiss (FIDE Dutch) with Baku acceleration"),
            System.ROUND_ROBIN: _("Round robin (Berger)"),
            System.DOUBLE_ROUND_ROBIN: _("Double round robin (Berger)"),
            System.DOUBLE_ROUND_ROBIN_SWAPPED: _("Double round robin, first cycle's last two rounds swapped"),
        }[self]


class Colour(StrEnum):
    WHITE = "w"
    BLACK = "b"

    @property
    def opposite(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


class Birth(NamedTuple):
    """Often only the year is known; month and day are then 0."""

    year: int
    month: int = 0
    day: int = 0

    def __str__(self) -> str:
        return "-".join(f"{part:02}" for part in self if part)


class Listed(NamedTuple):
    """A player as the rating list had them from some round on."""

    first_round: int
    rating: int | None
    title: str
    women_title: str = ""


@dataclass(frozen=True, slots=True)
class Player:
    number: int
    name: str
    rating: int | None = None
    title: str = ""
    sex: str = ""  # "m", "w" or unknown
    federation: str = ""
    fide_id: int | None = None
    birth: Birth | None = None
    withdrawn_from: int | None = None  # The first round missed.
    virtual_points: tuple[Decimal, ...] = ()  # Acceleration, from round 1 on.
    k_factor: int | None = None
    norm_federation: str = ""  # For someone listed as FID who counts under a federation.
    club: str = ""
    national_id: str = ""
    national_rating: int | None = None
    letter: str = ""  # Of a French rating.
    is_expelled: bool = False
    later_lists: tuple[Listed, ...] = ()  # In an event of over 30 days.
    women_title: str = ""  # Held beside an open title, such as WIM beside FM.

    @property
    def titles(self) -> tuple[str, ...]:
        return titles_held(self.title, self.women_title)

    @property
    def withdrawal_label(self) -> Text:
        """For one who has left."""
        return _("Expelled") if self.is_expelled else _("Withdrawn")

    def listed_in(self, round_number: int) -> Listed:
        later = (each for each in reversed(self.later_lists) if each.first_round <= round_number)
        return next(later, Listed(1, self.rating, self.title, self.women_title))

    def virtual_points_in(self, round_number: int) -> Decimal:
        return (
            self.virtual_points[round_number - 1] if round_number <= len(self.virtual_points) else Decimal(0)
        )

    def has_withdrawn_by(self, round_number: int) -> bool:
        return self.withdrawn_from is not None and self.withdrawn_from <= round_number


@dataclass(frozen=True, slots=True)
class Game:
    round: int
    white: int
    black: int
    result: Result = Result.PENDING
    rating_result: Result | None = None  # A late correction, which leaves the standings alone.
    board: int = field(default=0, compare=False)  # A TRF has none.
    played_on: date | None = field(default=None, compare=False)  # If not on its round's day.
    colours_reversed: bool = False  # Found late, so the pairings and standings keep them as they were.

    @property
    def postponed_to(self) -> date | None:
        return self.played_on if self.played_on and self.result.is_open else None

    def for_rating(self) -> Self:
        if not self.rating_result and not self.colours_reversed:
            return self
        game = replace(
            self, result=self.rating_result or self.result, rating_result=None, colours_reversed=False
        )
        if self.colours_reversed:
            return replace(game, white=game.black, black=game.white, result=game.result.mirrored)
        return game


@dataclass(frozen=True, slots=True)
class Bye:
    """In a round that is not paired yet, a bye that was asked for."""

    round: int
    player: int
    kind: Outcome
    reason: int = 0  # The number of a `keizer_rules.Reason`, where the system has them.


@dataclass(frozen=True, slots=True)
class Barred:
    """No two of these players may meet in these rounds."""

    players: tuple[int, ...]
    first_round: int = 1
    last_round: int = MAX_ROUNDS


@dataclass(frozen=True, slots=True)
class TieOrder:
    """An arbiter's order of those who are level after a round. In a section of teams, it orders teams."""

    after_round: int
    places: Mapping[int, int | None] = field(hash=False)  # By number, for all who were level. None: last.
    reason: str = ""
    key: int = 0  # Of the stored one.


class Encounter(NamedTuple):
    """One round as one player saw it."""

    outcome: Outcome
    opponent: int | None = None
    colour: Colour | None = None
    board: int = 0
    postponed_to: date | None = None  # Only while the game is open.


ABSENT = Encounter(Outcome.ZERO_BYE)


@dataclass(frozen=True, slots=True)
class Details:
    """What is registered about a tournament, as against what happens in it."""

    name: str = ""
    city: str = ""
    federation: str = ""
    start: date | None = None
    end: date | None = None
    round_dates: tuple[date | None, ...] = ()
    arbiters: tuple[Arbiter, ...] = ()
    time_control: TimeControl | None = None
    fide_list: FideList | None = None
    norms: bool = False
    norm_kind: EventKind = EventKind.ORDINARY
    mode: PlayMode = PlayMode.BOARD
    approvals: frozenset[Approval] = frozenset()
    is_match: bool = False
    is_team_event: bool = False
    is_part: bool = False  # One month of a longer event.
    event_class: EventClass = EventClass.NATIONAL
    is_draughts: bool = False
    is_seeded_nationally: bool = False
    national_list: str = ""  # The code of one that it counts for.
    sport: str = "chess"  # A key of `sports.SPORTS`.
    has_seeding_order: bool = False  # Several lists order the players.
    is_chess960: bool = False

    def __post_init__(self) -> None:
        """`is_draughts` is the released way to name the sport."""
        object.__setattr__(self, "sport", "draughts" if self.is_draughts else self.sport)
        object.__setattr__(self, "is_draughts", self.sport == "draughts")

    @property
    def is_rated(self) -> bool:
        return bool(self.fide_list or self.national_list)

    @property
    def lasts_over_a_month(self) -> bool:
        return bool(self.start and self.end and (self.end - self.start).days + 1 > SINGLE_REPORT_DAYS)


@dataclass(frozen=True)
class Crosstable:
    planned_rounds: int
    players: tuple[Player, ...] = ()  # By start number.
    games: tuple[Game, ...] = ()
    byes: tuple[Bye, ...] = ()
    system: str = System.DUTCH  # A key of `systems.SYSTEMS`.
    scoring: Scoring = field(default_factory=Scoring)
    initial_colour: Colour | None = None
    barred: tuple[Barred, ...] = ()
    tiebreaks: tuple[str, ...] = ()
    lots: str = ""  # The seed of the draw that broke the last ties.
    details: Details = field(default_factory=Details)
    # In a section of teams, the fields above stay about the players, apart from the system and its colour.
    teams: TeamTable | None = None
    keizer: KeizerRules | None = None  # Where the system ranks by values. None: the usual ones.
    tie_orders: tuple[TieOrder, ...] = ()

    @cached_property
    def worked_out(self) -> dict[object, Any]:
        """Where a system keeps what it takes long to work out from this table."""
        return {}

    @property
    def matches(self) -> tuple[Match, ...]:
        return self.teams.matches if self.teams else ()

    @cached_property
    def paired_rounds(self) -> int:
        """A round that holds only byes has not been paired."""
        return max([game.round for game in self.games] + [match.round for match in self.matches], default=0)

    @cached_property
    def completed_rounds(self) -> int:
        """The last round in which no game waits for its result."""
        waiting = {game.round for game in self.games if game.result is Result.PENDING}
        waiting |= {match.round for match in self.matches if match.is_waiting}
        paired = {game.round for game in self.games} | {match.round for match in self.matches}
        return max(paired - waiting, default=0)

    @cached_property
    def is_finished(self) -> bool:
        is_open = any(g.result.is_open for g in self.games) or any(m.is_waiting for m in self.matches)
        return self.paired_rounds >= self.planned_rounds and not is_open

    @cached_property
    def by_number(self) -> Mapping[int, Player]:
        return {player.number: player for player in self.players}

    @cached_property
    def _encounters(self) -> Mapping[tuple[int, int], Encounter]:
        found = {(bye.player, bye.round): Encounter(bye.kind) for bye in self.byes}
        white, black = Colour.WHITE, Colour.BLACK
        outcomes = {result: result.outcomes for result in Result}
        for game in self.games:
            for_white, for_black = outcomes[game.result]
            day = game.played_on and game.postponed_to
            found[game.white, game.round] = Encounter(for_white, game.black, white, game.board, day)
            found[game.black, game.round] = Encounter(for_black, game.white, black, game.board, day)
        return found

    @cached_property
    def moved_days(self) -> Mapping[tuple[int, int], date]:
        """By player and round, for the games that are not on their round's day."""
        return {(p, g.round): g.played_on for g in self.games if g.played_on for p in (g.white, g.black)}

    def encounter(self, player: int, round_number: int) -> Encounter:
        return self._encounters.get((player, round_number), ABSENT)

    def encounters(self, player: int, after_round: int) -> list[Encounter]:
        """From round 1 on."""
        found = self._encounters
        return [found.get((player, number), ABSENT) for number in range(1, after_round + 1)]

    def points(self, player: int, after_round: int | None = None) -> Decimal:
        last = self.paired_rounds if after_round is None else after_round
        outcomes = (self.encounter(player, number).outcome for number in range(1, last + 1))
        return sum(map(self.scoring.points, outcomes), Decimal(0))

    def available(self, round_number: int) -> list[Player]:
        """Those to be paired in a round that is still to come."""
        return [
            player
            for player in self.players
            if (player.number, round_number) not in self._encounters
            and not player.has_withdrawn_by(round_number)
        ]

    def before(self, round_number: int) -> Self:
        """As things stood when a recorded round was about to be paired, its absentees known."""
        absentees = tuple(
            Bye(round_number, player.number, met.outcome)
            for player in self.players
            if (met := self.encounter(player.number, round_number)).opponent is None
            and met.outcome is not Outcome.PAIRING_BYE
        )
        return replace(
            self,
            players=tuple(replace(player, withdrawn_from=None) for player in self.players),
            games=tuple(game for game in self.games if game.round < round_number),
            byes=tuple(bye for bye in self.byes if bye.round < round_number) + absentees,
            teams=self.teams and self.teams.before(round_number),
        )

    def with_result(self, number: int, white: int, result: Result) -> Self:
        """As if White's game of that round had ended so, for the standings and for rating."""
        games = (
            replace(g, result=result, rating_result=None) if (g.round, g.white) == (number, white) else g
            for g in self.games
        )
        return replace(self, games=tuple(games))

    def for_rating(self) -> Self:
        """With the corrections that count for rating only."""
        return replace(self, games=tuple(game.for_rating() for game in self.games))
