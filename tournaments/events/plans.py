"""An event as its organiser wants it. Forms, imports and the demo all hand one to `save_event`."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, astuple, dataclass, field, replace
from datetime import date, time
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter

from config.core.languages import in_english
from config.core.text import Text, _, listed, numeral
from ratings.federations.models import Federation
from ratings.rules.event_conditions import PlayMode
from ratings.rules.norms.terms import EventKind
from ratings.rules.people import Arbiter
from ratings.rules.policy.terms import EventClass
from ratings.rules.time_control import TimeControl
from tournaments.crosstable import System
from tournaments.events.team_plans import TeamPlan
from tournaments.models import POINTS_FIELDS, UNRATED, Event, Tournament, list_labels, lists_text
from tournaments.results import Scoring
from tournaments.sports import CHESS, SPORTS
from tournaments.systems import SYSTEMS

_PLAIN_SETTINGS = (
    "name",
    "system",
    "start_date",
    "end_date",
    "norms",
    "norm_kind",
    "mode",
    "initial_colour",
    "seeding_list",
    "is_chess960",
    "event_class",
    "entry_fee",
    "youth_fee",
)


class Slot(NamedTuple):
    """When a round is played."""

    day: date | None = None
    hour: time | None = None

    def __str__(self) -> str:
        return f"{self.day or '?'} {self.hour:%H:%M}" if self.hour else str(self.day or "?")


MAX_SECTIONS_ON_A_PAGE = 4  # With more, the settings open one section at a time.


@dataclass(frozen=True)
class SectionPlan:
    start_date: date
    end_date: date
    schedule: tuple[Slot, ...]
    name: str = ""
    system: str = System.DUTCH
    time_control: TimeControl | None = None
    rating_list: str = UNRATED
    also_list: str = ""  # A national list, beside one of FIDE's.
    seeding_list: str = ""
    is_draughts: bool = False
    event_class: str = EventClass.NATIONAL
    entry_fee: Decimal | None = None
    youth_fee: Decimal | None = None
    norms: bool = False
    norm_kind: str = EventKind.ORDINARY
    mode: str = PlayMode.BOARD
    tiebreaks: tuple[str, ...] = ()
    scoring: Scoring = field(default_factory=Scoring)
    initial_colour: str = ""  # Left open, it is drawn when round 1 is paired.
    fide_mode: bool = True
    tournament_id: int | None = None  # None: a new section.
    sport: str = CHESS.code
    teams: TeamPlan | None = None  # None: individuals play.
    seeding_order: tuple[str, ...] = ()  # The first of these lists that rates a player gives their place.
    is_chess960: bool = False

    def __post_init__(self) -> None:
        """`is_draughts` is the released way to name the sport."""
        object.__setattr__(self, "sport", "draughts" if self.is_draughts else self.sport)
        object.__setattr__(self, "is_draughts", self.sport == "draughts")

    @classmethod
    def of(cls, tournament: Tournament) -> "SectionPlan":
        """With what its organiser has proposed."""
        return cls.in_force(tournament).with_stored(tournament.proposal)

    @classmethod
    def in_force(cls, tournament: Tournament) -> Self:
        return cls(
            **{name: getattr(tournament, name) for name in _PLAIN_SETTINGS},
            schedule=tuple(Slot(each.date, each.time) for each in tournament.rounds.all()),
            time_control=tournament.time_control,
            rating_list=tournament.main_list,
            also_list="".join(tournament.rating_lists[1:]),
            sport=tournament.game,
            tiebreaks=tuple(tournament.tiebreaks),
            seeding_order=tuple(tournament.seeding_order),
            scoring=tournament.scoring,
            fide_mode=tournament.fide_mode,
            tournament_id=tournament.pk,
            teams=TeamPlan.of(tournament.team_settings) if tournament.has_teams else None,
        )

    def stored(self, names: Collection[str]) -> dict[str, Any]:
        """Those settings as JSON."""
        return dict(_json_adapter().dump_python(self, mode="json", include=set(names))) if names else {}

    def with_stored(self, settings: Mapping[str, Any]) -> "SectionPlan":
        if not settings:
            return self
        return _json_adapter().validate_python(self.stored(vars(self)) | dict(settings))

    def fill(self, tournament: Tournament) -> None:
        """Its columns, without saving them. The rounds and the teams' settings are rows of their own."""
        tournament.has_teams = self.teams is not None
        for name in _PLAIN_SETTINGS:
            setattr(tournament, name, getattr(self, name))
        periods = self.time_control.periods if self.time_control else ()
        tournament.time_periods = [asdict(period) for period in periods]
        tournament.rating_lists, tournament.tiebreaks = self.rating_lists, list(self.tiebreaks)
        tournament.seeding_order = list(self.seeding_order)
        for name, points in zip(POINTS_FIELDS, astuple(self.scoring), strict=True):
            setattr(tournament, name, points)

    @property
    def rating_lists(self) -> list[str]:
        return [
            code for code in dict.fromkeys((self.rating_list, self.also_list)) if code not in ("", UNRATED)
        ]

    @in_english()
    def described(self) -> dict[Text, object]:
        """For the log."""
        sport, fide_mode = SPORTS[self.sport], _("yes") if self.fide_mode else _("no")
        system = SYSTEMS[self.system]
        return {
            _("Name"): self.name,
            _("First day"): self.start_date,
            _("Last day"): self.end_date,
            _("Rounds"): len(self.schedule),
            _("Schedule"): ", ".join(map(str, self.schedule)),
            _("System"): system.team_label_in(sport) if self.teams else system.label_in(sport),
            _("Time control"): self.time_control and self.time_control.notation,
            _("Rating list"): lists_text(self.rating_lists),
            _("Class of event"): EventClass(self.event_class).label,
            _("Entry fee"): None if self.entry_fee is None else numeral(self.entry_fee, ".2f"),
            _("Youth entry fee"): None if self.youth_fee is None else numeral(self.youth_fee, ".2f"),
            _("Norms"): _("yes") if self.norms else _("no"),
            _("Kind of event"): EventKind(self.norm_kind).label,
            _("Played"): PlayMode(self.mode).label,
            _("Tie-breaks"): ", ".join(self.tiebreaks),
            _("Scoring"): self.scoring.notation,
            _("Ordered by"): self.seeding_list and lists_text([self.seeding_list]),
            _("Order of lists"): listed(list_labels(self.seeding_order).values()),
            _("Chess960"): _("yes") if self.is_chess960 else None,
            _("FIDE mode"): fide_mode if sport.follows_fide else None,
            _("Initial colour"): self.initial_colour,
        } | (self.teams.described() if self.teams else {})


