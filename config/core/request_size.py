"""Refuses a request by its stated length, before Django reads it. gunicorn has no limit of its own."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.core.models import User

_View = TypeVar("_View", bound=Callable[..., Any])
_TAKES_MORE: dict[Callable[..., Any], Callable[[User], bool]] = {}


def takes_large_files(*, of: Callable[[User], bool]) -> Callable[[_View], _View]:
    """Up to MAX_REQUEST_BYTES, for the users who pass this test."""

    def mark(view: _View) -> _View:
        _TAKES_MORE[view] = of
        return view

    return mark


class RequestSizeMiddleware(MiddlewareMixin):
    """It must stand before the CSRF check, which reads the whole form."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_arguments: object
    ) -> HttpResponse | None:
        stated = str(request.META.get("CONTENT_LENGTH", ""))
        if request.content_type != "multipart/form-data":
            limit = settings.MAX_FORM_BYTES
        elif view in _TAKES_MORE and isinstance(request.user, User) and _TAKES_MORE[view](request.user):
            limit = settings.MAX_REQUEST_BYTES
        else:
            limit = settings.MAX_UPLOAD_BYTES
        if not stated.isdecimal() or int(stated[:20]) <= limit:
            return None
        detail = _("This address takes %(limit)s MB at most.") % {"limit": limit // 1024**2}
        if request.path_info.startswith("/api/"):
            return JsonResponse({"detail": detail}, status=413)
        return render(request, "413.html", {"detail": detail}, status=413)
