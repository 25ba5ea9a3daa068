"""Makes allauth follow the site's settings: who may sign up, and the name in mails and authenticator apps."""

import hashlib
from typing import Any
from urllib.parse import urlsplit

from allauth.mfa.adapter import DefaultMFAAdapter
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from config.core.accounts import AccountAdapter
from config.core.models import InvitedSignUp, Site, SiteInvitation, User
from ratings.federations.models import OfficerInvitation
from tournaments.arbiters.services import open_invitations

# By the name of the page that accepts them.
_INVITATIONS = {
    "invitation": open_invitations,
    "officer_invitation": OfficerInvitation.usable,
    "site_invitation": SiteInvitation.usable,
}


def _invitation_token(request: HttpRequest) -> str | None:
    """An invitation's page sends its visitor to sign up with its own address as `next`."""
    try:
        page = resolve(urlsplit(request.POST.get("next") or request.GET.get("next", "")).path)
    except (Resolver404, ValueError):
        return None
    usable = _INVITATIONS.get(page.view_name)
    return page.kwargs["token"] if usable and usable().filter(token=page.kwargs["token"]).exists() else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class SiteAdapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        site = Site.current()
        if site.sign_up != Site.SignUp.INVITED:
            return site.is_open
        token = _invitation_token(request)
        return token is not None and not InvitedSignUp.objects.filter(pk=_digest(token)).exists()

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True) -> Any:
        if Site.current().sign_up == Site.SignUp.INVITED:
            token = _invitation_token(request)
            if token is None or not InvitedSignUp.objects.get_or_create(pk=_digest(token))[1]:
                raise PermissionDenied(_("This invitation was used or revoked meanwhile. Ask for a new one."))
        return super().save_user(request, user, form, commit)

    def format_email_subject(self, subject: str) -> str:
        return f"[{Site.current().name}] {subject}"

    def render_mail(
        self, template_prefix: str, email: str, context: dict[str, Any], headers: Any = None
    ) -> Any:
        """allauth would call the site by its host's name."""
        site = {"name": Site.current().name, "domain": context["current_site"].domain}
        return super().render_mail(template_prefix, email, context | {"current_site": site}, headers)


class SiteMfaAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        return Site.current().name
