"""Changing one's name, and deleting one's account."""

import secrets
from dataclasses import dataclass

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from config.core.changelog import differences, key_of, log
from config.core.errors import Refused
from config.core.languages import in_english
from config.core.models import LogEntry, Mail, MailLanguage, Site, User, new_token
from config.core.notices import notify
from config.core.roles import Role
from config.core.text import Text, _
from config.demo.people import ACCOUNTS, address_of
from config.manage.access import administrators, lock_administrators
from config.manage.moderation import organised_by
from config.manage.seen_links import close_administrators_links, close_event_links
from ratings.federations.access import rules_changed
from tournaments.clubs.managers import leave_clubs
from tournaments.entries.models import EntryTerms
from tournaments.events.listing import held_back_events
from tournaments.events.services import delete_event
from tournaments.models import Event, Membership
from tournaments.players.linking import tidy_people


@transaction.atomic
def change_name(*, actor: User, name: str) -> None:
    user = User.objects.select_for_update(no_key=True).get(pk=actor.pk)
    if changes := differences({_("Name"): user.name}, {_("Name"): name}):
        User.objects.filter(pk=user.pk).update(name=name)
        log(user, user, _("Changed their name"), changes=changes)


@dataclass(frozen=True)
class Leftovers:
    """The events that have no other organiser."""

    deleted: list[Event]  # Not public, and nobody else has a role in them.
    handed_over: list[Event]  # To the administrators.


def leftovers_of(user: User) -> Leftovers:
    others = Membership.objects.exclude(user=user)
    alone = (
        organised_by(user).exclude(pk__in=others.filter(role=Role.ORGANISER).values("event")).order_by("pk")
    )
    private = alone.filter(is_public=False).exclude(pk__in=others.values("event"))
    return Leftovers(list(private), list(alone.exclude(pk__in=private)))


def why_not_deletable(user: User) -> Text | None:
    if settings.DEMO and user.email in map(address_of, ACCOUNTS):
        return _("The demo needs its accounts, so they cannot be deleted.")
    if list(administrators()) == [user]:
        return _("You are the only administrator. Invite another one before you delete your account.")
    return None


@transaction.atomic
def delete_account(*, actor: User) -> None:
    lock_administrators()
    user = User.objects.select_for_update(no_key=True).get(pk=actor.pk)
    if user.deleted_at:
        return
    if reason := why_not_deletable(user):
        raise Refused(reason)
    # Or two organisers who leave together would each count on the other.
    list(organised_by(user).select_for_update(of=["self"], no_key=True).order_by("pk"))
    leave_clubs(user, administrators())
    leftovers = leftovers_of(user)
    for event in leftovers.deleted:
        delete_event(actor=user, event=event)
    for event in leftovers.handed_over:
        _hand_over(user, event)
    _leave_roles(user)
    claimed = list(user.claims.values_list("person", flat=True))
    _erase(user)
    tidy_people(claimed)
    log(user, Site(), _("Deleted their account"), part=user)


def _hand_over(user: User, event: Event) -> None:
    """Nobody is left to answer new entries, or to be approved for the calendar."""
    EntryTerms.objects.filter(tournament__event=event).update(is_open=False)
    held_back_events().filter(pk=event.pk).update(is_listed=False)
    news = _("The only organiser of %(name)s has deleted their account. Invite a new one.", name=event)
    notify(administrators(), news, reverse("people", args=[event.pk]), but=user)


def _leave_roles(user: User) -> None:
    close_administrators_links(user)
    # An assistant who leaves freely should not spoil the QR code in the hall.
    close_event_links(user, [Role.ORGANISER, Role.ARBITER])
    for event in Event.objects.filter(memberships__user=user).distinct():
        log(user, event, _("Left the event by deleting their account"))
    for office in user.offices.select_related("federation"):
        rules_changed.send(None, federation=office.federation)
        log(user, office.federation, _("Stopped being an officer by deleting their account"))
        news = _("An officer of %(federation)s has deleted their account.", federation=office.federation)
        notify(administrators(), news, reverse("officers"), but=user)


def _erase(user: User) -> None:
    """What would go with the account's row goes. The row stays for what protects it, such as the log."""
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ForeignObjectRel) and relation.on_delete is models.CASCADE:
            relation.field.model._base_manager.filter(**{relation.field.name: user}).delete()
    Mail.objects.filter(address__iexact=user.email).delete()
    MailLanguage.objects.filter(address=user.email.lower()).delete()
    LogEntry.objects.filter(scope=key_of(user)).update(changes=[], wordings=None)  # Their earlier names.
    with in_english():  # Others read it, and it should not tell which language its owner spoke.
        user.name = str(_("Deleted account %(number)s", number=user.pk))
    user.email = f"{secrets.token_hex(12)}@deleted.invalid"
    user.is_active = user.is_superuser = False
    user.calendar_token, user.last_login, user.deleted_at = new_token(), None, timezone.now()
    user.set_unusable_password()
    user.save()
