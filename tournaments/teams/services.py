"""Teams and their squads. A function without a keyword `actor` needs the tournament locked."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, fields
from datetime import date
from typing import Self

from django.db import transaction
from django.db.models import Max, Q

from config.core.changelog import differences
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import Text, _, n_
from ratings.rules import identity
from ratings.rules.names import caseless
from tournaments.changes import lock, record
from tournaments.data.players import Entry
from tournaments.data.round_queries import last_paired_round, last_published_round
from tournaments.data.teams import NO_TEAMS, Board, Match, SquadPlace, Team
from tournaments.models import Play, Tournament
from tournaments.players.clashes import sure_marks_of
from tournaments.players.numbering import renumber_teams
from tournaments.players.person import Person
from tournaments.players.services import delete_entry, insert_player
from tournaments.results import Outcome
from tournaments.team_rules import MAX_SQUAD, MAX_TEAMS
from tournaments.teams.line_ups import following_squad


@dataclass(frozen=True)
class TeamDetails:
    name: str
    short_name: str = ""
    club: str = ""
    club_rank: int = 1
    venue: str = ""

    @classmethod
    def of(cls, team: Team) -> Self:
        return cls(**{each.name: getattr(team, each.name) for each in fields(cls)})

    def described(self) -> dict[Text, object]:
        return {
            _("Name"): self.name,
            _("Short name"): self.short_name,
            _("Club"): self.club,
            _("Rank within the club"): self.club_rank if self.club else None,
            _("Venue"): self.venue,
        }


@dataclass(frozen=True)
class Membership:
    """When a player belongs to a squad."""

    first_day: date | None = None
    last_day: date | None = None
    is_provisional: bool = False

    @classmethod
    def of(cls, place: SquadPlace) -> Self:
        return cls(place.first_day, place.last_day, place.is_provisional)

    def overlaps(self, other: "Membership") -> bool:
        first = max(self.first_day or date.min, other.first_day or date.min)
        return first <= min(self.last_day or date.max, other.last_day or date.max)

    def described(self) -> dict[Text, object]:
        return {
            _("First day"): self.first_day,
            _("Last day"): self.last_day,
            _("Provisional"): _("yes") if self.is_provisional else None,
        }


ALWAYS = Membership()


def lock_team(team: Team, actor: User, action: Action = Action.MANAGE_PLAYERS) -> tuple[Tournament, Team]:
    """Locks its section, and gives the section and the team as they are now."""
    tournament = lock(team.tournament, actor, action)
    if not (current := tournament.teams.filter(pk=team.pk).first()):
        raise Refused(_("Someone removed %(name)s meanwhile.", name=team.name))
    return tournament, current


@transaction.atomic
def add_team(
    *, actor: User, tournament: Tournament, details: TeamDetails, players: Sequence[Person | Entry] = ()
) -> Team:
    """`players` are in board order."""
    return insert_team(actor, lock(tournament, actor, Action.MANAGE_PLAYERS), details, players)


def obstacle_to_new_team(tournament: Tournament) -> Text | None:
    if not tournament.has_teams:
        return NO_TEAMS
    if tournament.play == Play.FINISHED:
        return _("This tournament has ended, so no team can join it.")
    if not tournament.pairing_system.allows_late_entry and last_paired_round(tournament):
        return _("No team can join a round robin once it is paired.")
    return None


def insert_team(
    actor: User | None, tournament: Tournament, details: TeamDetails, players: Sequence[Person | Entry] = ()
) -> Team:
    if obstacle := obstacle_to_new_team(tournament):
        raise Refused(obstacle)
    last = tournament.teams.aggregate(last=Max("number"))["last"] or 0
    if last >= MAX_TEAMS:
        raise Refused(
            n_(
                "A section holds at most %(count)s team.",
                "A section holds at most %(count)s teams.",
                count=MAX_TEAMS,
            )
        )
    check_name(tournament, details.name)
    team = tournament.teams.create(number=last + 1, **vars(details))
    check_squad_size(tournament, team.name, len(players))
    record(
        actor,
        tournament,
        _("Entered the team %(name)s", name=team.name),
        changes=differences({}, details.described()),
        affects_integrity=bool(last_published_round(tournament)),
        undo={"kind": "late-team", "team": team.pk},
    )
    for player in players:
        _seat(actor, tournament, team, player, ALWAYS)
    renumber_teams(tournament)
    team.refresh_from_db(fields=["number"])
    return team


def insert_squads(actor: User, tournament: Tournament, seats: Sequence[tuple[str, Entry]]) -> None:
    """New entries in board order, each with its team's name. The caller has checked the limits."""
    teams = {caseless(team.name): team for team in tournament.teams.all()}
    squads: dict[str, list[tuple[str, Entry]]] = {}
    for name, entry in seats:
        squads.setdefault(caseless(name), []).append((name, entry))
    last, new = max((team.number for team in teams.values()), default=0), list[Team]()
    for key, squad in squads.items():
        if key not in teams:
            clubs = {entry.club for _name, entry in squad}
            club = "" if len(clubs) > 1 else clubs.pop()
            teams[key] = Team(tournament=tournament, number=last + len(new) + 1, name=squad[0][0], club=club)
            new.append(teams[key])
    Team.objects.bulk_create(new)
    first = (
        SquadPlace.objects.filter(team__tournament=tournament).aggregate(last=Max("position"))["last"] or 0
    )
    with ExitStack() as stack:
        for team in {teams[key] for key in squads} - {*new}:
            stack.enter_context(following_squad(actor, tournament, team))
        SquadPlace.objects.bulk_create(
            SquadPlace(team=teams[key], entry=entry, position=position)
            for key, squad in squads.items()
            for position, (_name, entry) in enumerate(squad, first + 1)
        )
    renumber_teams(tournament)
    changes = differences({}, {_("Teams"): "; ".join(teams[key].name for key in squads)})
    record(actor, tournament, _("Filled the squads from a sheet"), changes=changes)


