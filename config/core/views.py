from django import forms
from django.contrib import messages
from django.contrib.auth import login, password_validation
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.core.accounts import create_account, is_setup_token
from config.core.guests import open_to_guests
from config.core.models import new_token
from config.core.pages import actor_of, paged, refusal_shown_on
from config.core.signup import SignupForm
from config.installation import program_name


class AdministratorForm(SignupForm):
    email = forms.EmailField(label=_("E-mail address"), max_length=254)
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
    )


@open_to_guests
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "core/about.html", {"program": program_name()})


@login_required
def notices(request: HttpRequest) -> HttpResponse:
    user = actor_of(request)
    if request.method == "POST":
        user.calendar_token = new_token()
        user.save(update_fields=["calendar_token"])
        messages.success(request, _("The old address no longer works."))
        return redirect("notices")
    shown = paged(request, user.notices.all(), 30)
    rows = list(shown)
    user.notices.filter(pk__in=[each.pk for each in rows]).update(is_read=True)
    feed = request.build_absolute_uri(reverse("deadline_feed", args=[user.calendar_token]))
    return render(request, "core/notices.html", {"notices": shown, "rows": rows, "feed": feed})


def create_administrator(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        raise Http404
    form = AdministratorForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            login(request, create_account(**form.cleaned_data, is_administrator=True))
            messages.success(request, _("You are the administrator. The link no longer works."))
            return redirect("home")
    return render(request, "core/setup.html", {"form": form})
