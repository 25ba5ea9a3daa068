"""Serves static files from memory: compressed, and under addresses that browsers may keep for a year.

An address is `/static/DIGEST/FOLDER/FILE`. The digest covers the whole folder, so that scripts can import
each other by their plain names, and nothing has to be collected or rewritten before the server starts.
"""

import gzip
import hashlib
import mimetypes
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders, storage
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from config.core.compression import accepts_gzip, is_text

_ADDRESS = re.compile(rf"{settings.STATIC_URL}(?:(?P<digest>[0-9a-f]{{10}})/)?(?P<name>.+)")
_FOR_A_YEAR, _FOR_A_MINUTE = "public, max-age=31536000, immutable", "public, max-age=60"
_TYPES = mimetypes.MimeTypes()  # Python's own table: Windows's registry may call a script plain text.
_TYPES.add_type("text/javascript", ".js")


@cache
def _files() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, place in finder.list([]):
            found.setdefault(Path(name).as_posix(), Path(place.path(name)))
    return found


@cache
def _folder_digest(folder: str) -> str:
    digest = hashlib.sha256()
    for name, path in sorted(_files().items()):
        if name.partition("/")[0] == folder:
            digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def _digest(name: str) -> str:
    return _folder_digest(name.partition("/")[0])


@cache
def _content(name: str, is_compressed: bool) -> bytes:
    content = _files()[name].read_bytes()
    return gzip.compress(content, mtime=0) if is_compressed else content


def forget_files() -> None:
    for kept in (_files, _folder_digest, _content):
        kept.cache_clear()


class Storage(storage.StaticFilesStorage):
    """Gives `{% static %}` its addresses."""

    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG or not name else f"{_digest(name)}/{name}")


class StaticFilesMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        asked = _ADDRESS.fullmatch(request.path_info)
        if asked and settings.DEBUG:  # A developer edits the files while the server runs.
            forget_files()
        if not asked or asked["name"] not in _files() or request.method not in ("GET", "HEAD"):
            return self.get_response(request)
        name, digest = asked["name"], _digest(asked["name"])
        content_type = _TYPES.guess_type(name)[0] or "application/octet-stream"
        is_compressed = is_text(content_type) and accepts_gzip(request)
        content = _content(name, is_compressed)
        headers = {
            "Content-Type": f"{content_type}; charset=utf-8" if is_text(content_type) else content_type,
            "Content-Length": str(len(content)),
            # A page from before an upgrade names an older digest. It gets today's file, but not to keep.
            "Cache-Control": _FOR_A_YEAR if asked["digest"] == digest else _FOR_A_MINUTE,
            "ETag": f'W/"{digest}"',
            "Vary": "Accept-Encoding",
        }
        if settings.DEBUG:
            headers["Cache-Control"] = "no-cache"
        if is_compressed:
            headers["Content-Encoding"] = "gzip"
        response = HttpResponse(content if request.method == "GET" else b"", headers=headers)
        return get_conditional_response(request, headers["ETag"], response=response) or response
