"""Next season: a copy with the teams, squads and captains, after promotion and relegation."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from django.db import transaction

from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import Text, _
from ratings.rules.names import caseless
from tournaments.changes import lock_sections, record
from tournaments.data.player_queries import entries_in
from tournaments.data.players import Entry
from tournaments.data.teams import SquadPlace, Team
from tournaments.events.copying import copy_entries, copy_event
from tournaments.hall.cached import published_of_each, team_standings_of
from tournaments.leagues.fixture import divisions_of
from tournaments.models import Event, Tournament
from tournaments.players.numbering import renumber_teams
from tournaments.teams.models import Captain
from tournaments.teams.services import TeamDetails


@dataclass
class Move:
    team: Team
    origin: Tournament
    rank: int | None  # None: its results were removed, or nothing was played.
    target: Tournament | None  # None: it does not play next season.
    is_tied: bool = False  # With a team that goes another way.

    @property
    def step(self) -> int:
        """1 up, and -1 down."""
        if not self.target:
            return 0
        own, other = (each.team_settings.level for each in (self.origin, self.target))
        return (other < own) - (other > own)


def why_no_moves(divisions: Sequence[Tournament]) -> Text | None:
    """A new league has no places up or down, and its organiser may first notice that here."""
    settings = [each.team_settings for each in divisions]
    if len(settings) < 2:
        return None
    if len({each.level for each in settings}) == 1:
        return _("All divisions have the same level, so nobody is proposed for promotion or relegation.")
    if not any(each.places_up or each.places_down for each in settings):
        return _("No division has places that go up or down, so nobody is proposed for them.")
    return None


def proposed_moves(divisions: Sequence[Tournament]) -> list[Move]:
    """In the order of the tables. Of several divisions on one level, a team joins that with the most room."""
    by_level, states = defaultdict(list), published_of_each(divisions)
    for division in divisions:
        by_level[division.team_settings.level].append(division)
    levels = sorted(by_level)
    moves, leaving, room = [], [], dict.fromkeys(divisions, 0)
    for division in divisions:
        state, settings = states[division.pk], division.team_settings
        ranked, at = team_standings_of(division, state.table), levels.index(settings.level)
        own = [
            Move(state.teams[each.team.number], division, each.rank if ranked.after_round else None, division)
            for each in ranked.places
        ] + [Move(state.teams[each.number], division, None, division) for each in ranked.removed]
        for move in own:
            move.target = None if move.team.withdrawn_from else division
        up = [each for each in own if each.target][: settings.places_up] if at else []
        lowest = own[max(len(own) - settings.places_down, 0) :] if at + 1 < len(levels) else []
        down = [each for each in lowest if each.target and each not in up]
        if ranked.after_round:
            leaving += [(each, levels[at - 1]) for each in up] + [(each, levels[at + 1]) for each in down]
            room[division] += len(up) + len(down)
        room[division] += sum(not each.target for each in own)
        moves += own
    for move, level in leaving:
        move.target = max(by_level[level], key=room.__getitem__)
        room[move.target] -= 1
    for one, other in pairwise(moves):
        if one.rank and (one.origin, one.rank) == (other.origin, other.rank) and one.step != other.step:
            one.is_tied = other.is_tied = True
    return moves


@transaction.atomic
def start_next_season(
    *, actor: User, event: Event, name: str, first_day: date, targets: Mapping[int, int | None]
) -> Event:
    """`targets` has the key of each team's division next season, or None. The copy is a draft."""
    sections, divisions = lock_sections(event, actor, Action.ORGANISE), divisions_of(event)
    teams = list(Team.objects.filter(tournament__in=divisions).order_by("tournament", "number"))
    if {each.pk for each in teams} != targets.keys() or {*targets.values()} - {
        None,
        *(d.pk for d in divisions),
    }:
        raise Refused(_("The teams or the divisions have changed meanwhile. Check the list again."))
    copy = copy_event(actor=actor, event=event, name=name, first_day=first_day, with_staff=True)
    copies = dict(zip((each.pk for each in sections), copy.tournaments.all(), strict=True))
    entries, squads = {each.pk: each for each in entries_in(divisions)}, defaultdict(list)
    ends = {each.pk: each.end_date for each in divisions}
    places = SquadPlace.objects.filter(team__in=teams, is_provisional=False, entry__is_expelled=False)
    for team, key, last_day in places.values_list("team", "entry", "last_day"):
        if not last_day or last_day >= ends[entries[key].tournament_id]:
            squads[team].append(entries[key])
    for division in divisions:
        if coming := [each for each in teams if targets[each.pk] == division.pk]:
            _fill(actor, copies[division.pk], coming, squads)
    return copy


def _fill(actor: User, division: Tournament, teams: list[Team], squads: Mapping[int, list[Entry]]) -> None:
    names = [caseless(each.name) for each in teams]
    for team in teams:
        if names.count(caseless(team.name)) > 1:
            raise Refused(
                _(
                    "%(division)s would have two teams called %(name)s. Rename one of them first.",
                    division=division.short_name,
                    name=team.name,
                )
            )

    def person_of(entry: Entry) -> int:
        """Someone who helped a team of another division now has one entry for both."""
        return entry.person_id or -entry.pk

    people = {person_of(entry): entry for team in teams for entry in squads[team.pk]}
    entered = dict(zip(people, copy_entries(actor, list(people.values()), division), strict=True))
    made = Team.objects.bulk_create(
        Team(tournament=division, number=number, **vars(TeamDetails.of(team)))
        for number, team in enumerate(teams, 1)
    )
    new = {old.pk: each for old, each in zip(teams, made, strict=True)}
    SquadPlace.objects.bulk_create(
        SquadPlace(team=team, entry=entered[person], position=position)
        for key, team in new.items()
        for position, person in enumerate(dict.fromkeys(map(person_of, squads[key])), 1)
    )
    Captain.objects.bulk_create(
        Captain(team=new[old.team_id], user_id=old.user_id, name=old.name, email=old.email, phone=old.phone)
        for old in Captain.objects.filter(team__in=teams)
    )
    renumber_teams(division)
    names_shown = "; ".join(each.name for each in teams)
    record(actor, division, _("Took over the teams of last season: %(names)s", names=names_shown))
