"""A link, shown as a QR code, by which any number of assistants join one event until it is revoked."""

import secrets

from django import forms
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy

from config.core.changelog import log
from config.core.errors import Refused
from config.core.forms import LineField
from config.core.guests import open_to_guests
from config.core.models import User
from config.core.pages import refusal_shown_on
from config.core.roles import Action, Role
from config.core.text import _
from tournaments.access import access_to
from tournaments.arbiters.models import AssistantLink
from tournaments.models import Event
from tournaments.pages import EventPage, event_view

MAX_ASSISTANTS = 100


@transaction.atomic
def switch_link(*, actor: User, event: Event, is_on: bool) -> None:
    """Revoking it also takes the role from all who joined by it."""
    access_to(event, actor).require(Action.EDIT)
    if is_on:
        AssistantLink.objects.get_or_create(event=event)
    else:
        event.memberships.filter(by_link=True).delete()
        AssistantLink.objects.filter(event=event).delete()
    log(actor, event, _("Made the assistants' link") if is_on else _("Revoked the assistants' link"))


@transaction.atomic
def join_by_link(*, token: str, user: User | None, name: str = "") -> User:
    """Someone without an account gets one that can do nothing else."""
    link = AssistantLink.objects.select_for_update(of=["self"]).filter(token=token, event__hidden="").first()
    if link is None or link.event.memberships.filter(by_link=True).count() >= MAX_ASSISTANTS:
        raise Refused(_("This link has reached its limit of assistants. Ask the arbiter for a new one."))
    user = user or User.objects.create_user(
        f"{secrets.token_hex(12)}@assistants.invalid", name, is_guest=True
    )
    if link.event.memberships.get_or_create(user=user, role=Role.ASSISTANT, defaults={"by_link": True})[1]:
        log(user, link.event, _("Joined as an assistant, by the link"))
    return user


@event_view(Action.EDIT)
def assistants(page: EventPage) -> HttpResponse:
    if page.request.method == "POST":
        switch_link(actor=page.actor, event=page.event, is_on="make" in page.request.POST)
        return redirect(page.request.path)
    link = AssistantLink.objects.filter(event=page.event).first()
    return page.render(
        "tournaments/arbiters/assistants.html",
        address=link and page.request.build_absolute_uri(link.get_absolute_url()),
        joined=page.event.memberships.filter(by_link=True).select_related("user"),
    )


class NameForm(forms.Form):
    name = LineField(
        label=gettext_lazy("Your name"),
        max_length=100,
        help_text=gettext_lazy("It is shown beside the results that you enter."),
    )


@open_to_guests
def join(request: HttpRequest, token: str) -> HttpResponse:
    link = AssistantLink.objects.filter(token=token, event__hidden="").first()
    user = request.user if isinstance(request.user, User) else None
    form = NameForm(({"name": user.name} if user else request.POST) if request.method == "POST" else None)
    if link and form.is_valid():
        with refusal_shown_on(form):
            joined = join_by_link(token=token, user=user, name=form.cleaned_data["name"])
            if not user:
                login(request, joined)
            return redirect("event_results", link.event_id)
    return render(
        request, "tournaments/arbiters/join.html", {"link": link, "form": form}, status=200 if link else 404
    )
