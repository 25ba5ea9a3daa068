"""Refuses a request by its stated length, before the server or Django reads it."""

from collections.abc import Callable
from importlib import import_module
from io import BytesIO
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error, close_old_connections
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.core.models import User

_View = TypeVar("_View", bound=Callable[..., Any])
_TAKES_MORE: dict[Callable[..., Any], Callable[[User], bool]] = {}
_TAKES_ANYONES_FILES = ("checker",)  # By the name of the route.


def takes_large_files(*, of: Callable[[User], bool]) -> Callable[[_View], _View]:
    """Up to MAX_REQUEST_BYTES, for the users who pass this test."""

    def mark(view: _View) -> _View:
        _TAKES_MORE[view] = of
        return view

    return mark


def _limit_of_address(request: HttpRequest, view: Callable[..., Any]) -> int:
    if request.content_type != "multipart/form-data":
        return settings.MAX_FORM_BYTES
    if view in _TAKES_MORE and isinstance(request.user, User) and _TAKES_MORE[view](request.user):
        return settings.MAX_REQUEST_BYTES
    return settings.MAX_UPLOAD_BYTES


def _may_send_files(request: HttpRequest) -> bool:
    """Anyone else may send as much as a form holds. The API checks a token later."""
    if request.resolver_match and request.resolver_match.view_name in _TAKES_ANYONES_FILES:
        return True
    if request.path_info.startswith("/api/"):
        return bool(request.headers.get("Authorization"))
    return isinstance(request.user, User) and not request.user.is_guest


def limit_before_reading(path: str, headers: dict[str, str]) -> int:
    """For the HTTP server, which has only the headers so far. They are named as in CONTENT_TYPE."""
    environ = {f"HTTP_{name}": headers.get(name, "") for name in ("AUTHORIZATION", "COOKIE")}
    environ |= {"REQUEST_METHOD": "POST", "PATH_INFO": path, "CONTENT_TYPE": headers.get("CONTENT_TYPE", "")}
    try:
        request = WSGIRequest(environ | {"wsgi.input": BytesIO()})
        request.resolver_match = resolve(request.path_info)
        sessions = import_module(settings.SESSION_ENGINE).SessionStore
        request.session = sessions(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        request.user = get_user(request)
        if _may_send_files(request):
            return _limit_of_address(request, request.resolver_match.func)
    except (Resolver404, Error):
        pass  # Django meets the same, and answers it.
    finally:
        close_old_connections()
    return settings.MAX_FORM_BYTES


class RequestSizeMiddleware(MiddlewareMixin):
    """It must stand before the CSRF check, which reads the whole form."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_arguments: object
    ) -> HttpResponse | None:
        stated = str(request.META.get("CONTENT_LENGTH", ""))
        size = int(stated.lstrip("0")[:20] or 0) if stated.isdecimal() else 0
        is_api = request.path_info.startswith("/api/")
        if size > (limit := _limit_of_address(request, view)):
            detail = _("This address takes %(limit)s MB at most.") % {"limit": limit // 1024**2}
        elif size > settings.MAX_FORM_BYTES and not _may_send_files(request):
            detail = (
                _("Without a token, this address takes %(limit)s MB at most.")
                if is_api
                else _("You are not signed in to an account, so this address takes %(limit)s MB at most.")
            ) % {"limit": settings.MAX_FORM_BYTES // 1024**2}
        else:
            return None
        if is_api:
            return JsonResponse({"detail": detail}, status=413)
        return render(request, "413.html", {"detail": detail}, status=413)
