"""/health/, for a monitor or a container's own probe."""

import logging

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.core import disk
from config.core.life_signs import living_queues
from config.core.models import Job

_CHECK_OF_QUEUE = {queue: f"{queue}_worker" for queue in Job.Queue.values}

logger = logging.getLogger(__name__)


def _checks() -> dict[str, str]:
    try:
        alive = living_queues()  # It reads a table, and so tries the database too.
    except Error as error:
        logger.error("The health check cannot use the database: %s", " ".join(str(error).split()))
        if is_full := disk.is_disk_full_error(error):
            disk.note_failed_write()
        state = "unknown" if is_full else "unreachable"
        return {"database": state} | dict.fromkeys(_CHECK_OF_QUEUE.values(), "unknown")
    workers = {check: "ok" if queue in alive else "silent" for queue, check in _CHECK_OF_QUEUE.items()}
    return {"database": "ok"} | workers


def health(request: HttpRequest) -> HttpResponse:
    checks, only = _checks() | {"disk": "full" if disk.is_full() else "ok"}, request.GET.get("only")
    if not only and checks["disk"] == "ok":
        del checks["disk"]  # A monitor may compare the whole of a healthy answer with one that it knows.
    if only:
        if only not in checks:
            detail = _("“only” takes one of: %(checks)s.") % {"checks": ", ".join(checks)}
            return JsonResponse({"detail": detail}, status=400)
        checks = {only: checks[only]}
    is_well = set(checks.values()) == {"ok"}
    return JsonResponse(
        {"status": "ok" if is_well else "failing", "checks": checks},
        status=200 if is_well else 503,
        headers={"Cache-Control": "no-store"},
    )


class HealthMiddleware(MiddlewareMixin):
    """First of all, since a probe comes by plain HTTP and by an address that is not in ALLOWED_HOSTS."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path_info in ("/health/", "/health") and request.method in ("GET", "HEAD"):
            return health(request)
        return None
