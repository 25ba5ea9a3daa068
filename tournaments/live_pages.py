"""The hall's public pages. Each asks again every few seconds, naming the stamp of what it shows."""

import time
from collections.abc import Callable, Sized
from contextlib import suppress
from functools import partial, wraps
from typing import Any, cast

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.urls import resolve

from config.core.crowd import IN_CROWD, crowd
from config.core.guests import open_to_guests
from config.core.roles import Access, Action, Role
from tournaments.hall.cached import work_ahead
from tournaments.models import Tournament
from tournaments.pages import PageView, TournamentPage, View, page_of, serve, tournament_or_404

_FRAME_SECONDS = 300  # A stamp does not cover the headings and tabs around the live part.
_PUBLIC = Access(frozenset({Role.PUBLIC}))
_STAMPS: dict[View, Callable[..., str]] = {}


class _Personal(Exception):
    """Carries an answer that is for one visitor only."""


def _revision(page: TournamentPage, **_more: object) -> str:
    return page.tournament.stamp


def live_view(stamp_of: Callable[..., str] = _revision) -> Callable[[PageView[TournamentPage]], View]:
    """`stamp_of` takes the view's arguments, and must give another text whenever the page would differ."""

    def decorate(view: PageView[TournamentPage]) -> View:
        @wraps(view)
        def checked(request: HttpRequest, tournament_id: int, **more: Any) -> HttpResponse:
            if _is_visitor_with_a_session(request):
                request.META[IN_CROWD] = crowd.visit()
            is_in_crowd = request.META.get(IN_CROWD)
            page = page_of(request, (_shared_row if is_in_crowd else tournament_or_404)(tournament_id))
            answer = partial(serve, view, page, Action.VIEW, False, more)
            if not page.can.allows(Action.VIEW):
                return answer()
            stamp = request.META["LIVE_STAMP"] = stamp_of(page, **more)
            if unchanged := _if_unchanged(request, stamp):
                return unchanged
            response = _shared_page(request, stamp, answer) if is_in_crowd else answer()
            response.setdefault("Cache-Control", "private, no-cache")
            return response

        _STAMPS[checked] = stamp_of
        return open_to_guests(checked)

    return decorate


class CrowdMiddleware:
    """Notices a crowd, and tells it "unchanged" before the rest of Django, which would cost far more."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if settings.SESSION_COOKIE_NAME not in request.COOKIES and _may_share(request):
            with suppress(Http404):
                if unchanged := self._answer_at_once(request):
                    return unchanged
        return self.get_response(request)

    def _answer_at_once(self, request: HttpRequest) -> HttpResponse | None:
        match = resolve(request.path_info)
        if match.func not in _STAMPS or not crowd.visit():
            return None
        request.META[IN_CROWD] = True
        more = dict(match.kwargs)
        tournament = _shared_row(more.pop("tournament_id"))
        if not tournament.event.is_shown:
            return None
        page = TournamentPage(request, tournament.event, _PUBLIC, tournament)
        return _if_unchanged(request, _STAMPS[match.func](page, **more))


def _may_share(request: HttpRequest) -> bool:
    # The demo's pages each carry a form with the visitor's own token.
    return request.method == "GET" and request.path.startswith("/tournaments/") and not settings.DEMO


def _is_visitor_with_a_session(request: HttpRequest) -> bool:
    """Such as a player who entered on this phone."""
    return (
        settings.SESSION_COOKIE_NAME in request.COOKIES
        and _may_share(request)
        and not request.user.is_authenticated
        and not len(cast("Sized", get_messages(request)))
    )


def _if_unchanged(request: HttpRequest, stamp: str) -> HttpResponse | None:
    if request.META.get("HTTP_X_REVISION") == stamp:
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    if request.META.get(IN_CROWD) and request.META.get("HTTP_IF_NONE_MATCH") == _etag(stamp):
        return HttpResponseNotModified(headers={"ETag": _etag(stamp)})
    return None


def _etag(stamp: str) -> str:
    return f'W/"{stamp}.{int(time.time() // _FRAME_SECONDS)}"'


def _shared_row(tournament_id: int) -> Tournament:
    def read() -> Tournament:
        tournament = tournament_or_404(tournament_id)
        if tournament.event.is_shown:
            work_ahead(tournament)  # Now, so that the others go on with the old table meanwhile.
        return tournament

    return crowd.shared(tournament_id, read, seconds=5)


def _shared_page(request: HttpRequest, stamp: str, answer: Callable[[], HttpResponse]) -> HttpResponse:
    def render() -> tuple[str, bytes]:
        response = answer()
        if response.status_code != 200 or request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
            raise _Personal(response)
        return stamp, response.content

    try:
        shown, content = crowd.shared(request.get_full_path(), render, stamp)
    except _Personal as personal:
        return cast("HttpResponse", personal.args[0])
    return _if_unchanged(request, shown) or HttpResponse(content, headers={"ETag": _etag(shown)})
