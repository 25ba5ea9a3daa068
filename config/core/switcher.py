"""The page on which anyone chooses a language. The footer has no form, since a crowd shares its pages."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from config.core.guests import open_to_guests
from config.core.languages import browsers_language, first_offered, offered, switched_to
from config.core.mail_languages import note_language
from config.core.models import User
from config.core.pages import came_from


def _choices() -> list[tuple[str, str]]:
    """Each name is marked with its language, so that a screen reader pronounces it."""
    names = [(code, format_html('<span lang="{}">{}</span>', code, name)) for code, name in offered().items()]
    return [("", str(_("The language of my browser"))), *names]


class LanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        widget=forms.RadioSelect,
        choices=_choices,
    )


def _way_back(request: HttpRequest) -> str:
    back = request.POST.get("next", "") if request.method == "POST" else came_from(request, "")
    is_safe = back.isprintable() and url_has_allowed_host_and_scheme(back, request.get_host())
    return back if is_safe and back.startswith(("/", "http://", "https://")) else reverse("home")


@open_to_guests
def choose_language(request: HttpRequest) -> HttpResponse:
    now = first_offered(getattr(request.user, "language", "")) or switched_to(request)
    form = LanguageForm(request.POST if request.method == "POST" else None, initial={"language": now})
    if not form.is_valid():
        return render(request, "core/language.html", {"form": form, "back": _way_back(request)})
    language, response = form.cleaned_data["language"], redirect(_way_back(request))
    if isinstance(request.user, User):
        User.objects.filter(pk=request.user.pk).update(language=language)
        if not request.user.is_guest:
            note_language(request.user.email, language or browsers_language(request))
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE if language else 0,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )
    return response
