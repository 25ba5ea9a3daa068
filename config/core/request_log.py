"""One line for each request that fails or is slow. It stands in for Django's, which gives the whole path."""

import logging
import re
import sys
import time
from collections.abc import Callable

from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from config.core.error_pages import is_database_outage

SLOW_SECONDS = 2.0
_ERROR = "touchmove.error"
# A word or a number. Every secret in an address is longer, even in one that matches no page.
_HARMLESS = re.compile(r"[a-z0-9._-]{0,23}")

logger = logging.getLogger(__name__)


def without_secrets(path: str) -> str:
    return "/".join(part if _HARMLESS.fullmatch(part) else "***" for part in path.split("/"))[:200]


@receiver(got_request_exception)
def _keep_error(request: HttpRequest | None, **_more: object) -> None:
    """By the time that middleware sees it, Django has turned the error into a page."""
    if request:
        request.META[_ERROR] = sys.exception()


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = self.get_response(request)
        seconds, status = time.monotonic() - started, response.status_code
        error, is_slow = request.META.pop(_ERROR, None), seconds >= SLOW_SECONDS
        line = f"{request.method} {without_secrets(request.path)} answered {status} in {seconds:.2f} s"
        if is_database_outage(error):  # The same traceback for every visitor would bury the reason.
            logger.error("%s: the database says: %s", line, " ".join(str(error).split()))
        elif status >= 500:
            logger.error("%s", line, exc_info=error)
        elif is_slow:
            logger.warning("%s, which is slow", line)
        else:
            logger.log(logging.INFO if status >= 400 else logging.DEBUG, "%s", line)
        return response
