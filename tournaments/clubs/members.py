"""Adding, changing and removing a club's members."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from config.core.changelog import differences, log
from config.core.collation import alphabetical
from config.core.errors import Refused
from config.core.models import User, new_token
from config.core.roles import Action
from config.core.text import _, n_
from ratings.ledger.models import Person
from ratings.rules.identity import Identity, Index, compare
from tournaments.access import access_to
from tournaments.clubs.services import lock_club
from tournaments.data.clubs import Club, Member
from tournaments.data.player_queries import entry_of
from tournaments.data.players import Entry
from tournaments.models import Play
from tournaments.players.club_entrants import as_person
from tournaments.players.club_members import Roster, members_of
from tournaments.players.linking import people_for, set_people, tidy_people
from tournaments.players.person import Person as Entrant
from tournaments.players.services import change_player

MAX_MEMBERS = 1000  # With the former ones.
# The address is never in the log, so that it can be erased.
_LOGGED = {
    "family_name": _("Surname"),
    "given_name": _("Given name"),
    "rating": _("Rating"),
    "title": _("Title"),
    "sex": _("Sex"),
    "fide_id": _("FIDE ID"),
    "national_id": _("National ID"),
    "birth_year": _("Born"),
    "joined_on": _("Member since"),
    "left_on": _("Last day as a member"),
}
FIELDS = (*_LOGGED, "email")


def entries_in_club(club: Club) -> QuerySet[Entry]:
    return Entry.objects.filter(tournament__event__competition__club=club).select_related("person")


def entries_by_member(member: Member, among: QuerySet[Entry]) -> list[Entry]:
    entries = list(among)
    found = members_of(member.club, entries)
    return [each for each in entries if found.get(each.pk) == member]


def _described(member: Member) -> dict[Any, object]:
    return {label: getattr(member, name) or None for name, label in _LOGGED.items()}


def _refuse_twin(member: Member, others: Sequence[Member]) -> None:
    by_id = [each for each in others if compare(member.identity, each.identity).is_by_id]
    if by_id:
        raise Refused(_("%(name)s has the same ID as the member %(other)s.", name=member, other=by_id[0]))
    if Roster(others).candidates(member.identity):
        raise Refused(
            _(
                "%(name)s is in the list of members already. If they are two people, give both an ID or a "
                "year of birth, or add a word to one name, such as (junior).",
                name=member,
            )
        )


def _give_people(club: Club, new: Sequence[Member]) -> None:
    """Whoever has played in the club's competitions keeps that person, and with it their record."""
    taken = {each.survivor.pk: each for each in Person.objects.filter(club_memberships__club=club)}
    played = entries_in_club(club).filter(person__federation=club.federation_id, person__is_anonymised=False)
    guests = Index(((Identity.of(each), each.person) for each in played.order_by("-pk")), similar=False)
    people = people_for(club.federation_id, [as_person(each).fill(Entry()) for each in new])
    for member, person in zip(new, people, strict=True):
        known = (each.thing.survivor for each in guests.candidates(member.identity) if each.thing)
        chosen = person if person.pk else next((each for each in known if each.pk not in taken), person)
        if chosen.pk in taken:
            raise Refused(_("%(name)s has the ID of someone who is a member already.", name=member))
        if not chosen.pk:
            chosen.save()
        member.person = taken[chosen.pk] = chosen


def _insert(club: Club, new: Sequence[Member]) -> None:
    if club.members.count() + len(new) > MAX_MEMBERS:
        raise Refused(
            n_(
                "A club holds at most %(count)s member, with its former ones.",
                "A club holds at most %(count)s members, with its former ones.",
                count=MAX_MEMBERS,
            )
        )
    _give_people(club, new)
    Member.objects.bulk_create(new)


@transaction.atomic
def add_member(*, actor: User, club: Club, particulars: Mapping[str, Any]) -> Member:
    club = lock_club(club, actor)
    member = Member(club=club, **particulars)
    _refuse_twin(member, list(club.members.all()))
    _insert(club, [member])
    log(
        actor,
        club,
        _("Added the member %(name)s", name=member.name),
        changes=differences({}, _described(member)),
    )
    return member


