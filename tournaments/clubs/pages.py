"""Every view of a club goes through `club_view`, which checks its permission."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from config.core.guests import open_to_guests
from config.core.models import User
from config.core.pages import actor_of, answered, came_from
from config.core.sport_words import in_words_of
from tournaments.data.clubs import Club

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class ClubPage:
    request: HttpRequest
    club: Club
    is_manager: bool

    @property
    def actor(self) -> User:
        return actor_of(self.request)

    def render(self, template: str, **context: object) -> HttpResponse:
        return render(self.request, template, {**vars(self), **context})

    def done(self, message: object, to: str | None = None) -> HttpResponse:
        messages.success(self.request, str(message))
        return redirect(to or self.club)


PageView = Callable[Concatenate[ClubPage, ...], HttpResponse]


def require_manager(club: Club, user: User) -> None:
    if not club.is_managed_by(user):
        raise PermissionDenied(_("Only the club’s managers can do this."))


def club_view(*, public: bool = False, post_only: bool = False) -> Callable[[PageView], View]:
    """For the managers, unless it is `public`."""

    def decorate(view: PageView) -> View:
        @wraps(view)
        def checked(request: HttpRequest, club_id: int, **more: Any) -> HttpResponse:
            club = get_object_or_404(Club.objects.select_related("federation"), pk=club_id)
            page = ClubPage(request, club, club.is_managed_by(request.user))
            back = came_from(request, club.get_absolute_url())
            if not page.is_manager and not (public and club.is_shown):
                if not request.user.is_authenticated:
                    return redirect_to_login(request.get_full_path() if request.method == "GET" else back)
                if not club.is_shown:
                    raise Http404
                require_manager(club, page.actor)
            if post_only and request.method != "POST":
                return HttpResponseNotAllowed(["POST"])
            back = back if request.method == "POST" else club.get_absolute_url()
            with timezone.override(club.time_zone), in_words_of(club.federation.sport):
                return answered(request, lambda: view(page, **more), back)

        return open_to_guests(checked)

    return decorate
