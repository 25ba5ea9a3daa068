"""The page on which an organiser sees, mails or replaces an entrant's private link."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers

from config.core.errors import Refused
from config.core.pages import is_within_limit
from config.core.roles import Action
from config.core.text import _
from tournaments.data.players import Entry
from tournaments.entries import links
from tournaments.entries.models import Signup
from tournaments.pages import EventPage, event_view


@event_view(Action.MANAGE_PLAYERS)
def entry_link(page: EventPage, entry_id: int) -> HttpResponse:
    entry = Entry.objects.get(tournament__event=page.event, pk=entry_id)
    return redirect("private_link", page.event.pk, links.signup_for(actor=page.actor, entry=entry).pk)


@event_view(Action.MANAGE_PLAYERS)
def private_link(page: EventPage, signup_id: int) -> HttpResponse:
    request, signup = page.request, Signup.objects.get(tournament__event=page.event, pk=signup_id)
    if request.method == "POST":
        if not is_within_limit(request, "invitation_mail"):
            raise Refused(
                _("That is too many mails in a short time. Copy the link, or try again in an hour.")
            )
        if "renew" in request.POST:
            links.renew_link(actor=page.actor, signup=signup)
            return page.done(_("The link is replaced. The old one no longer works."), request.path)
        links.resend_link(actor=page.actor, signup=signup)
        return page.done(
            _("The link will be mailed to %(address)s.", address=signup.corrected_person.email), request.path
        )
    address = request.build_absolute_uri(links.show_link(actor=page.actor, signup=signup))
    response = page.render(
        "tournaments/entries/private_link.html", person=signup.corrected_person, address=address
    )
    add_never_cache_headers(response)
    return response
