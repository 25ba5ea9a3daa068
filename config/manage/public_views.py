"""The site's logo and privacy notice, as everyone sees them."""

from contextlib import suppress
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static

from config.core.guests import open_to_guests
from config.core.models import Site


@lru_cache(maxsize=2)
def _logo_with(digest: str) -> bytes:
    """Kept in the process, since each phone in a hall asks for it. A miss raises, and so is not kept."""
    return bytes(Site.objects.get(logo_digest=digest).logo)


@open_to_guests
def logo(request: HttpRequest) -> HttpResponse:
    """Each logo has its own address, so that browsers can keep it."""
    digest = request.GET.get("v", "")
    with suppress(Site.DoesNotExist):
        if digest.isalnum():
            headers = {"Cache-Control": "public, max-age=31536000, immutable"}
            return HttpResponse(_logo_with(digest), "image/png", headers=headers)
    return redirect(static("touchmove/mark.svg"))


@open_to_guests
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "manage/privacy.html")
