"""The answer when a request has crashed. It needs no database, and so no session or user."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

_RETRY_AFTER = "30"  # seconds


def is_database_outage(error: BaseException | None) -> bool:
    return isinstance(error, OperationalError | InterfaceError)


def server_error(request: HttpRequest) -> HttpResponse:
    """As `handler500` it also sees what fails in middleware, such as loading the session."""
    if is_database_outage(sys.exception()):
        status, headers = 503, {"Retry-After": _RETRY_AFTER}
        detail = _("The database cannot be reached. Try again in a minute.")
    else:
        status, headers = 500, {}
        detail = _("Something went wrong on the server. Its log has the details.")
    if request.path_info.startswith("/api/") and "text/html" not in request.headers.get("Accept", ""):
        return JsonResponse({"detail": detail}, status=status, headers=headers)
    return HttpResponse(render_to_string(f"{status}.html"), status=status, headers=headers)