@cache
def _json_adapter() -> TypeAdapter[SectionPlan]:
    return TypeAdapter(SectionPlan)


@dataclass(frozen=True)
class EventPlan:
    name: str
    city: str
    federation: Federation
    sections: tuple[SectionPlan, ...]
    officials: tuple[Arbiter, ...] = ()
    venue: str = ""
    time_zone: str = "UTC"
    removed_sections: tuple[int, ...] = ()
    currency: str | None = None  # None leaves it as it is.

    @classmethod
    def of(cls, event: Event) -> Self:
        sections = map(SectionPlan.of, event.tournaments.prefetch_related("rounds"))
        return replace(cls.without_sections(event), sections=tuple(sections))

    @classmethod
    def without_sections(cls, event: Event) -> Self:
        return cls(
            name=event.name,
            city=event.city,
            federation=event.federation,
            sections=(),
            officials=tuple(official.as_arbiter() for official in event.officials.all()),
            venue=event.venue,
            time_zone=event.time_zone,
        )

    @in_english()
    def described(self) -> dict[Text, object]:
        officials = (
            listed(filter(None, (a.title, a.name, a.fide_id, a.licence, a.chief and _("(chief)"))), " ")
            for a in self.officials
        )
        return {
            _("Name"): self.name,
            _("Venue"): self.venue,
            _("City"): self.city,
            _("Host federation"): self.federation.short_name,
            _("Time zone"): self.time_zone,
            _("Arbiters"): listed(officials, "; "),
        }
