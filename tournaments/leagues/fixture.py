"""A match together with its day, place and deadlines, and the queries that find such matches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from config.core.errors import Refused
from config.core.text import Text, _, listed
from config.core.text import dated as written
from tournaments.data.round_queries import published_matches, waiting_matches
from tournaments.data.teams import Match, Team, TeamSettings, is_division
from tournaments.models import Event, Tournament

DAY = Coalesce("date", "round__date")
NOT_A_LEAGUE = _("This page is for leagues. Choose the kind “league” in the event's settings.")


def when_of(day: date | None, hour: time | None) -> Text | str:
    """Written anew for each reader, and empty without a day."""
    if not day:
        return ""
    return listed([written(day, "weekday_year"), *([written(hour, "time")] if hour else [])])


@dataclass(frozen=True)
class Fixture:
    match: Match
    division: Tournament

    def __str__(self) -> str:
        return f"{self.match.home} – {self.match.away}"

    @property
    def controllers_url(self) -> str:
        return reverse("league_match", args=[self.division.pk, self.match.pk])

    @property
    def settings(self) -> TeamSettings:
        return self.division.team_settings

    @property
    def teams(self) -> tuple[Team, Team]:
        return self.match.home, self.match.away

    def side_of(self, team: Team) -> int:
        """0 at home, and 1 away."""
        return self.teams.index(team)

    def opponent_of(self, team: Team) -> Team:
        return self.teams[1 - self.side_of(team)]

    @property
    def day(self) -> date | None:
        return self.match.date or self.match.round.date

    @property
    def hour(self) -> time | None:
        return self.match.time or self.match.round.time

    @property
    def when(self) -> Text | str:
        return when_of(self.day, self.hour)

    @property
    def proposed_when(self) -> Text | str:
        return when_of(self.match.proposed_date, self.match.proposed_time or self.hour)

    @property
    def venue(self) -> str:
        return self.match.venue or (self.match.home.venue if self.settings.is_league else "")

    @property
    def starts_at(self) -> datetime | None:
        return self._moment(self.hour) if self.hour else None

    @property
    def line_ups_due(self) -> datetime | None:
        """Without a time, at the end of the day. In one hall, where rounds are paired late, at the start."""
        if not self.starts_at:
            return self._moment(time(23, 59))
        return self.starts_at - timedelta(minutes=self.settings.line_up_minutes * self.settings.is_league)

    def _moment(self, hour: time) -> datetime | None:
        return datetime.combine(self.day, hour, self.zone) if self.day else None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.division.event.time_zone)

    @property
    def are_line_ups_due(self) -> bool:
        return bool(self.line_ups_due and self.line_ups_due <= timezone.now())

    @property
    def has_day_come(self) -> bool:
        return bool(self.day and self.day <= self.division.event.today)

    @property
    def stands_at(self) -> datetime | None:
        """Of a card that waits for the other captain."""
        if self.match.card != Match.Card.ENTERED or not self.match.card_at:
            return None
        return self.match.card_at + timedelta(days=self.settings.days_to_confirm)

    @property
    def card(self) -> str:
        """A card stands when its time is up, even before the chore has stored that."""
        is_up = self.stands_at and self.stands_at <= timezone.now()
        return Match.Card.CONFIRMED if is_up else self.match.card

    @property
    def is_decreed(self) -> bool:
        match = self.match
        return bool(match.forfeit) or None not in (match.home_match_points, match.away_match_points)

    @property
    def clashes(self) -> list[Text]:
        """Of a match that is still to be played, on its day."""
        return [] if self.match.card or self.is_decreed else self._clashes_on(self.day, self.match.date)

    @property
    def proposal_clashes(self) -> list[Text]:
        day = self.match.proposed_date
        return self._clashes_on(day, day) if day != self.day else []

    def _clashes_on(self, day: date | None, own_day: date | None) -> list[Text]:
        """A warning for each other match of its teams. Rounds that share a day were planned so."""
        if not day:
            return []
        others = published_matches([self.division]).filter(Q(home__in=self.teams) | Q(away__in=self.teams))
        others = others.filter(forfeit="").exclude(pk=self.match.pk)
        others = dated(others, first=day, last=day) if own_day else others.filter(date=day)
        warning = _("%(team)s also plays in %(match)s on %(when)s.")
        return [
            warning.filled(team=team, match=str(other), when=other.when)
            for other in fixtures_of([self.division], others)
            for team in self.teams
            if team in other.teams
        ]


def leagues() -> QuerySet[Tournament]:
    """Every division of every league."""
    return Tournament.objects.filter(team_settings__is_league=True).select_related("team_settings")


def divisions_of(event: Event) -> list[Tournament]:
    """From the top down. It refuses an event that has none."""
    divisions = list(leagues().filter(event=event).order_by("team_settings__level", "pk"))
    if not divisions:
        raise Refused(NOT_A_LEAGUE)
    for division in divisions:
        division.event, division.restore_mark = event, divisions[0].restore_mark  # Each would be a query.
    return divisions


def require_division(tournament: Tournament) -> None:
    if not is_division(tournament):
        raise Refused(NOT_A_LEAGUE)


def fixtures_of(divisions: Iterable[Tournament], matches: QuerySet[Match]) -> list[Fixture]:
    """Those matches, which are of these divisions, by their day."""
    by_key = {each.pk: each for each in divisions}
    return [Fixture(match, by_key[match.round.tournament_id]) for match in by_day(matches)]


def by_day(matches: QuerySet[Match]) -> QuerySet[Match]:
    rows = matches.select_related("round", "home", "away")
    return rows.order_by(DAY.asc(nulls_last=True), "round__number", "round__tournament", "table")


def matches_of(team: Team) -> QuerySet[Match]:
    return published_matches([team.tournament]).filter(Q(home=team) | Q(away=team))


def fixture_in(division: Tournament, match_id: int, team: Team | None = None) -> Fixture:
    """With `team`, only one of its own."""
    matches = matches_of(team) if team else published_matches([division])
    return Fixture(matches.select_related("round", "home", "away").get(pk=match_id), division)


def without_card(divisions: Sequence[Tournament]) -> QuerySet[Match]:
    """Those that have no score yet, and those whose card was reopened."""
    waiting = waiting_matches(divisions).filter(card=Match.Card.NONE)
    lacking = Q(pk__in=waiting.values("pk")) | Q(card_at__isnull=False, forfeit="")
    return published_matches(divisions).filter(lacking, card=Match.Card.NONE)


def played(divisions: Sequence[Tournament], today: date) -> QuerySet[Match]:
    """One that was decided without play counts from its day, like the forfeits of a team that has left."""
    awarded = Q(home_match_points__isnull=False, away_match_points__isnull=False)
    decided_ahead = Q(day__gt=today, card=Match.Card.NONE) & (~Q(forfeit="") | awarded)
    scored = published_matches(divisions).exclude(pk__in=without_card(divisions).values("pk"))
    return scored.alias(day=Coalesce(DAY, today)).exclude(decided_ahead)


def dated(matches: QuerySet[Match], *, last: date, first: date = date.min) -> QuerySet[Match]:
    return matches.alias(day=DAY).filter(day__range=(first, last))
