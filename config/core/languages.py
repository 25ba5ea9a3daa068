"""Whose language counts: the account's, then the switcher's cookie, then the browser's."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import trans_real

from config import locale

ENGLISH = "en-gb"
_OFFERED = dict(locale.languages_in(locale.FOLDER))


def keep_language_by_thread() -> None:
    """Nothing here is asynchronous, and asgiref's lookup took 8% of a full hall's time.

    It leans on the inside of the pinned Django, and tests/config/test_languages.py notices a change.
    """
    vars(trans_real)["_active"] = threading.local()


def active_language() -> str:
    return translation.get_language() or ENGLISH


def offered() -> dict[str, str]:
    """By code, each under its own name. A language is offered once its catalogue has translations."""
    return _OFFERED


def has_a_choice() -> bool:
    return len(_OFFERED) > 1


def first_offered(*wishes: str) -> str:
    return next((each for each in wishes if each in _OFFERED), "")


def speaking(*wishes: str) -> AbstractContextManager[None]:
    """The first of them that is offered. Without one, the language stays as it is."""
    return translation.override(first_offered(*wishes) or active_language())


@contextmanager
def in_english() -> Iterator[None]:
    """For what is stored, compared or read by programs. Also a decorator."""
    with translation.override(ENGLISH):
        yield


def switched_to(request: HttpRequest) -> str:
    return first_offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))


@lru_cache(maxsize=500)
def _wishes_in(header: str) -> list[str]:
    """A region is ignored: nl-BE takes Dutch, and en-US our English."""
    bases = (code.partition("-")[0] for code, weight in trans_real.parse_accept_lang_header(header) if weight)
    return [ENGLISH if each == "en" else each for each in bases]


def browsers_language(request: HttpRequest) -> str:
    return first_offered(*_wishes_in(request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:500])) or ENGLISH


class LanguageMiddleware:
    """Before the crowd's, which answers without a session."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with translation.override(switched_to(request) or browsers_language(request)):
            response = self.get_response(request)
        is_file = request.path.startswith(str(settings.STATIC_URL))
        if not is_file and not response.get("Content-Type", "").startswith("image/"):
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response


class AccountLanguageMiddleware:
    """`LanguageMiddleware` ends what this one activates, so that error pages have it too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        may_have_one = has_a_choice() and settings.SESSION_COOKIE_NAME in request.COOKIES
        if may_have_one and (language := first_offered(getattr(request.user, "language", ""))):
            translation.activate(language)
        return self.get_response(request)