def copy_teams(old: Tournament, new: Tournament, entries: Mapping[int, Entry]) -> None:
    """`entries` are those of `new`, by the keys of their originals. Dates and withdrawals stay behind."""
    for team in old.teams.prefetch_related("places"):
        copy = new.teams.create(number=team.number, **vars(TeamDetails.of(team)))
        SquadPlace.objects.bulk_create(
            SquadPlace(team=copy, entry=entries[place.entry_id], position=place.position)
            for place in team.places.all()
            if place.entry_id in entries and not (place.last_day and place.entry.squad_places.count() > 1)
        )
    renumber_teams(new)


def check_name(tournament: Tournament, name: str, own: int = 0) -> None:
    if not name.strip():
        raise Refused(_("Give the team a name."))
    if caseless(name) in map(caseless, tournament.teams.exclude(pk=own).values_list("name", flat=True)):
        raise Refused(_("This section has a team called %(name)s already. Choose another name.", name=name))


def largest_squad(tournament: Tournament) -> int:
    return tournament.team_settings.largest_squad or MAX_SQUAD


def check_squad_size(tournament: Tournament, name: str, size: int) -> None:
    if size > (limit := largest_squad(tournament)):
        raise Refused(
            _("The squad of %(name)s would be too large. The limit is %(limit)s.", name=name, limit=limit)
        )


@transaction.atomic
def change_team(*, actor: User, team: Team, details: TeamDetails) -> None:
    tournament, team = lock_team(team, actor)
    check_name(tournament, details.name, team.pk)
    if changes := differences(TeamDetails.of(team).described(), details.described()):
        Team.objects.filter(pk=team.pk).update(**vars(details))
        renumber_teams(tournament)
        record(actor, tournament, _("Changed the team %(name)s", name=details.name), changes=changes)


@transaction.atomic
def remove_team(*, actor: User, team: Team) -> None:
    """Its players go with it, unless they belong to another team too."""
    delete_team(actor, *lock_team(team, actor))


def delete_team(actor: User | None, tournament: Tournament, team: Team) -> None:
    if (
        Match.objects.filter(Q(home=team) | Q(away=team)).exists()
        or team.byes.filter(kind=Outcome.PAIRING_BYE).exists()
        or (tournament.pairing_system.is_predetermined and last_paired_round(tournament))
    ):
        raise Refused(
            _("%(name)s has been paired. Withdraw the team instead, or discard the draft.", name=team.name)
        )
    entries, name = [place.entry for place in team.places.select_related("entry")], team.name
    changes = differences(TeamDetails.of(team).described(), {})
    team.delete()
    for entry in entries:
        _drop_if_unused(actor, tournament, entry)
    renumber_teams(tournament)
    started = bool(last_published_round(tournament))
    summary = _("Removed the team %(name)s", name=name)
    record(actor, tournament, summary, changes=changes, affects_integrity=started)


@transaction.atomic
def add_to_squad(
    *, actor: User, team: Team, player: Person | Entry, membership: Membership = ALWAYS
) -> SquadPlace:
    return insert_place(actor, *lock_team(team, actor), player, membership)


def insert_place(
    actor: User | None,
    tournament: Tournament,
    team: Team,
    player: Person | Entry,
    membership: Membership = ALWAYS,
) -> SquadPlace:
    """At the end of the squad. A person who surely has an entry in the section keeps that one."""
    with following_squad(actor, tournament, team):
        place = _seat(actor, tournament, team, player, membership)
    renumber_teams(tournament)
    return place


