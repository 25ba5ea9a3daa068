"""What the views of every app share."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, TypeVar

from allauth.core import ratelimit
from anyascii import anyascii
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from config.core.errors import Refused
from config.core.models import User
from config.core.notices import queued_mail
from config.core.text import _

_Row = TypeVar("_Row")
_JOINERS = re.compile("['`-]")


def installation_context(request: HttpRequest) -> dict[str, Any]:
    return {"is_demo": settings.DEMO, "sends_mail": bool(settings.EMAIL_URL)}


def actor_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def came_from(request: HttpRequest, otherwise: str) -> str:
    referer = request.headers.get("Referer", "")
    return referer if url_has_allowed_host_and_scheme(referer, request.get_host()) else otherwise


@contextmanager
def refusal_shown_on(form: BaseForm) -> Iterator[None]:
    """A refused form comes back with what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal.args[0]))


def answered(request: HttpRequest, view: Callable[[], HttpResponse], back: str) -> HttpResponse:
    """The view's answer. A refusal is shown as a message on the page `back`."""
    try:
        return view()
    except Refused as refusal:
        messages.error(request, str(refusal.args[0]))
        return redirect(back)
    except ObjectDoesNotExist:  # It belongs to something else, or someone has just removed it.
        raise Http404 from None


def paged(
    request: HttpRequest, rows: "Sequence[_Row] | QuerySet[Any, _Row]", size: int, key: str = "page"
) -> "Page[_Row]":
    return Paginator(rows, size).get_page(request.GET.get(key))


def search_text(request: HttpRequest) -> str:
    return " ".join(request.GET.get("q", "").replace("\0", "").split())[:100]


def matches(search: str, *texts: object) -> bool:
    """Every word that was typed, in any order, with or without accents."""
    haystack = plain(" ".join(map(str, texts))) if search else ""
    return all(word in haystack for word in _words_of(search))


def matching(search: str, rows: Sequence[tuple[str, _Row]]) -> list[_Row]:
    """The same for many rows, each with its text made `plain` beforehand."""
    for word in _words_of(search):
        rows = [row for row in rows if word in row[0]]
    return [row for _text, row in rows]


def plain(text: str) -> str:
    """Without accents, apostrophes and hyphens, so that "onettle" finds O’Nettle."""
    return _JOINERS.sub("", _in_ascii(text))


def _in_ascii(text: str) -> str:
    return (text if text.isascii() else anyascii(text)).casefold()


def _words_of(search: str) -> list[str]:
    """A list may have a blank where the search has an apostrophe or a hyphen."""
    return _JOINERS.sub(" ", _in_ascii(search)).replace(",", " ").split()


def numbers_in(data: QueryDict, name: str) -> list[int]:
    """The keys of the rows that were ticked."""
    return [
        int(each) for each in data.getlist(name) if each.isascii() and each.isdecimal() and len(each) < 18
    ]


def is_within_limit(request: HttpRequest, action: str, key: str | None = None) -> bool:
    """Counts one use of a rate limit of the settings. allauth's own count passes over GET."""
    counted = copy(request)
    counted.method = "POST"
    return bool(ratelimit.consume(counted, action=action, key=key))


@contextmanager
def mail_limited(request: HttpRequest, action: str, key: str | None = None) -> Iterator[None]:
    """Work that mails someone counts once. Over the limit it is undone, so the last mail stays true."""
    with transaction.atomic(), queued_mail() as mails:
        yield
        if mails:
            count_mail(request, action, key)


def count_mail(request: HttpRequest, action: str, key: str | None = None) -> None:
    if not is_within_limit(request, action, key):
        raise Refused(_("That is too many mails in a short time. Try again later."))


def count_upload(request: HttpRequest) -> None:
    """Anyone can sign up, and each file costs time to read and room to keep."""
    if not is_within_limit(request, "upload"):
        raise Refused(_("That is too many files in a short time. Wait a few minutes, and try again."))
