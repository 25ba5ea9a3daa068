"""What a norm is judged from, and what each title asks."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from config.core.text import Text, _

UNRATED_AS = 1400  # 1.4.6d
TITLE_HOLDERS = frozenset({"GM", "IM", "FM", "WGM", "WIM", "WFM"})  # 1.4.5a
USUAL_GAMES = 9  # 1.4.1a
MOST_GAMES_CREDITED = 13  # 1.7
LOWEST_SCORE = Decimal("0.35")  # 1.4.8b


class Demands(NamedTuple):
    performance: int  # 1.4.8
    average: int  # 1.4.8a
    floor: int  # 1.4.6b
    qualifying: tuple[str, ...]  # 1.4.5b-e
    own_rating: int  # 1.5.3: for the title, not for the norm.


DEMANDS = {
    "GM": Demands(2600, 2380, 2200, ("GM",), 2500),
    "IM": Demands(2450, 2230, 2050, ("GM", "IM"), 2400),
    "WGM": Demands(2400, 2180, 2000, ("GM", "IM", "WGM"), 2300),
    "WIM": Demands(2250, 2030, 1850, ("GM", "IM", "WGM", "WIM"), 2200),
}


class EventKind(StrEnum):
    """The events for which the regulations make exceptions."""

    ORDINARY = ""
    NATIONAL_FINAL = "national-final"
    NATIONAL_TEAMS = "national-teams"
    ZONAL = "zonal"
    CONTINENTAL_TEAMS = "continental-teams"
    WORLD_CUP = "world-cup"

    @property
    def label(self) -> Text:
        return {
            "": _("Ordinary event"),
            "national-final": _("Final of the national championship, in a year without its own zonal"),
            "national-teams": _("National team championship"),
            "zonal": _("Zonal or sub-zonal"),
            "continental-teams": _("World or continental team or club championship"),
            "world-cup": _("World Cup"),
        }[self]

    def exemption(self, *, is_host_player: bool) -> str:
        """The article that lifts the rules on federations, if any."""
        national = {EventKind.NATIONAL_FINAL: "1.4.3a", EventKind.NATIONAL_TEAMS: "1.4.3b"}
        return "1.4.3c" if self is EventKind.ZONAL else national.get(self, "") if is_host_player else ""


class Status(Enum):
    PLAYED = auto()
    GIVEN = auto()  # A forfeit win or the pairing's bye.
    FORFEITED = auto()  # The player stayed away from a game, or has withdrawn.
    MISSED = auto()  # Any other round without a game that counts.
    TO_COME = auto()


class NotCounted(Enum):
    """Why a game is of no use for a norm (1.4.2)."""

    OUTSIDE_FIDE = auto()
    UNRATED_WITHOUT_POINTS = auto()  # In a round robin.
    NO_MOVE = auto()


@dataclass(frozen=True, slots=True)
class Opponent:
    number: int
    rating: int | None
    title: str = ""
    federation: str = ""
    women_title: str = ""

    @property
    def holds_title(self) -> bool:
        return self.title in TITLE_HOLDERS or self.women_title in TITLE_HOLDERS

    def qualifies_for(self, demands: Demands) -> bool:
        return self.title in demands.qualifying or self.women_title in demands.qualifying


@dataclass(frozen=True, slots=True)
class NormRound:
    number: int
    opponent: Opponent | None
    score: Decimal = Decimal(0)
    status: Status = Status.PLAYED
    not_counted: NotCounted | None = None


@dataclass(frozen=True)
class Attempt:
    """One player's event, with a `NormRound` for each of its rounds."""

    title: str
    federation: str
    rounds: tuple[NormRound, ...]
    is_predetermined: bool = False
    is_double_round_robin: bool = False
    exemption: str = ""
    kind: EventKind = EventKind.ORDINARY

    @property
    def demands(self) -> Demands:
        return DEMANDS[self.title]

    @cached_property
    def is_cut_short(self) -> bool:
        """1.4.1e. Our reading: a forfeit with games after it only costs that game."""
        due = [each.status for each in self.rounds if each.status not in (Status.MISSED, Status.GIVEN)]
        return self.is_predetermined and due[-1:] == [Status.FORFEITED]

    @cached_property
    def fewest_games(self) -> int:
        """1.4.1a-c, with the 9-round event in which one game was given away."""
        if self.kind is EventKind.CONTINENTAL_TEAMS and 7 <= len(self.rounds) <= 9:
            return 7
        was_given_one = len(self.rounds) == 9 and any(each.status is Status.GIVEN for each in self.rounds)
        return 8 if was_given_one or self.kind is EventKind.WORLD_CUP else USUAL_GAMES

    def games_credited_for(self, games: int) -> int:
        """Before any points to spare. Eight games are credited as nine, but seven stay seven (1.4.1b-c)."""
        return games if self.fewest_games == 7 else max(games, USUAL_GAMES)