@transaction.atomic
def add_members(*, actor: User, club: Club, rows: Sequence[Mapping[str, Any]]) -> tuple[int, int]:
    """Says how many are new, and how many were known. Those get what they lacked, and keep the rest."""
    club = lock_club(club, actor)
    roster, new, known = Roster(club.members.all()), [], 0
    for row in rows:
        member = Member(club=club, **row)
        if not (found := roster.candidates(member.identity)):
            roster.add(member)
            new.append(member)
        elif found[0].pk:
            known += 1
            lacking = {name: value for name, value in row.items() if value and not getattr(found[0], name)}
            if lacking and len(found) == 1:
                change_member(actor=actor, member=found[0], particulars=lacking)
    _insert(club, new)
    if new:
        changes = differences({}, {_("Members"): "; ".join(each.name for each in new)})
        log(actor, club, _("Added members"), changes=changes)
    return len(new), known


def particulars_of(entrant: Entrant) -> dict[str, Any]:
    plain = {name: getattr(entrant, name) for name in FIELDS if hasattr(entrant, name)}
    return plain | {"birth_year": entrant.birth.year if entrant.birth else 0}


@transaction.atomic
def change_member(*, actor: User, member: Member, particulars: Mapping[str, Any]) -> None:
    club = lock_club(member.club, actor)
    before, member = club.members.get(pk=member.pk), club.members.get(pk=member.pk)
    for name, value in particulars.items():
        setattr(member, name, value)
    if member.joined_on and member.left_on and member.left_on < member.joined_on:
        raise Refused(_("The last day as a member is before the first."))
    if member.identity != before.identity:
        _refuse_twin(member, list(club.members.exclude(pk=member.pk)))
        if member.name != before.name:
            _rename_entries(actor, before, member)
        _follow_identity(club, member)
    member.save()
    if member.person_id != before.person_id:
        tidy_people([before.person_id])
    if changes := differences(_described(before), _described(member)):
        log(actor, club, _("Changed %(name)s", name=member.name), changes=changes)


def _follow_identity(club: Club, member: Member) -> None:
    """They keep a person who has their games, unless an ID now says that they are someone else."""
    [found] = people_for(club.federation_id, [as_person(member).fill(Entry())])
    if not found.pk and not member.person.is_registered and member.person.entries.exists():
        return
    if not found.pk:
        found.save()
    elif club.members.filter(person=found).exclude(pk=member.pk).exists():
        raise Refused(_("%(name)s has the ID of someone who is a member already.", name=member))
    member.person = found


def _rename_entries(actor: User, before: Member, member: Member) -> None:
    """A corrected spelling reaches the competitions that have not ended."""
    running = entries_in_club(member.club).exclude(tournament__play=Play.FINISHED)
    for entry in entries_by_member(before, running):
        if entry.name == before.name and access_to(entry.tournament.event, actor).allows(
            Action.MANAGE_PLAYERS
        ):
            entrant = Entrant.of(entry_of(entry.tournament, entry.pk))
            renamed = replace(entrant, family_name=member.family_name, given_name=member.given_name)
            change_player(actor=actor, entry=entry, person=renamed)
            if entry.person_id == member.person_id:  # A very different name would make them someone else.
                set_people({Entry.objects.get(pk=entry.pk): member.person})


@transaction.atomic
def remove_member(*, actor: User, member: Member) -> None:
    """Their entries and games stay in the competitions."""
    club = lock_club(member.club, actor)
    if club.members.filter(pk=member.pk).delete()[0]:
        tidy_people([member.person_id])
        log(actor, club, _("Removed the member %(name)s", name=member.name))


@transaction.atomic
def renew_links(*, actor: User, club: Club, member: Member | None = None) -> None:
    """Of one member, or of all."""
    club = lock_club(club, actor)
    members = list(club.members.filter(pk=member.pk) if member else club.members.all())
    for each in members:
        each.token = new_token()
    Member.objects.bulk_update(members, ["token"], batch_size=200)
    one = member and _("Replaced the private link of %(name)s", name=member.name)
    log(actor, club, one or _("Replaced the private links of all members"))


def by_name(members: Iterable[Member]) -> list[Member]:
    """A database may put "de Vries" and "Ébert" after "Zorn"."""
    return sorted(members, key=lambda each: alphabetical(each.name))
