"""The suggested matches: of one event for its staff, and of all events for the federation's officer."""

import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext

from config.core.errors import Refused
from config.core.pages import actor_of, numbers_in, paged
from config.core.roles import Action
from config.core.text import _
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from tournaments.data.player_matches import MatchDecision
from tournaments.pages import EventPage, event_view
from tournaments.players.matching import Scope, decide_matches, entries_in, undo_decision
from tournaments.players.suggestions import known_people, suggestions_for

_FIELD = re.compile(r"match-([0-9]{1,17})-([0-9]{1,17})")


@event_view(Action.MANAGE_PLAYERS)
def entry_matches(page: EventPage) -> HttpResponse:
    if page.request.method == "POST":
        return _save(page.request, page.event)
    return page.render("tournaments/entries/event_matches.html", **_context(page.request, page.event))


@federation_view
def suggested_matches(request: HttpRequest, federation: Federation) -> HttpResponse:
    if request.method == "POST":
        return _save(request, federation)
    context = _context(request, federation) | {"federation": federation}
    return render(request, "tournaments/entries/federation_matches.html", context)


def _save(request: HttpRequest, scope: Scope) -> HttpResponse:
    answers = {
        (int(keys[1]), int(keys[2])): answer == "same"
        for name, answer in request.POST.items()
        if (keys := _FIELD.fullmatch(name)) and answer in ("same", "different")
    }
    if undone := numbers_in(request.POST, "undo"):
        undo_decision(actor=actor_of(request), scope=scope, decision_id=undone[0])
        messages.success(request, gettext("The decision is undone."))
    elif answers:
        decide_matches(actor=actor_of(request), scope=scope, answers=answers)
        news = ngettext("%(count)s decision is saved.", "%(count)s decisions are saved.", len(answers))
        messages.success(request, news % {"count": len(answers)})
    else:
        raise Refused(_("Choose an answer for at least one player."))
    return redirect(request.get_full_path())


def _context(request: HttpRequest, scope: Scope) -> dict[str, Any]:
    sight, entries = entries_in(scope, actor_of(request))
    decided = MatchDecision.objects.filter(entry__in=entries).select_related("entry__tournament__event")
    decisions = paged(request, decided.order_by("-pk"), 30, "decisions")
    known = known_people(sight, sight.federation.people.filter(pk__in=[each.person_id for each in decisions]))
    return {
        "is_officer": sight.is_officer,
        "suggestions": paged(request, suggestions_for(sight, entries), 200),
        "decisions": decisions,
        "decision_rows": [(each, known.get(each.person_id)) for each in decisions],
    }
