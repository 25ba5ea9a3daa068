"""Who is calling, and what they may reach. Only the token counts: no endpoint reads the session."""

from typing import Annotated, Any

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer
from pydantic import Field

from config.api.tokens import owner_of
from config.core.models import User
from config.core.roles import Access, Action
from tournaments.access import access_to
from tournaments.models import Event, Tournament

# No real ID is larger, and every database takes this one.
Id = Annotated[int, Field(ge=1, le=2**31 - 1)]


class Call(HttpRequest):
    """A request as an endpoint receives it."""

    auth: User | AnonymousUser


class CallWithToken(HttpRequest):
    auth: User


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return owner_of(token.strip())


def _nobody(request: HttpRequest) -> AnonymousUser:
    """A revoked token is refused, and does not quietly get the public's answer."""
    if request.headers.get("Authorization", "").lower().startswith("bearer"):
        raise AuthenticationError
    return AnonymousUser()


TOKEN = BearerToken()
# The options of a public endpoint. In OpenAPI, the empty requirement makes the token optional.
PUBLIC: dict[str, Any] = {"auth": [TOKEN, _nobody], "openapi_extra": {"security": [{}]}}


def require(request: Call | CallWithToken, event: Event, action: Action) -> Access:
    """As on the pages, an event that one may not see does not exist."""
    can = access_to(event, request.auth)
    if not can.allows(Action.VIEW):
        raise Http404
    can.require(action)
    return can


def reach(request: Call | CallWithToken, tournament_id: int, action: Action) -> tuple[Tournament, Access]:
    tournament = Tournament.objects.select_related("event__federation").get(pk=tournament_id)
    return tournament, require(request, tournament.event, action)