def _seat(
    actor: User | None, tournament: Tournament, team: Team, player: Person | Entry, membership: Membership
) -> SquadPlace:
    if isinstance(player, Person):
        player = _entry_for(tournament, player) or insert_player(actor, tournament, player, joins_squad=True)
    if player.tournament_id != tournament.pk:
        raise Refused(_("%(name)s is entered in another section.", name=player.name))
    if team.places.filter(entry=player).exists():
        raise Refused(_("%(name)s is in the squad of %(team)s already.", name=player.name, team=team.name))
    last = team.places.aggregate(last=Max("position"))["last"] or 0
    place = SquadPlace(team=team, entry=player, position=last + 1, **vars(membership))
    _check_place(tournament, place)
    place.save()
    record(
        actor,
        tournament,
        _("Added %(name)s to the squad of %(team)s", name=player.name, team=team.name),
        changes=differences({}, membership.described()),
    )
    return place


def _entry_for(tournament: Tournament, person: Person) -> Entry | None:
    wanted, index = identity.Identity.of(person), identity.Index[Entry](similar=False)
    for entry in tournament.entries.filter(sure_marks_of(wanted)):
        index.add(identity.Identity.of(entry), entry)
    for entry, verdict in index.candidates(wanted):
        if verdict.match == identity.Match.SAME and identity.names_agree(wanted, identity.Identity.of(entry)):
            return entry
    return None


def _check_place(tournament: Tournament, place: SquadPlace) -> None:
    """A league lets a club's player help another of its teams. The teams' page warns of that."""
    own = Membership.of(place)
    if not own.overlaps(own):
        raise Refused(_("The last day is before the first."))
    others = place.team.places.exclude(pk=place.pk)
    if not own.is_provisional:  # The controller decides on those later.
        together = sum(own.overlaps(Membership.of(each)) for each in others if not each.is_provisional)
        check_squad_size(tournament, place.team.name, together + 1)
    if others.count() >= MAX_SQUAD:
        check_squad_size(tournament, place.team.name, MAX_SQUAD + 1)
    if tournament.team_settings.is_league:
        return
    for other in place.entry.squad_places.exclude(team=place.team).select_related("team"):
        if own.overlaps(Membership.of(other)):
            raise Refused(
                _(
                    "%(name)s plays for %(team)s already. A player can be in one team only.",
                    name=place.entry.name,
                    team=other.team.name,
                )
            )


def _current(team: Team, place: SquadPlace) -> SquadPlace:
    if not (current := team.places.filter(pk=place.pk).first()):
        raise Refused(_("Someone removed this player from the squad meanwhile."))
    return current


@transaction.atomic
def change_place(*, actor: User, place: SquadPlace, membership: Membership) -> None:
    tournament, team = lock_team(place.team, actor)
    place = _current(team, place)
    if changes := differences(Membership.of(place).described(), membership.described()):
        place.first_day, place.last_day = membership.first_day, membership.last_day
        place.is_provisional = membership.is_provisional
        _check_place(tournament, place)
        with following_squad(actor, tournament, team):
            place.save()
        summary = _("Changed the place of %(name)s in %(team)s", name=place.entry.name, team=team.name)
        record(actor, tournament, summary, changes=changes)


@transaction.atomic
def reorder_squad(*, actor: User, team: Team, entries: Sequence[int]) -> None:
    """`entries` are the keys of all its players, from board 1 down."""
    tournament, team = lock_team(team, actor)
    places = {place.entry_id: place for place in team.places.select_related("entry")}
    if sorted(entries) != sorted(places):
        raise Refused(_("Someone changed this squad meanwhile. Check it, and try again."))
    before, after = ("; ".join(places[key].entry.name for key in order) for order in (places, entries))
    if list(entries) == list(places):
        return
    for position, key in enumerate(entries, 1):
        places[key].position = position
    with following_squad(actor, tournament, team):
        SquadPlace.objects.bulk_update(places.values(), ["position"])
    record(
        actor,
        tournament,
        _("Changed the board order of %(team)s", team=team.name),
        changes=differences({_("Order"): before}, {_("Order"): after}),
        affects_integrity=bool(last_published_round(tournament)),
    )


@transaction.atomic
def remove_from_squad(*, actor: User, place: SquadPlace) -> None:
    """The entry goes too, unless the player belongs to another team."""
    tournament, team = lock_team(place.team, actor)
    delete_place(actor, tournament, _current(team, place))


@transaction.atomic
def delete_place(actor: User | None, tournament: Tournament, place: SquadPlace) -> None:
    team, entry = place.team, place.entry
    with following_squad(actor, tournament, team):
        place.delete()
    if Board.objects.filter(Q(home=entry, match__home=team) | Q(away=entry, match__away=team)).exists():
        raise Refused(
            _(
                "%(name)s is in a line-up of %(team)s. Change that line-up, or give the player a last day "
                "in the squad.",
                name=entry.name,
                team=team.name,
            )
        )
    summary = _("Removed %(name)s from the squad of %(team)s", name=entry.name, team=team.name)
    record(actor, tournament, summary)
    _drop_if_unused(actor, tournament, entry)
    renumber_teams(tournament)


def _drop_if_unused(actor: User | None, tournament: Tournament, entry: Entry) -> None:
    if not entry.squad_places.exists() and not Board.objects.filter(Q(home=entry) | Q(away=entry)).exists():
        delete_entry(actor, tournament, entry)
