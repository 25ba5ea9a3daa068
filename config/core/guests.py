"""A guest joined one event by its assistants' link. Only views that say so are open to them."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

_View = TypeVar("_View", bound=Callable[..., Any])
_OPEN: set[Callable[..., Any]] = set()


def open_to_guests(view: _View) -> _View:
    """For a public view, or one that checks the event's roles itself."""
    _OPEN.add(view)
    return view


class GuestMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_arguments: object) -> None:
        is_leaving = request.resolver_match and request.resolver_match.url_name == "account_logout"
        if view not in _OPEN and not is_leaving and getattr(request.user, "is_guest", False):
            raise PermissionDenied(
                _("The assistants' link lets you enter results only. Sign out to do more.")
            )
