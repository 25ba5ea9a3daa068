"""The organiser's side of the entries."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction

from config.core.changelog import differences, log
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import Text, _
from tournaments.access import access_to
from tournaments.changes import lock
from tournaments.entries import admission
from tournaments.entries.models import EntryTerms, Signup
from tournaments.entries.signups import fill_places, tell
from tournaments.entries.twins import Twins
from tournaments.models import Event, Play, Tournament
from tournaments.players import services as players
from tournaments.players.models import Entry
from tournaments.players.person import Person
from tournaments.players.queries import entry_of
from tournaments.players.refresh import rated_for
from tournaments.results import Outcome


def _described(terms: EntryTerms) -> dict[Text, object]:
    return {
        _("Players enter themselves"): _("yes") if terms.is_open else _("no"),
        _("Last day to enter"): terms.closes_on,
        _("Places"): terms.capacity,
        _("Open to"): terms.category,
        _("A licence is needed"): _("yes") if terms.needs_licence else _("no"),
        _("Byes"): terms.max_byes,
    }


@transaction.atomic
def set_terms(*, actor: User, tournament: Tournament, terms: Mapping[str, Any]) -> None:
    tournament = lock(tournament, actor, Action.MANAGE_PLAYERS)
    before = _described(admission.terms_of(tournament))
    stored = EntryTerms.objects.update_or_create(tournament=tournament, defaults=dict(terms))[0]
    if changes := differences(before, _described(stored)):
        log(actor, tournament.event, _("Changed the terms of entry"), part=tournament, changes=changes)
    fill_places(tournament)


def _lock_all(actor: User, event: Event) -> None:
    access_to(event, actor).require(Action.MANAGE_PLAYERS)
    list(event.tournaments.select_for_update())


def _unsettled(event: Event, ids: Sequence[int]) -> list[Signup]:
    found = Signup.objects.filter(tournament__event=event, pk__in=ids, state__in=Signup.UNSETTLED)
    if len(found) != len(set(ids)):
        raise Refused(_("One of those entries was withdrawn or settled meanwhile. Nothing was changed."))
    return list(found)


@transaction.atomic
def confirm(*, actor: User, event: Event, signup_ids: Sequence[int], is_paid: bool = False) -> None:
    """Also from the waiting list, beyond the capacity. Someone who was entered meanwhile is not doubled."""
    _lock_all(actor, event)
    for signup in _unsettled(event, signup_ids):
        tournament, twins = signup.tournament, Twins[Entry]()
        for each in tournament.entries.filter(signup=None):
            twins.add(each, each)
        person = rated_for(tournament, signup.person)
        signup.entry = twins.find(person) or _enter(
            actor, tournament, person, dict.fromkeys(signup.byes, Outcome.HALF_BYE)
        )
        signup.state = Signup.State.CONFIRMED
        signup.save()
        if is_paid:
            set_paid(actor=actor, event=event, entry_ids=[signup.entry.pk], is_paid=True)
        tell(signup, _("Your entry for %(event)s is confirmed.", event=tournament))


def _enter(actor: User, tournament: Tournament, person: Person, byes: Mapping[int, Outcome]) -> Entry:
    """With those of the byes that the section can still give."""
    entry = players.add_player(actor=actor, tournament=tournament, person=person)
    coming = () if tournament.is_round_robin else tournament.rounds.exclude(state="published")
    if fitting := {each.number: byes[each.number] for each in coming if each.number in byes}:
        players.set_absences(actor=actor, entry=entry, byes=fitting, withdrawn_from=None)
    return entry


@transaction.atomic
def decline(*, actor: User, event: Event, signup_ids: Sequence[int]) -> None:
    _lock_all(actor, event)
    signups = _unsettled(event, signup_ids)
    for signup in signups:
        signup.state = Signup.State.DECLINED
        signup.save()
        log(
            actor, event, _("Declined the entry of %(name)s", name=signup.person.name), part=signup.tournament
        )
        tell(signup, _("The organiser of %(event)s has declined your entry.", event=signup.tournament))
    for tournament in {signup.tournament for signup in signups}:
        fill_places(tournament)


@transaction.atomic
def set_paid(*, actor: User, event: Event, entry_ids: Sequence[int], is_paid: bool) -> None:
    _lock_all(actor, event)
    for entry in Entry.objects.filter(tournament__event=event, pk__in=entry_ids).exclude(is_paid=is_paid):
        entry.is_paid = is_paid
        entry.save(update_fields=["is_paid"])
        summary = (
            _("%(name)s has paid", name=entry.name)
            if is_paid
            else _("%(name)s has not paid", name=entry.name)
        )
        log(actor, event, summary, part=entry.tournament)


@transaction.atomic
def move(
    *, actor: User, to: Tournament, entry_ids: Sequence[int] = (), signup_ids: Sequence[int] = ()
) -> None:
    """With their byes, their payment and their private link. The rating becomes that of the new section."""
    event = to.event
    _lock_all(actor, event)
    if not to.is_paired_here:
        raise Refused(_("%(name)s is paired elsewhere, so its players come with its report.", name=to))
    for signup in _unsettled(event, signup_ids):
        signup.tournament, signup.person, signup.state = (
            to,
            rated_for(to, signup.person),
            Signup.State.PENDING,
        )
        signup.save()
        log(actor, event, _("Moved the entry of %(name)s here", name=signup.person.name), part=to)
        tell(signup, _("The organiser has moved you to %(event)s.", event=to))
    for found in Entry.objects.filter(tournament__event=event, pk__in=entry_ids).exclude(tournament=to):
        old, linked = entry_of(found.tournament, found.pk), Signup.objects.filter(entry=found).first()
        byes = {number: Outcome(kind) for number, kind in old.byes.values_list("round__number", "kind")}
        person = rated_for(to, replace(Person.of(old), fixed_board=None, second_rating=None, letter=""))
        players.remove_player(actor=actor, entry=old)
        new = _enter(actor, to, person, byes)
        Entry.objects.filter(pk=new.pk).update(is_paid=old.is_paid)
        if linked:
            linked.tournament, linked.entry = to, new
            linked.save()
            tell(linked, _("The organiser has moved you to %(event)s.", event=to))
    for tournament in event.tournaments.all():
        fill_places(tournament)


def is_over(event: Event) -> bool:
    sections = event.tournaments.all()
    return all(
        each.play == Play.FINISHED or each.is_called_off or each.end_date < event.today for each in sections
    )


@transaction.atomic
def erase_contact_details(*, actor: User, event: Event) -> None:
    """No report holds them, so none is outdated. The private links go too."""
    access_to(event, actor).require(Action.ORGANISE)
    _lock_all(actor, event)
    if not is_over(event):
        raise Refused(_("Contact details can be erased once every section is over."))
    Entry.objects.filter(tournament__event=event).update(email="", phone="")
    Signup.objects.filter(tournament__event=event).delete()
    log(actor, event, _("Erased the entrants' contact details"))
