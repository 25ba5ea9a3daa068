"""A player whom a card names, and who is in no squad. The controller finds out later who it is."""

from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from config.core.errors import Refused
from config.core.models import User
from config.core.text import Text, _
from ratings.rules.identity import Evidence, Identity, Index, compare
from ratings.rules.names import caseless
from tournaments.changes import record
from tournaments.data.player_matches import MatchDecision
from tournaments.data.player_queries import entry_of
from tournaments.data.players import Entry
from tournaments.data.teams import Board, SquadPlace, Team
from tournaments.leagues.acting import Agent, is_reported
from tournaments.leagues.fixture import Fixture, fixtures_of, matches_of
from tournaments.match_steps import OldResults, boards_of, set_line_ups
from tournaments.models import Tournament
from tournaments.players.linking import set_people
from tournaments.players.matching import decide_matches
from tournaments.players.person import Person
from tournaments.players.services import change_player
from tournaments.players.suggestions import Offer, Sight, suggestions_for
from tournaments.players.typed import read_players
from tournaments.teams.services import Membership, change_place, delete_place, insert_place, lock_team


def name_player(agent: Agent, fixture: Fixture, team: Team, name: str) -> int:
    """Gives the entry's key. A name that one player of the squad has is that player's."""
    division = fixture.division
    typed = read_players(name, division.sport)
    if typed.errors or len(typed.people) != 1:
        raise Refused(
            _("“%(name)s” cannot be read as one name. Write it as “Surname, Given name”.", name=name)
        )
    person = Person(typed.people[0].family_name, typed.people[0].given_name, club=team.club)
    identity = Identity.of(person)
    namesakes = [
        place.entry_id
        for place in team.places.select_related("entry")
        if compare(identity, Identity.of(place.entry)).evidence >= Evidence.NAME
    ]
    if len(namesakes) == 1:
        return namesakes[0]
    with agent.signed():
        return insert_place(agent.user, division, team, person, Membership(is_provisional=True)).entry_id


def forget_unused(agent: Agent, fixture: Fixture, entries: set[int | None]) -> None:
    """Of the players whom a corrected card has dropped, the unknown ones who sit nowhere else."""
    sits = Exists(Board.objects.filter(Q(home=OuterRef("entry")) | Q(away=OuterRef("entry"))))
    places = SquadPlace.objects.filter(~sits, team__in=fixture.teams, is_provisional=True, entry__in=entries)
    with agent.signed():
        for place in places:
            delete_place(agent.user, fixture.division, place)


def appearances_of(place: SquadPlace) -> list[Fixture]:
    team, entry = place.team, place.entry
    seats = Board.objects.filter(Q(home=entry, match__home=team) | Q(away=entry, match__away=team))
    return fixtures_of([team.tournament], matches_of(team).filter(pk__in=seats.values("match")))


class Candidate(NamedTuple):
    entry_id: int
    name: str
    team: str
    reason: Text | None  # Why it may be the same person.


def candidates_for(place: SquadPlace) -> list[Candidate]:
    """The squads of the team and its club, and in the rest of the division whoever has a similar name."""
    team, club = place.team, caseless(place.team.club)
    teams = Team.objects.filter(tournament__event=team.tournament.event_id).values_list("pk", "club")
    own = {team.pk, *(key for key, other in teams if club and caseless(other) == club)}
    near = SquadPlace.objects.filter(Q(team__in=own) | Q(team__tournament=team.tournament_id))
    places = list(near.exclude(entry=place.entry_id).select_related("entry", "team"))
    index = Index((Identity.of(each.entry), each.entry_id) for each in places)
    likely = {key: verdict.reason for key, verdict in index.candidates(Identity.of(place.entry))}
    found: dict[int, Candidate] = {}
    for each in sorted(places, key=lambda p: (p.entry_id not in likely, p.team_id != team.pk, p.team_id)):
        if (key := each.entry_id) in likely or each.team_id in own:
            found.setdefault(key, Candidate(key, each.entry.name, each.team.name, likely.get(key)))
    return list(found.values())


