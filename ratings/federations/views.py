from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from config.core.collation import alphabetical
from config.core.invitation_links import InvitationForm, hand_out, invitation_page, with_links
from config.core.pages import actor_of
from ratings.federations import services
from ratings.federations.fields import FederationField
from ratings.federations.models import Federation, Officer, OfficerInvitation


class OfficerForm(InvitationForm):
    federation = FederationField(Federation.objects.exclude(code=""), label=_("Federation"))
    field_order = ["federation"]


def _offer(invitation: OfficerInvitation) -> str:
    names = {"name": invitation.invited_by, "federation": invitation.federation}
    return _("%(name)s invites you to become an officer of %(federation)s.") % names


@login_required
def officers(request: HttpRequest) -> HttpResponse:
    """The page always invites. A program that posts without its button appoints a confirmed address."""
    actor = actor_of(request)
    services.require_administrator(actor)
    form = OfficerForm(request.POST or None)
    if form.is_valid():
        if "invite" not in request.POST and services.is_confirmed_address(form.cleaned_data["email"]):
            officer = services.appoint_officer(actor=actor, **form.cleaned_data)
            names = {"name": officer.user, "federation": officer.federation}
            messages.success(request, _("%(name)s is an officer of %(federation)s.") % names)
        else:
            made = services.invite_officer(actor=actor, **form.cleaned_data)
            hand_out(request, made, _offer)
        return redirect("officers")
    context = {
        "form": form,
        "officers": sorted(
            Officer.objects.select_related("federation", "user"),
            key=lambda each: (alphabetical(each.federation.name), alphabetical(each.user.name)),
        ),
        "invitations": with_links(request, OfficerInvitation.usable().select_related("federation")),
    }
    return render(request, "ratings/officers.html", context)


@login_required
@require_POST
def revoke_invitation(request: HttpRequest, officer_invitation_id: int) -> HttpResponse:
    services.require_administrator(actor_of(request))
    found = get_object_or_404(OfficerInvitation, pk=officer_invitation_id)
    services.revoke_invitation(actor=actor_of(request), invitation=found)
    messages.success(request, _("The link no longer works."))
    return redirect("officers")


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    def accept() -> HttpResponse:
        officer = services.accept_invitation(actor=actor_of(request), token=token)
        messages.success(request, _("You are an officer of %(name)s.") % {"name": officer.federation})
        return redirect("desk")

    found = OfficerInvitation.usable().filter(token=token).first()
    return invitation_page(request, _offer(found) if found else None, accept)


@login_required
@require_POST
def dismiss(request: HttpRequest, officer_id: int) -> HttpResponse:
    services.require_administrator(actor_of(request))
    services.dismiss_officer(actor=actor_of(request), officer=get_object_or_404(Officer, pk=officer_id))
    return redirect("officers")
