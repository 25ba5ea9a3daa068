"""Accounts: the link that creates the first administrator, and a lost device."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from config.core.account_mail import MailingAdapter
from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import User
from config.core.notices import notify
from config.core.text import _

_SIGNER_SALT = "first-administrator"


class AccountAdapter(MailingAdapter):
    """Sign-up is open to all. `config.manage.adapter` adds the site's own settings."""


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
