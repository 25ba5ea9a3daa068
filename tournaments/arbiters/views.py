import logging

from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.core.errors import Refused
from config.core.pages import actor_of
from config.core.roles import Action, Role
from tournaments.arbiters import services
from tournaments.arbiters.models import Invitation
from tournaments.pages import EventPage, event_view

logger = logging.getLogger(__name__)


class InvitationForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"),
        coerce=Role,
        choices=lambda: [(role.value, str(role.label)) for role in services.INVITED_ROLES],
    )
    email = forms.EmailField(label=_("E-mail address"), required=False, max_length=254)


def _people_url(page: EventPage) -> str:
    return reverse("people", args=[page.event.pk])


@event_view(Action.ORGANISE)
def people(page: EventPage) -> HttpResponse:
    request = page.request
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        invitation = services.invite(actor=page.actor, event=page.event, **form.cleaned_data)
        if not invitation.email:
            messages.success(request, _("Copy the link below, and send it as you like."))
        elif _mail(request, invitation):
            messages.success(
                request, _("The invitation was mailed to %(email)s.") % {"email": invitation.email}
            )
        else:
            messages.warning(request, _("No mail was sent. Copy the link below, and send it yourself."))
        return redirect(_people_url(page))
    invitations = services.open_invitations().filter(event=page.event)
    return page.render(
        "tournaments/people.html",
        form=form,
        members=page.event.memberships.select_related("user"),
        invitations=[(each, request.build_absolute_uri(each.get_absolute_url())) for each in invitations],
        is_arbiter=Role.ARBITER in page.can.roles,
    )


def _mail(request: HttpRequest, invitation: Invitation) -> bool:
    if not settings.EMAIL_URL or not ratelimit.consume(request, action="invitation_mail"):
        return False
    link = request.build_absolute_uri(invitation.get_absolute_url())
    body = render_to_string("tournaments/invitation_mail.txt", {"invitation": invitation, "link": link})
    subject = _("Invitation to %(event)s") % {"event": " ".join(invitation.event.name.split())}
    try:
        send_mail(subject, body, None, [invitation.email])
    except OSError:
        logger.exception("An invitation could not be mailed")
        return False
    return True


@event_view(Action.ORGANISE, post_only=True)
def act_as_arbiter(page: EventPage) -> HttpResponse:
    services.act_as_arbiter(actor=page.actor, event=page.event)
    return page.done(_("You are an arbiter of this event."), page.came_from())


@event_view(Action.ORGANISE, post_only=True)
def revoke(page: EventPage, invitation_id: int) -> HttpResponse:
    services.revoke(actor=page.actor, invitation=page.event.invitations.get(pk=invitation_id))
    return page.done(_("The link no longer works."), _people_url(page))


@event_view(Action.ORGANISE, post_only=True)
def remove_member(page: EventPage, membership_id: int) -> HttpResponse:
    membership = page.event.memberships.get(pk=membership_id)
    services.remove_member(actor=page.actor, membership=membership)
    has_left = membership.user == page.actor and membership.role == Role.ORGANISER
    return page.done(_("The role is removed."), reverse("home") if has_left else _people_url(page))


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, since mail programs open links by themselves."""
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            event = services.accept(actor=actor_of(request), token=token)
        except Refused:
            return redirect(request.path)
        messages.success(request, _("You have joined %(event)s.") % {"event": event})
        return redirect(event)
    found = services.open_invitations().filter(token=token).first()
    return render(request, "tournaments/invitation.html", {"invitation": found}, status=200 if found else 404)
