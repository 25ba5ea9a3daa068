"""The hall's public pages. Each asks again every few seconds, naming the stamp of what it shows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from config.core.crowd import IN_CROWD, crowd
from config.core.guests import open_to_guests
from config.core.roles import Action
from tournaments.hall.cached import published
from tournaments.models import Tournament
from tournaments.pages import PageView, TournamentPage, View, page_of, serve, tournament_or_404


class _Personal(Exception):
    """Carries an answer that is for one visitor only."""


def _revision(page: TournamentPage, **_more: object) -> str:
    return page.tournament.stamp


def live_view(stamp_of: Callable[..., str] = _revision) -> Callable[[PageView[TournamentPage]], View]:
    """`stamp_of` takes the view's arguments, and must give another text whenever the page would differ."""

    def decorate(view: PageView[TournamentPage]) -> View:
        @wraps(view)
        def checked(request: HttpRequest, tournament_id: int, **more: Any) -> HttpResponse:
            with _tournament_for(request, tournament_id) as tournament:
                page = page_of(request, tournament)
                answer = partial(serve, view, page, Action.VIEW, False, more)
                if not page.can.allows(Action.VIEW):
                    return answer()
                stamp = request.META["LIVE_STAMP"] = stamp_of(page, **more)
                if request.headers.get("X-Revision") == stamp:
                    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
                response = _shared(request, stamp, answer) if request.META.get(IN_CROWD) else answer()
                response["Cache-Control"] = "private, no-cache"
                return response

        return open_to_guests(checked)

    return decorate


@contextmanager
def _tournament_for(request: HttpRequest, tournament_id: int) -> Iterator[Tournament]:
    # The demo's pages each carry a form with the visitor's own token.
    if settings.SESSION_COOKIE_NAME in request.COOKIES or request.method != "GET" or settings.DEMO:
        yield tournament_or_404(tournament_id)
        return
    with crowd.visit() as is_crowded:
        request.META[IN_CROWD] = is_crowded
        if is_crowded:
            yield crowd.shared(tournament_id, lambda: _read_ahead(tournament_id))
        else:
            yield tournament_or_404(tournament_id)


def _read_ahead(tournament_id: int) -> Tournament:
    """With its table, so that the others go on with the old one meanwhile."""
    tournament = tournament_or_404(tournament_id)
    published(tournament)
    return tournament


def _shared(request: HttpRequest, stamp: str, answer: Callable[[], HttpResponse]) -> HttpResponse:
    def content() -> bytes:
        response = answer()
        if response.status_code != 200 or request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
            raise _Personal(response)
        return response.content

    try:
        return HttpResponse(crowd.shared(request.get_full_path(), content, stamp))
    except _Personal as personal:
        return cast("HttpResponse", personal.args[0])
