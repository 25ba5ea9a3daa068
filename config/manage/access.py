"""Who may run the site."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from config.core.errors import Refused
from config.core.models import User
from config.core.pages import actor_of, came_from
from config.core.roles import Access, Action, Role


def administrators() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def _require(is_administrator: bool) -> None:
    Access(frozenset([Role.ADMINISTRATOR] if is_administrator else [])).require(Action.ADMINISTER)


def lock_administrators() -> list[User]:
    """Until the transaction ends. Otherwise two of them could remove each other at the same moment."""
    return list(administrators().select_for_update(no_key=True).order_by("pk"))


def lock_site(actor: User) -> None:
    """Check the permission as it is now, and keep the other administrators waiting."""
    _require(actor in lock_administrators())


def administrator_view(
    view: Callable[Concatenate[HttpRequest, ...], HttpResponse],
) -> Callable[..., HttpResponse]:
    @login_required
    @wraps(view)
    def checked(request: HttpRequest, **more: Any) -> HttpResponse:
        _require(actor_of(request).is_superuser)
        try:
            return view(request, **more)
        except Refused as refusal:
            messages.error(request, str(refusal.args[0]))
            return redirect(came_from(request, reverse("manage")))

    return checked
