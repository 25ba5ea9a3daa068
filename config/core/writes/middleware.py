"""Applies both rules to every POST that carries their tokens. Any other request passes as it is."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from config.core.writes import edits, once

_RECEIPT, _COOKIES = "touchmove.receipt", "touchmove.cookies"
_EDIT_LOCK = 1  # The number of a PostgreSQL advisory lock.


class WriteMiddleware(MiddlewareMixin):
    """It stands last, after the checks of size, CSRF and guests."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):  # The API takes no forms.
            return None
        if request.POST.get(once.FIELD):
            receipt = once.Receipt.of(request)
            if answer := receipt.earlier_answer(request):
                request.META[_COOKIES] = deepcopy(answer.cookies)
                return answer
            request.META[_RECEIPT] = receipt
        if edits.seen_by(request) is None:
            return None
        # Nobody else may save a form between the view's reading and its writing.
        with transaction.atomic():
            if connection.vendor == "postgresql":  # In SQLite, the transaction is the lock.
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_EDIT_LOCK])
            return view(request, *args, **kwargs)


class AnswerMiddleware(MiddlewareMixin):
    """It stands before the session's middleware, so that the answer that it keeps has its cookies."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if receipt := request.META.get(_RECEIPT):
            receipt.settle(request, response)
        # A repeat still has the session from before the first request, which may have signed someone in.
        response.cookies.update(request.META.get(_COOKIES, {}))
        return response
