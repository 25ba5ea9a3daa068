from django.conf import settings
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from config.core.guests import open_to_guests
from config.core.models import User
from config.demo.people import ACCOUNTS, address_of


@open_to_guests
@require_POST
def sign_in_as(request: HttpRequest, role: str) -> HttpResponse:
    if not settings.DEMO or role not in ACCOUNTS:
        raise Http404
    login(request, get_object_or_404(User, email=address_of(role)))
    return redirect("home")
