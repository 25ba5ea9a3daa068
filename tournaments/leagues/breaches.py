"""Line-ups that break the league's rules. They are warnings: the controller decides what follows.

A whole league is read in a few queries, since a snapshot of each division would take far longer.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse

from ratings.rules.findings import Finding
from ratings.rules.names import caseless
from tournaments import team_table as pure
from tournaments.crosstable import Player
from tournaments.data.players import Entry, EntryRating
from tournaments.data.round_queries import published_matches
from tournaments.data.teams import Board, Match, SquadPlace, Team
from tournaments.hall.cached import by_revision, each_by_revision
from tournaments.leagues.fixture import DAY, Fixture, divisions_of
from tournaments.matches.line_ups import PLAYED_HIGHER, TWO_TEAMS, check_seating
from tournaments.models import Tournament
from tournaments.results import Result

_BEGUN = {each.value for each in Result if each.has_begun}


class Breach(NamedTuple):
    finding: Finding
    division: Tournament
    match_id: int
    team_id: int
    day: date

    @property
    def url(self) -> str:
        return reverse("league_match", args=[self.division.pk, self.match_id])


class _Side(NamedTuple):
    day: date
    round: int
    match_id: int
    team: Team
    line_up: Sequence[int | None]
    results: Sequence[str | None]


def breaches_in(divisions: Sequence[Tournament]) -> list[Breach]:
    """The latest first. Locking a card says that the controller has dealt with it."""
    teams = {each.pk: each for each in Team.objects.filter(tournament__in=divisions)}
    sides = each_by_revision(divisions, "sides", partial(_sides_in, teams, Q(match__is_seated=True)))
    check = _Check(divisions, teams, sides)
    found = list(check.of_club_mates())
    for each in divisions:
        found += by_revision(each, "breaches", partial(check.of_seating, sides[each.pk]))
    locked = set(published_matches(divisions).filter(card=Match.Card.LOCKED).values_list("pk", flat=True))
    return sorted(
        (each for each in found if each.match_id not in locked),
        key=lambda b: (b.day, b.match_id),
        reverse=True,
    )


def breaches_of(fixture: Fixture, team: Team | None = None) -> list[Finding]:
    """Of one match. A captain's `team` gets only its own, also while its line-up is secret."""
    own = [team] if team else list(fixture.teams)
    divisions, teams = [fixture.division], own
    if fixture.settings.is_league:
        divisions, clubs = divisions_of(fixture.division.event), {caseless(each.club) for each in own} - {""}
        everyone = Team.objects.filter(tournament__in=divisions)
        teams = [each for each in everyone if each in own or caseless(each.club) in clubs]
    plays = Q(match__home__in=teams) | Q(match__away__in=teams)
    known = Q(match__is_seated=True) | (Q(match=fixture.match) if team else Q())
    by_key = {each.pk: each for each in teams}
    check = _Check(divisions, by_key, _sides_in(by_key, plays & known, divisions))
    seating = check.of_seating(each for each in check.sides if each.match_id == fixture.match.pk)
    return [
        each.finding
        for each in (*seating, *check.of_club_mates())
        if each.match_id == fixture.match.pk and each.team_id in [side.pk for side in own]
    ]


def _sides_in(
    teams: Mapping[int, Team], wanted: Q, divisions: Sequence[Tournament]
) -> dict[int, list[_Side]]:
    """By the division's key: the line-ups of those teams, on the wanted boards."""
    matches, rows = published_matches(divisions), defaultdict(list)
    boards = Board.objects.filter(wanted, match__in=matches.values("pk")).order_by("match_id", "number")
    for row in boards.values_list("match", "home", "away", "game__result"):
        rows[row[0]].append(row)
    sides: dict[int, list[_Side]] = {each.pk: [] for each in divisions}
    dated = matches.annotate(day=DAY).order_by()
    for key, day, number, *both in dated.values_list("pk", "day", "round__number", "home", "away"):
        if key in rows:
            _keys, *line_ups, results = zip(*rows[key], strict=True)
            for team, line_up in zip(map(teams.get, both), line_ups, strict=True):
                if team:
                    side = _Side(day or date.min, number, key, team, line_up, results)
                    sides[team.tournament_id].append(side)
    return sides


