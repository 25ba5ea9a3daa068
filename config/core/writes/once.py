"""A form that is sent again gets the first answer, and changes nothing more.

Each form carries a random token. The same token with the same contents is a repeat.
"""

import base64
import hashlib
import pickle
import secrets
import time
from dataclasses import dataclass
from typing import Self

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

FIELD = "form_token"
KEPT_SECONDS = 24 * 3600
WAIT_SECONDS = 30  # For the first request's answer.
LOST_SECONDS = 120  # After that, the first request has probably died with its process.
_DOUBLE_CLICK_SECONDS = 5
_IS_SAVED = "is_saved"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def saved(response: HttpResponse) -> HttpResponse:
    """Marks the answer to a write that does not end in a redirect."""
    setattr(response, _IS_SAVED, True)
    return response


@dataclass(frozen=True)
class Receipt:
    """Holds the time at which the first request began, and later its answer."""

    key: str
    # An answer can hold a secret, such as a new API token. Only the same request can decrypt it.
    cipher: Fernet

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        files = [_digest_of(file) for name in request.FILES for file in request.FILES.getlist(name)]
        contents = repr((request.get_full_path(), list(request.POST.lists()), files))
        secret = salted_hmac(__name__, contents, algorithm="sha256").digest()
        return cls(f"form:{hashlib.sha256(secret).hexdigest()}", Fernet(base64.urlsafe_b64encode(secret)))

    def earlier_answer(self, request: HttpRequest) -> HttpResponse | None:
        """None if this request is the first. It must then call `settle`."""
        arrived = time.monotonic()
        while not cache.add(self.key, time.time(), KEPT_SECONDS):
            held = cache.get(self.key)
            if held is None:  # The first was refused just now, or the database takes no writes.
                return None
            if isinstance(held, bytes):
                return self._repeated(request, held)
            if abs(time.time() - held) > LOST_SECONDS:
                cache.delete(self.key)
                return render(request, "409.html", {"is_lost": True}, status=409)
            if time.monotonic() - arrived > WAIT_SECONDS:
                return render(request, "409.html", status=409)
            time.sleep(0.1)
        return None

    def settle(self, request: HttpRequest, response: HttpResponse) -> None:
        """A form that was refused can be sent again, since the cause may have gone."""
        if _has_saved(request, response):
            answer = pickle.dumps((_session_of(request), time.time(), response))
            cache.set(self.key, self.cipher.encrypt(answer), KEPT_SECONDS)
        else:
            cache.delete(self.key)

    def _repeated(self, request: HttpRequest, held: bytes) -> HttpResponse:
        answer: tuple[str, float, HttpResponse] = pickle.loads(self.cipher.decrypt(held))
        session, answered_at, response = answer
        if session != _session_of(request):  # The first answer arrived, or someone else sits here now.
            if response.status_code == 200:
                return render(request, "409.html", {"is_done": True}, status=409)
            response.cookies.clear()
        if time.time() - answered_at > _DOUBLE_CLICK_SECONDS:
            messages.info(request, _("You had sent this form before, so nothing was done a second time."))
        return response


def _digest_of(file: "UploadedFile[bytes]") -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _session_of(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


def _has_saved(request: HttpRequest, response: HttpResponse) -> bool:
    if response.status_code not in (302, 303):
        return hasattr(response, _IS_SAVED)
    # Django has no public way to read only the messages that this request added.
    added = {each.level for each in request._messages._queued_messages}  # type: ignore[attr-defined]
    return added != {messages.ERROR}