def offers_for(actor: User, place: SquadPlace) -> list[Offer]:
    """From the records of the federation's people."""
    sight = Sight.of_staff(actor, place.team.tournament.event)
    found = suggestions_for(sight, Entry.objects.filter(pk=place.entry_id))
    return [offer for each in found for offer in each.offers]


def _lock(actor: User, place: SquadPlace) -> tuple[Tournament, SquadPlace]:
    division, team = lock_team(place.team, actor)
    if not (current := team.places.filter(pk=place.pk, is_provisional=True).first()):
        raise Refused(_("Someone has decided on this player meanwhile."))
    return division, current


@transaction.atomic
def accept_as_new(*, actor: User, place: SquadPlace) -> None:
    _division, place = _lock(actor, place)
    change_place(actor=actor, place=place, membership=replace(Membership.of(place), is_provisional=False))


@transaction.atomic
def identify_as_person(*, actor: User, place: SquadPlace, person_id: int) -> None:
    """One of `offers_for`."""
    division, place = _lock(actor, place)
    entered = Entry.objects.filter(tournament__event=division.event_id, person=person_id)
    if other := entered.exclude(pk=place.entry_id).first():
        identify_as_entry(actor=actor, place=place, entry_id=other.pk)
    else:
        answers = {(place.entry.person_id or 0, person_id): True}
        decide_matches(actor=actor, scope=division.event, answers=answers)
        accept_as_new(actor=actor, place=place)


@transaction.atomic
def identify_as_entry(*, actor: User, place: SquadPlace, entry_id: int) -> None:
    """It is someone who is entered in this league already."""
    division, place = _lock(actor, place)
    others = Entry.objects.filter(tournament__event=division.event_id).exclude(pk=place.entry_id)
    if not (known := others.filter(pk=entry_id).first()):
        raise Refused(_("That player is no longer in this league. Choose again."))
    is_same = Q(pk=known.pk) | (Q(person=known.person_id) if known.person_id else Q())
    if here := others.filter(is_same, tournament=division).first():
        _replace(actor, division, place, here)
        return
    person = replace(Person.of(entry_of(known.tournament, known.pk)), fixed_board=None)
    if (known.tournament.main_list, known.tournament.second_list) != (
        division.main_list,
        division.second_list,
    ):
        person = replace(person, rating=None, second_rating=None, k_factor=None)
    change_player(actor=actor, entry=place.entry, person=person)
    if known.person:
        entry = Entry.objects.get(pk=place.entry_id)
        MatchDecision.objects.update_or_create(entry=entry, person=known.person, defaults={"is_same": True})
        set_people({entry: known.person})
    accept_as_new(actor=actor, place=place)


def _replace(actor: User, division: Tournament, place: SquadPlace, known: Entry) -> None:
    """A section has one entry for each person, so the games move to that one."""
    team, changes = place.team, []
    if not team.places.filter(entry=known).exists():
        insert_place(actor, division, team, known)
    for fixture in appearances_of(place):
        if is_reported(fixture):
            raise Refused(
                _(
                    "A game of %(name)s is in a report that was submitted. Ask the rating officer to say who "
                    "it is, and accept the player as new here.",
                    name=place.entry.name,
                )
            )
        seats = [(board.home_id, board.away_id)[fixture.side_of(team)] for board in boards_of(fixture.match)]
        line_up = [known.pk if seat == place.entry_id else seat for seat in seats]
        home, away = (line_up if each == team else None for each in fixture.teams)
        changes += set_line_ups(division, fixture.match, home=home, away=away, old_results=OldResults.KEEP)[0]
    summary = _("Found that %(name)s is %(known)s", name=place.entry.name, known=known.name)
    record(actor, division, summary, changes=changes)
    delete_place(actor, division, place)