class _Check:
    def __init__(
        self, divisions: Sequence[Tournament], teams: Mapping[int, Team], sides: Mapping[int, list[_Side]]
    ) -> None:
        self.divisions = {each.pk: each for each in divisions}
        self.rules = {each.pk: each.team_settings.rules for each in divisions}
        self.teams = teams
        self.squads = defaultdict(list)
        for team, entry in SquadPlace.objects.filter(team__in=[*self.teams]).values_list("team", "entry"):
            self.squads[team].append(pure.SquadPlace(entry))
        self.sides = [side for own in sides.values() for side in own]
        self._read_players()

    def _read_players(self) -> None:
        sections = {each.tournament_id for each in self.teams.values()}
        stored = EntryRating.objects.filter(entry__tournament__in=sections)
        ratings = {row[:2]: row[2] for row in stored.values_list("entry", "rating_list", "value")}
        lists = {key: each.main_list for key, each in self.divisions.items()}
        self.players: dict[int, Player] = {}
        self.records: dict[int, tuple[int, bool]] = {}  # The person, and whether an ID says so.
        entries = Entry.objects.filter(tournament__in=sections).order_by()
        for key, section, family, given, person, survivor, *ids in entries.values_list(
            *("pk", "tournament", "family_name", "given_name"),
            *("person", "person__merged_into", "fide_id", "national_id"),
        ):
            name = f"{family}, {given}" if given else family
            self.players[key] = Player(key, name, ratings.get((key, lists[section])))
            self.records[key] = survivor or person or -key, any(ids)

    def _shared_people(self) -> dict[tuple[int, int], tuple[str, int]]:
        """By team and entry: the club and person of those who are in several of a club's squads.

        Within a club, an entry without an ID goes with a namesake.
        """
        members = [
            (club, key, place.player)
            for key, team in self.teams.items()
            if (club := caseless(team.club))
            for place in self.squads[key]
        ]
        people, by_name = {}, dict[tuple[str, str], int]()
        for club, team, entry in sorted(members, key=lambda each: not self.records[each[2]][1]):
            person, has_id = self.records[entry]
            namesake = by_name.setdefault((club, caseless(self.players[entry].name)), person)
            people[team, entry] = club, person if has_id else namesake
        squads = Counter(people.values())
        return {place: person for place, person in people.items() if squads[person] > 1}

    def _breach(self, finding: Finding, side: _Side) -> Breach:
        division = self.divisions[side.team.tournament_id]
        return Breach(finding, division, side.match_id, side.team.pk, side.day)

    def of_seating(self, sides: Iterable[_Side]) -> list[Breach]:
        found = []
        for side in sides:
            team = pure.Team(side.team.number, side.team.name, tuple(self.squads[side.team.pk]))
            rules = self.rules[side.team.tournament_id]
            findings = check_seating(rules, side.round, team, side.line_up, self.players)
            found += [self._breach(each, side) for each in findings]
        return found

    def of_club_mates(self) -> Iterator[Breach]:
        """A game for a higher team counts if it was played on an earlier day, or on the same."""
        people = self._shared_people()
        teams = {team for team, _entry in people}
        games: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)  # Each by the team's rank.
        played_for: dict[tuple[tuple[str, int], date], Team] = {}
        sides = [each for each in self.sides if each.team.pk in teams]
        for side in sorted(sides, key=lambda each: (each.day, each.team.club_rank)):
            team, limit = side.team, self.rules[side.team.tournament_id].games_higher_up
            for entry, result in zip(side.line_up, side.results, strict=True):
                if entry and (person := people.get((team.pk, entry))):
                    name = self.players[entry].name
                    count = sum(number for rank, number in games[person].items() if rank < team.club_rank)
                    if count and limit is not None and count >= limit:
                        finding = PLAYED_HIGHER(round=side.round, name=name, team=team.name, count=count)
                        yield self._breach(finding, side)
                    if result not in _BEGUN:
                        continue
                    games[person][team.club_rank] += 1
                    other = played_for.setdefault((person, side.day), team)
                    if other != team and side.day != date.min:
                        finding = TWO_TEAMS(round=side.round, name=name, team=team.name, other=other.name)
                        yield self._breach(finding, side)
