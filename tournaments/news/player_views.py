"""The top of a player's private page. It is reached by the private link, or by an account that holds them."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from config.core import text
from config.core.errors import Refused
from config.core.guests import open_to_guests
from config.core.models import User
from config.core.pages import actor_of, numbers_in
from config.core.sport_words import in_words_of
from tournaments.claims.holding import holds
from tournaments.data.keizer import keizer_rules
from tournaments.data.players import Entry
from tournaments.entries.models import Signup
from tournaments.keizer.attendance import report_absence, rounds_to_report
from tournaments.keizer_rules import NO_NOTICE
from tournaments.models import Play, Tournament
from tournaments.news import byes, pairing_mail
from tournaments.news.models import ByeRequest
from tournaments.news.next_game import next_game
from tournaments.news.recipients import address_of
from tournaments.players.half_byes import why_no_half_bye
from tournaments.results import Outcome

SHOWN_TO_HOLDERS = Entry.objects.filter(tournament__event__is_public=True, tournament__event__hidden="")


@dataclass(frozen=True)
class Visitor:
    """They have the private link, or else an account."""

    section: Tournament
    entry: Entry | None
    url: str  # The page's forms and polls go here.
    signup: Signup | None = None
    account: User | None = None

    @classmethod
    def by_link(cls, signup: Signup) -> "Visitor":
        return cls(signup.tournament, signup.entry, reverse("own_news", args=[signup.token]), signup)


def live_part(visitor: Visitor) -> dict[str, Any]:
    section, entry = visitor.section, visitor.entry
    context = {
        "tournament": section,
        "entry": entry,
        "game": next_game(section, entry) if entry and not section.is_called_off else None,
        "answers": byes.answers_for(entry) if entry else (),
        "announcements": section.event.announcements.all(),
    }
    with timezone.override(section.event.time_zone), in_words_of(section.game):
        shown = render_to_string("tournaments/news/next_game.html", context)
    return {
        "shown": shown,
        "stamp": hashlib.sha256(shown.encode()).hexdigest()[:16],
        "url": visitor.url,
        "is_polling": section.play != Play.FINISHED,
    }


def choices(visitor: Visitor) -> dict[str, Any]:
    section, entry, signup = visitor.section, visitor.entry, visitor.signup
    context: dict[str, Any] = {"url": visitor.url}
    if section.play == Play.FINISHED or section.is_called_off or not (entry or (signup and signup.is_live)):
        return context
    if entry:
        waiting = entry.bye_requests.filter(state=ByeRequest.State.WAITING).select_related("round")
        context |= {
            "rounds": byes.open_rounds(section, entry),
            "absence_rounds": rounds_to_report(section, entry),
            "reasons": [each for each in keizer_rules(section).reasons if each.number != NO_NOTICE],
            "is_barred_from_half_byes": bool(why_no_half_bye(section, entry)),
            "half_byes": byes.half_byes_left(section, entry),
            "waiting": [each for each in waiting if not each.round.is_published],
        }
    if signup:
        context |= {"address": address_of(signup), "is_mailed": signup.wants_pairings}
    elif entry and (account := visitor.account):
        context |= {"address": account.email, "is_mailed": entry.followers.filter(user=account).exists()}
    return context | {"offers_mail": True}


class ChoicesForm(forms.Form):
    round = forms.IntegerField(required=False)
    kind = forms.TypedChoiceField(
        choices=ByeRequest._meta.get_field("kind").choices or (), coerce=Outcome, required=False
    )
    email = forms.EmailField(max_length=254, required=False)


def _act(request: HttpRequest, visitor: Visitor) -> str:
    """Gives what to tell the player."""
    posted, entry, form = request.POST, visitor.entry, ChoicesForm(request.POST)
    if form.has_error("email"):
        raise Refused(text._("“%(address)s” is not an e-mail address.", address=posted["email"][:254]))
    data = form.cleaned_data
    if "mail" in posted:
        is_wanted = posted["mail"] == "on"
        if visitor.signup:
            pairing_mail.choose(signup=visitor.signup, is_wanted=is_wanted, address=data["email"])
        elif entry and visitor.account:
            pairing_mail.follow(user=visitor.account, entry=entry, is_wanted=is_wanted)
        return _("We will mail you each pairing.") if is_wanted else _("We will no longer mail you pairings.")
    if not entry:
        raise Refused(text._("You can ask for a bye here once your entry is confirmed."))
    if cancelled := numbers_in(posted, "cancel"):
        byes.cancel(entry=entry, request_id=cancelled[0])
        return _("Your request is cancelled.")
    if "absence" in posted and data.get("round"):
        reason = next(iter(numbers_in(posted, "absence")), None)
        report_absence(entry=entry, number=data["round"], reason=reason)
        return _("Your absence is cancelled.") if reason is None else _("Your absence is noted.")
    if not (data.get("round") and data.get("kind")):
        raise Refused(text._("Choose the round and the kind of bye."))
    byes.ask(entry=entry, number=data["round"], kind=data["kind"])
    return _("Your request is sent. You will be paired as usual unless the arbiter grants it.")


def _save(request: HttpRequest, visitor: Visitor) -> None:
    try:
        messages.success(request, _act(request, visitor))
    except Refused as refusal:
        messages.error(request, str(refusal.args[0]))


def _poll(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    live = live_part(visitor)
    if request.headers["X-Revision"] == live["stamp"]:
        return HttpResponse(status=204)
    return HttpResponse(render_to_string("tournaments/news/live.html", live))


@open_to_guests
@never_cache
def own_news(request: HttpRequest, token: str) -> HttpResponse:
    shown = Signup.objects.filter(tournament__event__hidden="")
    signup = get_object_or_404(shown.select_related("tournament__event", "entry"), token=token)
    if request.method == "POST":
        _save(request, Visitor.by_link(signup))
    elif "X-Revision" in request.headers:
        return _poll(request, Visitor.by_link(signup))
    return redirect(signup)


@login_required
@never_cache
def held_entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    """Someone else may have entered the player, so it shows neither the private link nor contact details."""
    account = actor_of(request)
    entry = get_object_or_404(SHOWN_TO_HOLDERS.select_related("tournament__event", "person"), pk=entry_id)
    if not (entry.person and holds(account, entry.person)):
        raise Http404
    visitor = Visitor(entry.tournament, entry, request.path, account=account)
    if request.method == "POST":
        _save(request, visitor)
        return redirect(request.path)
    if "X-Revision" in request.headers:
        return _poll(request, visitor)
    context = {"visitor": visitor, "entry": entry, "event": entry.tournament.event}
    return render(request, "tournaments/news/held_entry.html", context)
