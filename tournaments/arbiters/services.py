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
from tournaments.arbiters.removal import RenewedLinks, close_links
from tournaments.models import Event, Membership

INVITED_ROLES = (Role.ARBITER, Role.ASSISTANT, Role.ORGANISER)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(
        expires_at__gt=timezone.now(), event__hidden="", invited_by__is_active=True
    )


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
    invitation = open_invitations().select_for_update(of=["self"]).filter(token=token).first()
    if invitation is None:
        raise Refused(_("This invitation was used, revoked or has expired. Ask the organiser for a new one."))
    if _join(actor, invitation.event, Role(invitation.role)):  # Otherwise it stays for whom it was meant.
        invitation.delete()
    else:
        invitation.opened_by.add(actor)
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
def remove_member(*, actor: User, membership: Membership, only_this_role: bool = False) -> RenewedLinks:
    """Ends all of that person's roles in the event, and the links that they could see.

    Organisers give up their own roles one at a time.
    """
    event, user = Event.objects.select_for_update().get(pk=membership.event_id), membership.user
    access_to(event, actor).require(Action.ORGANISE)
    ending = event.memberships.filter(user=user)
    if only_this_role or user == actor:
        ending = ending.filter(pk=membership.pk)
    if not event.memberships.filter(role=Role.ORGANISER).exclude(pk__in=ending).exists():
        raise Refused(_("An event needs an organiser. Invite another one first."))
    roles = [Role(each.role) for each in ending]
    if not roles:  # Someone else was quicker.
        return RenewedLinks()
    renewed = close_links(event=event, user=user, roles=set(roles))
    ending.delete()
    for role in roles:
        log(actor, event, _("Removed %(name)s from the role %(role)s", name=user, role=role.label))
    if renewed.invitations:
        log(actor, event, _("Gave the open invitations new links"))
    if renewed.assistants_link:
        log(actor, event, _("Renewed the assistants' link"))
    return renewed
