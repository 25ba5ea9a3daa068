"""A complaint's game as it stands now, and whose turn it is."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from config.core.changelog import key_of
from config.core.models import User
from config.core.roles import Action, Role
from config.core.text import Text, _
from ratings.federations.access import is_officer, officers_of
from ratings.ledger.corrections import find_game
from ratings.ledger.models import LedgerGame
from tournaments.access import access_to, people_of
from tournaments.claims.holding import public_name
from tournaments.data.round_queries import published_games
from tournaments.data.rounds import Game
from tournaments.models import Event, ReportingPeriod, Tournament
from tournaments.rating.forecast import SCORES
from tournaments.results import Result
from tournaments.sports import SPORTS
from trf.complaints.models import Complaint
from trf.reports.models import Submission


def halves_of(result: Result) -> tuple[int, int] | None:
    """White's and Black's, as the ledger counts. None for a game that is not rated."""
    white, black = (SCORES.get(each) for each in result.outcomes)
    return None if white is None or black is None else (int(2 * white), int(2 * black))


_RESULT_OF_HALVES = {halves_of(result): result for result in Result if halves_of(result)}


class Scoreline(NamedTuple):
    white: str
    result: str
    black: str

    def __str__(self) -> str:
        return " ".join(self)


@dataclass(frozen=True)
class Case:
    """The complaint need not be saved yet."""

    complaint: Complaint

    @property
    def tournament(self) -> Tournament | None:
        return self.complaint.entry.tournament if self.complaint.entry else None

    @cached_property
    def game(self) -> Game | None:
        if not self.tournament or not self.complaint.round_number:
            return None
        both = (self.complaint.entry_id, self.complaint.opponent_id)
        games = published_games(self.tournament).select_related("round", "white", "black")
        return games.filter(round__number=self.complaint.round_number, white__in=both, black__in=both).first()

    @cached_property
    def accepted_period(self) -> ReportingPeriod | None:
        """The one whose accepted report holds the game."""
        if not self.game or not self.tournament:
            return None
        period = self.tournament.periods.filter(Q(month=None) | Q(pk=self.game.reported_in_id)).first()
        passed = Submission.passed_of(period) if period else None
        return period if passed and passed.decided_by_id else None

    @cached_property
    def ledger_game(self) -> LedgerGame | None:
        if first := self.complaint.ledger_game:
            if not first.batch.replaced_by_id:
                return first
            return find_game(first.batch.source, first.white_id, first.black_id, first.day)
        if not self.game or not self.accepted_period:
            return None
        white, black = self.game.white.person_id, self.game.black.person_id
        if not white or not black:
            return None
        source, both = key_of(self.accepted_period), (self.game.white_id, self.game.black_id)
        if Game.objects.filter(white__in=both, black__in=both).count() == 1:
            return find_game(source, white, black) or find_game(source, black, white)
        if self.game.colours_reversed:
            white, black = black, white
        return find_game(source, white, black, self.day)

    @property
    def day(self) -> date | None:
        """As a report has it, which is by the round, except in a month of a long event."""
        if not self.game:
            return None
        return (self.game.played_on if self.game.reported_in_id else None) or self.game.round.date

    @property
    def is_with_officer(self) -> bool:
        return bool(self.complaint.ledger_game_id or self.accepted_period)

    @property
    def exists(self) -> bool:
        return bool(self.game or self.ledger_game)

    @property
    def is_first_named(self) -> bool:
        """Whether the player is the `white` of the stored game."""
        return self.game.white_id == self.complaint.entry_id if self.game else self.complaint.had_white

    @property
    def recorded(self) -> Result:
        """From the side of the stored game's `white`, as is `wanted`."""
        if self.game:
            return self.game.outcome_for_rating
        rated = self.ledger_game
        return _RESULT_OF_HALVES[rated.white_halves, rated.black_halves] if rated else Result.PENDING

    @property
    def wanted(self) -> Result:
        result = Result(self.complaint.wanted)
        return result if self.is_first_named else result.mirrored

    @property
    def needs_swap(self) -> bool:
        if not self.game or not self.complaint.has_wrong_colour:
            return False
        return (self.is_first_named != self.game.colours_reversed) == self.complaint.had_white

    @property
    def differs_from_standings(self) -> bool:
        game = self.game
        return bool(game and (game.outcome_for_rating is not game.outcome or game.colours_reversed))

    @property
    def stamp(self) -> str:
        """What a page showed. A decision is refused if that has changed."""
        return f"{self.recorded} {self.is_first_named} {self.needs_swap} {self.is_with_officer}"

    @property
    def title(self) -> Text:
        if first := self.complaint.ledger_game:
            return _("%(event)s, %(day)s", event=first.batch.title, day=first.day)
        return _("%(event)s, round %(round)s", event=self.tournament, round=self.complaint.round_number)

    @cached_property
    def names(self) -> tuple[str, str]:
        """The stored game's `white` and `black`."""
        complaint = self.complaint
        if first := complaint.ledger_game:
            return public_name(first.white.survivor), public_name(first.black.survivor)
        own, other = (each.name if each else "" for each in (complaint.entry, complaint.opponent))
        return (own, other) if self.is_first_named else (other, own)

    @property
    def player_name(self) -> str:
        return self.names[0 if self.is_first_named else 1]

    def _line(self, result: Result, *, is_reversed: bool) -> Scoreline:
        white, black = reversed(self.names) if is_reversed else self.names
        notation = (result.mirrored if is_reversed else result).notation
        sport = SPORTS[self.complaint.federation.sport]
        return Scoreline(white, sport.written(notation) or "–", black)

    @property
    def recorded_line(self) -> Scoreline:
        return self._line(self.recorded, is_reversed=bool(self.game and self.game.colours_reversed))

    @property
    def original_line(self) -> Scoreline | None:
        """The game when it was reported. None if it still stands so, or had no result."""
        was = Result(self.complaint.was)
        line = self._line(
            was if self.is_first_named else was.mirrored,
            is_reversed=self.complaint.had_white != self.is_first_named,
        )
        return line if self.complaint.was and not (self.exists and line == self.recorded_line) else None

    @property
    def wanted_line(self) -> Scoreline:
        has_white = self.complaint.had_white != self.complaint.has_wrong_colour
        return self._line(self.wanted, is_reversed=has_white != self.is_first_named)

    def may_be_decided_by(self, user: User) -> bool:
        if self.is_with_officer or not self.tournament:
            return is_officer(user, self.complaint.federation)
        return access_to(self.tournament.event, user).allows(Action.PAIR)

    def may_be_read_by(self, user: User) -> bool:
        """The arbiter and the officer can both follow it, whoever has the turn."""
        if not self.tournament:
            return is_officer(user, self.complaint.federation)
        access = access_to(self.tournament.event, user)
        return access.allows(Action.PAIR) or access.allows(Action.REVIEW)

    def deciders(self) -> list[User]:
        """If there is nobody else, the administrators."""
        if self.is_with_officer or not self.tournament:
            found = officers_of(self.complaint.federation)
        else:
            found = people_of(self.tournament.event, Role.ARBITER)
        return list(found or User.objects.filter(is_superuser=True))


def waiting_cases(*conditions: Q) -> list[Case]:
    waiting = Complaint.objects.filter(*conditions, state=Complaint.State.WAITING)
    return list(map(Case, waiting.select_related("entry__tournament__event", "opponent", "federation")))


def waiting_for(user: User, event: Event | None = None) -> list[Case]:
    near = Q(entry__tournament__event__in=user.memberships.filter(role=Role.ARBITER).values("event")) | Q(
        federation__in=user.offices.values("federation")
    )
    cases = waiting_cases(
        Q() if user.is_superuser else near, Q(entry__tournament__event=event) if event else Q()
    )
    return [case for case in cases if case.may_be_decided_by(user)]
