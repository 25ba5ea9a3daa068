"""Invitations to sign up, or to become an administrator."""

from django.db import transaction
from django.urls import reverse

from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import Site, SiteInvitation, User
from config.core.notices import notify
from config.core.text import _
from config.manage.access import lock_administrators, lock_site


@transaction.atomic
def invite(*, actor: User, email: str = "", makes_administrator: bool = False) -> SiteInvitation:
    lock_site(actor)
    if Site.current().sign_up == Site.SignUp.CLOSED and not makes_administrator:
        raise Refused(_("Sign-up is closed, so the link would not work. Change that in the settings first."))
    summary = _("Invited an administrator") if makes_administrator else _("Invited someone to sign up")
    log(actor, Site(), summary)
    return SiteInvitation.objects.create(
        email=email, makes_administrator=makes_administrator, invited_by=actor
    )


@transaction.atomic
def revoke(*, actor: User, invitation: SiteInvitation) -> None:
    lock_site(actor)
    if SiteInvitation.objects.filter(pk=invitation.pk).delete()[0]:
        log(actor, Site(), _("Revoked an invitation"))


@transaction.atomic
def accept(*, actor: User, token: str) -> None:
    """Someone whom an administrator has invited needs no further approval."""
    others = lock_administrators()
    invitation = SiteInvitation.usable().filter(token=token).first()
    if invitation is None:
        raise Refused(_("This invitation was used, revoked or has expired. Ask for a new one."))
    if actor in others:  # It stays for whom it was meant.
        raise Refused(
            _("You are an administrator already. Send this link to the person that you want to invite.")
        )
    invitation.delete()
    User.objects.filter(pk=actor.pk).update(is_approved=True, is_superuser=invitation.makes_administrator)
    if invitation.makes_administrator:
        log(actor, Site(), _("Became an administrator, by an invitation"), part=actor)
        notify(others, _("There is a new administrator."), reverse("manage_account", args=[actor.pk]))
    else:
        log(actor, Site(), _("Accepted an invitation"), part=actor)
