"""What one cell of the players grid saves. Each says what it wants, so an outdated page undoes nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction

from config.core.errors import Refused
from config.core.models import User
from config.core.text import Text, _
from tournaments.data.players import Entry
from tournaments.data.round_queries import round_reached
from tournaments.entries import services
from tournaments.entries.models import Payment, Signup
from tournaments.models import Event, Tournament
from tournaments.players import presence


class Saved(NamedTuple):
    entry_id: int  # A move makes a new entry.
    warnings: list[Text]


def _locked(actor: User, entry: Entry) -> Entry:
    [now] = services.lock_entries(actor, entry.tournament.event, [entry.pk])
    return now


@transaction.atomic
def mark_present(*, actor: User, entry: Entry, number: int, is_present: bool) -> Saved:
    """`number` is the round that the page asked about."""
    entry = _locked(actor, entry)
    if number != round_reached(entry.tournament) + 1:
        raise Refused(_("Round %(round)s has begun, so its check-in is over.", round=number))
    if (entry.present_for == number) != is_present:
        presence.check_in(actor=actor, entry=entry, is_present=is_present)
    return Saved(entry.pk, [])


@transaction.atomic
def mark_paid(*, actor: User, entry: Entry, is_paid: bool) -> Saved:
    """In cash, as at the door. Other methods are on the player's payment page."""
    entry = _locked(actor, entry)
    if entry.is_paid and is_paid:
        warning = _("%(name)s was marked as paid already. Do not take the fee twice.", name=entry.name)
        return Saved(entry.pk, [warning])
    event, method = entry.tournament.event, Payment.Method.CASH
    services.set_paid(actor=actor, event=event, entry_ids=[entry.pk], is_paid=is_paid, method=method)
    return Saved(entry.pk, [])


@transaction.atomic
def move_entry(*, actor: User, entry: Entry, to: Tournament) -> Saved:
    warnings = services.move(actor=actor, to=to, entry_ids=[entry.pk])
    return Saved(entry.pk if entry.tournament_id == to.pk else to.entries.latest("pk").pk, warnings)


@transaction.atomic
def settle_signup(*, actor: User, signup: Signup, seen_in: int, to: Tournament | None) -> list[Text]:
    """Moves it, or without `to` confirms it. `seen_in` is the key of the section that the page showed."""
    event = signup.tournament.event
    services.lock_entries(actor, event, [])
    signup.refresh_from_db()
    if signup.tournament_id != seen_in:
        raise Refused(
            _(
                "%(name)s was moved to %(section)s meanwhile. Nothing was changed.",
                name=signup.person.name,
                section=signup.tournament.name,
            )
        )
    if to:
        return services.move(actor=actor, to=to, signup_ids=[signup.pk])
    return services.confirm(actor=actor, event=event, signup_ids=[signup.pk])


@transaction.atomic
def switch_check_ins(*, actor: User, event: Event, rounds: Mapping[int, int], is_open: bool) -> None:
    """`rounds` has the round that the page showed, by the key of each section."""
    services.lock_entries(actor, event, [])
    for section in event.tournaments.filter(pk__in=rounds):
        number = rounds[section.pk]
        if number != round_reached(section) + 1:
            raise Refused(_("Round %(round)s has begun, so its check-in is over.", round=number))
        if (section.check_in_round == number) != is_open:
            presence.switch_check_in(actor=actor, tournament=section, is_open=is_open)
