"""Accounts: their mail, the link that creates the first administrator, and a lost device."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import context as current
from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.contrib.sites.shortcuts import get_current_site
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from config.core.changelog import log
from config.core.errors import Refused
from config.core.languages import browsers_language, speaking, switched_to
from config.core.models import User
from config.core.notices import Delivery, notify, send_now, writing_to
from config.core.text import _

_SIGNER_SALT = "first-administrator"
_NOT_SENT = "touchmove.mail_not_sent"  # Marks a request in its `META`.
_SAYS_SENT = "account/messages/email_confirmation_sent.txt"
_SAYS_SIGNED_OUT = "account/messages/logged_out.txt"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    """Sends allauth's mail like all other mail, so that its pages say what really became of it."""

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        request = current.request
        usual = {"request": request, "email": email, "current_site": get_current_site(request)}
        with writing_to(email):
            mail = self.render_mail(template_prefix, email, usual | context)
        # `send_now` puts the site's name in front.
        delivery = send_now(email, mail.subject.removeprefix(self.format_email_subject("")), mail.body)
        if delivery is Delivery.SENT:
            return
        request.META[_NOT_SENT] = True
        if delivery is Delivery.DELAYED:
            text = _(
                "The mail to %(email)s could not be sent yet. Touchmove will keep trying, every ten "
                "minutes for a day. If it does not arrive, tell the administrator.",
                email=email,
            )
            messages.warning(request, str(text))
        else:
            text = _(
                "The mail to %(email)s could not be sent, because the mail server refused it. Check the "
                "address. If it is right, tell the administrator.",
                email=email,
            )
            messages.error(request, str(text))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *more: Any, **named: Any
    ) -> None:
        """In the language of the page that will show it, which signing in or out may change."""
        if message_template == _SAYS_SENT and _NOT_SENT in request.META:
            return
        own = "" if message_template == _SAYS_SIGNED_OUT else getattr(request.user, "language", "")
        with speaking(own, switched_to(request), browsers_language(request)):
            super().add_message(request, level, message_template, *more, **named)


def _has_administrator() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def first_administrator_path() -> str | None:
    """The link is signed with the secret key, and dies once there is an administrator."""
    return None if _has_administrator() else reverse("setup", args=[_token()])


def _token() -> str:
    return signing.Signer(salt=_SIGNER_SALT).signature("setup")


def is_setup_token(token: str) -> bool:
    return constant_time_compare(token, _token()) and not _has_administrator()


@transaction.atomic
def create_account(*, email: str, name: str, password: str | None, is_administrator: bool = False) -> User:
    """For those who need no confirming mail, because they hold the server's own link."""
    if User.objects.filter(email__iexact=email).exists():
        raise Refused(_("This address has an account already. Use another for the administrator."))
    user = User.objects.create_user(email, name, password, is_superuser=is_administrator)
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user


@transaction.atomic
def remove_second_factor(*, email: str) -> User:
    """For whoever runs the server. The owner is told, in case it was someone else who asked for it."""
    user = User.objects.filter(email__iexact=email).first()
    if user is None:
        raise Refused(_("No account has the address %(email)s.", email=email))
    if not Authenticator.objects.filter(user=user).delete()[0]:
        raise Refused(_("%(email)s does not use two-factor sign-in.", email=email))
    log(None, user, _("Reset two-factor sign-in, on the command line"))
    notify(
        [user],
        _("The administrator has reset your two-factor sign-in. Set it up again."),
        reverse("mfa_index"),
    )
    return user
