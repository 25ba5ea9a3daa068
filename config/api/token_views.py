"""The account's page of tokens."""

from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from config.api.tokens import create_token, revoke_token
from config.core.forms import LineField
from config.core.pages import actor_of, refusal_shown_on
from config.core.writes import once


class TokenForm(forms.Form):
    name = LineField(label=_("Name"), max_length=60, help_text=_("The program or device that will use it."))


def _has_password(request: HttpRequest) -> bool:
    """The demo's accounts have none to give."""
    return actor_of(request).has_usable_password()


@never_cache
@login_required
@reauthentication_required(allow_get=True, enabled=_has_password)  # type: ignore[untyped-decorator]
def token_page(request: HttpRequest) -> HttpResponse:
    """A token outlives the session, so a screen left open must not be enough to make one."""
    actor, form, secret = actor_of(request), TokenForm(request.POST or None), None
    if form.is_valid():
        with refusal_shown_on(form):
            # Not after a redirect: the secret would have to wait in the stored session.
            secret, form = create_token(actor=actor, name=form.cleaned_data["name"]), TokenForm()
    context = {"form": form, "secret": secret, "tokens": actor.api_tokens.all()}
    response = render(request, "api/tokens.html", context)
    return once.saved(response) if secret else response


@login_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    actor = actor_of(request)
    revoke_token(actor=actor, token=get_object_or_404(actor.api_tokens, pk=token_id))
    messages.success(request, _("The token no longer works."))
    return redirect("api_tokens")
