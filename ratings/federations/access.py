"""Who speaks for a federation."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from config.core.errors import Refused
from config.core.models import User
from config.core.pages import actor_of, came_from
from config.core.roles import Access, Action, Role
from config.core.sport_words import in_words_of
from ratings.federations.models import Federation

# Sent with `federation` when its policy, arbiters or officers change, for whoever stores what follows from
# them.
rules_changed = Signal()


def is_officer(user: object, federation: Federation) -> bool:
    return isinstance(user, User) and (
        user.is_superuser or user.offices.filter(federation=federation).exists()
    )


def require_officer(actor: User, federation: Federation) -> None:
    Access(frozenset([Role.OFFICER] if is_officer(actor, federation) else [])).require(Action.GOVERN)


def lock_federation(actor: User, federation: Federation) -> None:
    require_officer(actor, federation)
    Federation.objects.select_for_update(no_key=True).get(pk=federation.pk)


def federations_of(user: User) -> QuerySet[Federation]:
    """An administrator has every desk that someone keeps."""
    staffed = Federation.objects.filter(officers__isnull=False) if user.is_superuser else None
    return Federation.objects.filter(officers__user=user) if staffed is None else staffed.distinct()


def officers_of(federation: Federation) -> QuerySet[User]:
    return User.objects.filter(offices__federation=federation)


def federation_view(
    view: Callable[Concatenate[HttpRequest, Federation, ...], HttpResponse],
) -> Callable[..., HttpResponse]:
    @login_required
    @wraps(view)
    def checked(request: HttpRequest, federation_id: int, **more: Any) -> HttpResponse:
        federation = get_object_or_404(Federation, pk=federation_id)
        require_officer(actor_of(request), federation)
        try:
            with in_words_of(federation.sport):
                return view(request, federation, **more)
        except Refused as refusal:
            messages.error(request, str(refusal.args[0]))
            return redirect(came_from(request, "/"))
        except ObjectDoesNotExist:  # Another federation's, or just removed.
            raise Http404 from None

    return checked
