"""Compresses pages and other text for browsers that accept gzip."""

import re
from collections.abc import Callable
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.text import compress_string

from config.core.crowd import IN_CROWD

_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")
_TEXT = ("text/", "application/json", "image/svg+xml")


def accepts_gzip(request: HttpRequest) -> bool:
    return bool(_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")))


def is_text(content_type: str) -> bool:
    return content_type.startswith(_TEXT)


def _may_be_a_probe(request: HttpRequest) -> bool:
    """In a BREACH attack, another site has the browser ask for a private page, and watches its size."""
    is_from_elsewhere = request.META.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site")
    return is_from_elsewhere and settings.SESSION_COOKIE_NAME in request.COOKIES


@lru_cache(maxsize=128)
def _compressed_once(content: bytes) -> bytes:
    return compress_string(content)


class CompressionMiddleware:
    """Django's own does the work, and adds random padding against BREACH."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.gzip = GZipMiddleware(get_response)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.streaming or not is_text(response.get("Content-Type", "")) or not response.content:
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if not accepts_gzip(request) or _may_be_a_probe(request):
            return response
        if request.META.get(IN_CROWD) and response.get("ETag", "").startswith("W/"):
            # A page that the crowd shares holds no secret, and is asked for many times.
            response.content = _compressed_once(response.content)
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
        else:
            self.gzip.process_response(request, response)
        return response
