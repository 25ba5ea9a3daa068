"""Giving people a role in an event, and taking it away."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action, Role
from config.core.text import _
from tournaments.access import access_to
from tournaments.arbiters.models import Invitation
from tournaments.models import Event, Membership

INVITED_ROLES = (Role.ARBITER, Role.ASSISTANT, Role.ORGANISER)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


@transaction.atomic
def invite(*, actor: User, event: Event, role: Role, email: str = "") -> Invitation:
    access_to(event, actor).require(Action.ORGANISE)
    if role not in INVITED_ROLES:
        raise Refused(_("Only arbiters, assistants and organisers are invited."))
    log(actor, event, _("Made an invitation for the role %(role)s", role=role.label))
    return event.invitations.create(role=role, email=email, invited_by=actor)


@transaction.atomic
def revoke(*, actor: User, invitation: Invitation) -> None:
    access_to(invitation.event, actor).require(Action.ORGANISE)
    invitation.delete()
    log(actor, invitation.event, _("Revoked an invitation for the role %(role)s", role=invitation.role_label))


@transaction.atomic
def accept(*, actor: User, token: str) -> Event:
    invitation = open_invitations().select_for_update().filter(token=token).first()
    if invitation is None:
        raise Refused(_("This invitation was used, revoked or has expired. Ask the organiser for a new one."))
    if _join(actor, invitation.event, Role(invitation.role)):  # Otherwise it stays for whom it was meant.
        invitation.delete()
    return invitation.event


@transaction.atomic
def act_as_arbiter(*, actor: User, event: Event) -> None:
    """At a club, the organiser is often the arbiter too."""
    access_to(event, actor).require(Action.ORGANISE)
    _join(actor, event, Role.ARBITER)


def _join(user: User, event: Event, role: Role) -> bool:
    _membership, created = event.memberships.get_or_create(user=user, role=role)
    if created:
        log(user, event, _("Joined in the role %(role)s", role=role.label))
    return created


@transaction.atomic
def remove_member(*, actor: User, membership: Membership) -> None:
    event = Event.objects.select_for_update().get(pk=membership.event_id)
    access_to(event, actor).require(Action.ORGANISE)
    if not event.memberships.filter(role=Role.ORGANISER).exclude(pk=membership.pk).exists():
        raise Refused(_("An event needs an organiser. Invite another one first."))
    membership.delete()
    if membership.role == Role.ORGANISER:  # Or they could let themselves back in.
        event.invitations.filter(invited_by=membership.user).delete()
    log(
        actor,
        event,
        _("Removed %(name)s from the role %(role)s", name=membership.user, role=membership.role_label),
    )
