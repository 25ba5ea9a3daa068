from allauth.account.models import EmailAddress
from django.db import transaction
from django.urls import reverse

from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import Site, User
from config.core.notices import notify
from config.core.roles import Access, Action, Role
from config.core.text import _
from ratings.federations.access import rules_changed
from ratings.federations.models import Federation, Officer, OfficerInvitation


def require_administrator(actor: User) -> None:
    Access(frozenset([Role.ADMINISTRATOR] if actor.is_superuser else [])).require(Action.APPOINT)


@transaction.atomic
def appoint_officer(*, actor: User, federation: Federation, email: str) -> Officer:
    """For a program that knows whose account it is: anyone can sign up with another's address."""
    require_administrator(actor)
    user = User.objects.filter(email__iexact=email).first()
    if user is None:
        raise Refused(_("No account has the address %(email)s. Ask them to sign up first.", email=email))
    return _appoint(actor, federation, user)


def _appoint(actor: User, federation: Federation, user: User) -> Officer:
    officer, created = Officer.objects.get_or_create(federation=federation, user=user)
    if created:
        rules_changed.send(None, federation=federation)
        log(actor, federation, _("Appointed %(name)s as officer", name=user.name))
        log(actor, Site(), _("Appointed as officer of %(federation)s", federation=federation), part=user)
        notify(
            [user],
            _("You are an officer of %(federation)s.", federation=federation),
            reverse("desk"),
            but=actor,
        )
    return officer


def is_confirmed_address(email: str) -> bool:
    confirmed = EmailAddress.objects.filter(verified=True, user__is_active=True)
    return bool(confirmed.filter(email__iexact=email, user__email__iexact=email).exists())


@transaction.atomic
def invite_officer(*, actor: User, federation: Federation, email: str = "") -> OfficerInvitation:
    require_administrator(actor)
    log(actor, Site(), _("Invited an officer of %(federation)s", federation=federation))
    return federation.officer_invitations.create(email=email, invited_by=actor)


@transaction.atomic
def revoke_invitation(*, actor: User, invitation: OfficerInvitation) -> None:
    require_administrator(actor)
    if OfficerInvitation.objects.filter(pk=invitation.pk).delete()[0]:
        summary = _(
            "Revoked an invitation for an officer of %(federation)s", federation=invitation.federation
        )
        log(actor, Site(), summary)


@transaction.atomic
def accept_invitation(*, actor: User, token: str) -> Officer:
    invitation = OfficerInvitation.usable().select_for_update(of=["self"]).filter(token=token).first()
    if invitation is None:
        raise Refused(_("This invitation was used, revoked or has expired. Ask for a new one."))
    federation, inviter = invitation.federation, invitation.invited_by
    if officer := actor.offices.filter(federation=federation).first():  # It stays for whom it was meant.
        return officer
    invitation.delete()
    news = _("Your invitation for an officer of %(federation)s was accepted.", federation=federation)
    notify([inviter], news, reverse("officers"), but=actor)
    return _appoint(inviter, federation, actor)


@transaction.atomic
def dismiss_officer(*, actor: User, officer: Officer) -> None:
    require_administrator(actor)
    rules_changed.send(None, federation=officer.federation)
    officer.delete()
    log(actor, officer.federation, _("Removed %(name)s as officer", name=officer.user.name))
    summary = _("Removed as officer of %(federation)s", federation=officer.federation)
    log(actor, Site(), summary, part=officer.user)
