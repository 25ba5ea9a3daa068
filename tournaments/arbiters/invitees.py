"""An invitation follows whoever opened it through signing up, confirming the address and signing in."""

from allauth.account.models import EmailAddress
from allauth.account.signals import user_logged_in, user_signed_up
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from config.core.models import User
from config.core.roles import Role
from tournaments.arbiters.models import Invitation
from tournaments.arbiters.services import open_invitations
from tournaments.models import Membership

_SESSION_KEY = "event_invitation"


def note_opened(request: HttpRequest, invitation: Invitation) -> None:
    if isinstance(request.user, User):
        invitation.opened_by.add(request.user)
    else:
        request.session[_SESSION_KEY] = invitation.token


@receiver([user_signed_up, user_logged_in])  # Only views send them, and the URLs import this module.
def keep_for_account(request: HttpRequest, user: User, **_signal: object) -> None:
    """From here on the account holds it, since the confirming mail may be opened in another browser."""
    tokens = [request.session.pop(_SESSION_KEY, ""), _token_in(request.POST.get("next", ""))]
    for invitation in open_invitations().filter(token__in=filter(None, tokens)):
        invitation.opened_by.add(user)


def _token_in(path: str) -> str:
    try:
        match = resolve(path)
    except Resolver404:
        return ""
    return str(match.kwargs["token"]) if match.url_name == "invitation" else ""


def invitations_for(user: User) -> QuerySet[Invitation]:
    """Those that they opened, or that went to their confirmed address, unless they need none."""
    confirmed = EmailAddress.objects.filter(user=user, verified=True, email__iexact=OuterRef("email"))
    own = Membership.objects.filter(user=user, event=OuterRef("event"))
    needless = own.filter(Q(role=OuterRef("role")) | Q(role=Role.ORGANISER))
    offered = open_invitations().filter(Q(opened_by=user) | Exists(confirmed), ~Exists(needless))
    return offered.distinct().select_related("event", "invited_by")
