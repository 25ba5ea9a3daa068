"""Making, revoking and recognising tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from config.api.models import Token
from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import User, new_token
from config.core.text import _

MAX_TOKENS = 20
_PREFIX = "touchmove_"  # So that one found in a script or a repository can be told for what it is.
_USE_NOTED_EVERY = timedelta(minutes=1)  # A client that polls should not write each time.


def _digest(secret: str) -> str:
    """256 random bits cannot be guessed, so they need no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def create_token(*, actor: User, name: str) -> str:
    """Gives the secret, which nobody can look up afterwards."""
    if actor.is_guest:
        raise PermissionDenied
    tokens = User.objects.select_for_update().get(pk=actor.pk).api_tokens
    if tokens.filter(name=name).exists():
        raise Refused(_("You have a token of that name. Choose another name, or revoke that token."))
    if tokens.count() >= MAX_TOKENS:
        raise Refused(_("You have %(count)s tokens. Revoke one first.", count=MAX_TOKENS))
    secret = _PREFIX + secrets.token_urlsafe(32)
    tokens.create(name=name, sha256=_digest(secret))
    log(actor, actor, _("Made the API token “%(name)s”", name=name))
    return secret


@transaction.atomic
def revoke_token(*, actor: User, token: Token) -> None:
    if token.user_id != actor.pk:
        raise PermissionDenied
    token.delete()
    log(actor, actor, _("Revoked the API token “%(name)s”", name=token.name))


@transaction.atomic
def revoke_tokens_and_calendar_link(*, actor: User) -> None:
    actor.api_tokens.all().delete()
    actor.calendar_token = new_token()
    actor.save(update_fields=["calendar_token"])
    log(actor, actor, _("Revoked all API tokens and the calendar link"))


def owner_of(secret: str) -> User | None:
    """It also notes the use."""
    usable = Token.objects.filter(user__is_active=True, user__is_guest=False)
    token = usable.select_related("user").filter(sha256=_digest(secret)).first()
    if token is None:
        return None
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at >= _USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token.user
