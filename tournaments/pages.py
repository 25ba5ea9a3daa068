"""Every view of an event goes through `serve`, which checks its permission."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from config.core.guests import open_to_guests
from config.core.languages import speaking
from config.core.models import User
from config.core.pages import actor_of, answered, came_from
from config.core.roles import Access, Action
from config.core.sport_words import in_words_of
from tournaments.access import access_to
from tournaments.models import Event, Tournament

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class EventPage:
    request: HttpRequest
    event: Event
    can: Access

    @property
    def actor(self) -> User:
        return actor_of(self.request)

    @property
    def home(self) -> str:
        return self.event.get_absolute_url()

    def render(self, template: str, **context: object) -> HttpResponse:
        return render(self.request, template, {**vars(self), **context})

    def came_from(self) -> str:
        return came_from(self.request, self.home)

    def done(self, message: object, to: str | None = None) -> HttpResponse:
        messages.success(self.request, str(message))
        return redirect(to or self.home)


@dataclass(frozen=True)
class TournamentPage(EventPage):
    tournament: Tournament

    @property
    def home(self) -> str:
        return self.tournament.get_absolute_url()


_Page = TypeVar("_Page", bound=EventPage)
PageView = Callable[Concatenate[_Page, ...], HttpResponse]


def in_events_language(view: PageView[_Page]) -> PageView[_Page]:
    """For what hangs in the hall: the projector and printouts."""

    @wraps(view)
    def spoken(page: _Page, /, *arguments: Any, **more: Any) -> HttpResponse:
        with speaking(page.event.language):
            return view(page, *arguments, **more)

    return spoken


def event_view(action: Action, *, post_only: bool = False) -> Callable[[PageView[EventPage]], View]:
    def decorate(view: PageView[EventPage]) -> View:
        @wraps(view)
        def checked(request: HttpRequest, event_id: int, **more: Any) -> HttpResponse:
            event = get_object_or_404(
                Event.objects.select_related("federation", "competition__club"), pk=event_id
            )
            return serve(
                view, EventPage(request, event, access_to(event, request.user)), action, post_only, more
            )

        return open_to_guests(checked)

    return decorate


def tournament_view(action: Action, *, post_only: bool = False) -> Callable[[PageView[TournamentPage]], View]:
    def decorate(view: PageView[TournamentPage]) -> View:
        @wraps(view)
        def checked(request: HttpRequest, tournament_id: int, **more: Any) -> HttpResponse:
            return serve(view, page_of(request, tournament_or_404(tournament_id)), action, post_only, more)

        return open_to_guests(checked)

    return decorate


def tournament_or_404(tournament_id: int) -> Tournament:
    return get_object_or_404(Tournament.objects.select_related("event__federation"), pk=tournament_id)


def page_of(request: HttpRequest, tournament: Tournament) -> TournamentPage:
    return TournamentPage(request, tournament.event, access_to(tournament.event, request.user), tournament)


def serve(
    view: PageView[_Page], page: _Page, action: Action, post_only: bool, more: dict[str, Any]
) -> HttpResponse:
    request = page.request
    if not page.can.allows(action) and not request.user.is_authenticated:
        if "HX-Request" in request.headers:  # A script would take the sign-in page for its answer.
            return HttpResponse(status=401)
        return redirect_to_login(request.get_full_path() if request.method == "GET" else page.came_from())
    if not page.can.allows(Action.VIEW):
        raise Http404
    page.can.require(action)
    if post_only and request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    back = page.came_from() if request.method == "POST" else page.home
    with timezone.override(page.event.time_zone), in_words_of(page.event.federation.sport):
        return answered(request, lambda: view(page, **more), back)
