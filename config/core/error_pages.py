"""The answer when a request has crashed. It needs no database, and so no session or user."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from config.core import disk

_RETRY_AFTER = "30"  # seconds


def is_database_outage(error: BaseException | None) -> bool:
    return isinstance(error, OperationalError | InterfaceError)


def server_error(request: HttpRequest) -> HttpResponse:
    """As `handler500` it also sees what fails in middleware, such as loading the session."""
    if disk.is_disk_full_error(sys.exception()):
        disk.note_failed_write()
        status, headers, template = 503, {"Retry-After": _RETRY_AFTER}, "core/disk_full.html"
        detail = _("The server's disk is full, so nothing can be saved. Tell the administrator.")
    elif is_database_outage(sys.exception()):
        status, headers, template = 503, {"Retry-After": _RETRY_AFTER}, "503.html"
        detail = _("The database cannot be reached. Try again in a minute.")
    else:
        status, headers, template = 500, {}, "500.html"
        detail = _("Something went wrong on the server. Its log has the details.")
    if request.path_info.startswith("/api/") and "text/html" not in request.headers.get("Accept", ""):
        return JsonResponse({"detail": detail}, status=status, headers=headers)
    return HttpResponse(render_to_string(template), status=status, headers=headers)
