"""The controller's pages: the whole league, one match, and one unknown player."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from config.core.forms import ReasonForm
from config.core.pages import numbers_in, paged, refusal_shown_on
from config.core.roles import Action
from config.core.writes.edits import edit_form
from tournaments.data.round_queries import published_matches
from tournaments.data.teams import Match, SquadPlace, Team
from tournaments.leagues import cards, postponing, unknown_players
from tournaments.leagues.acting import Agent
from tournaments.leagues.breaches import breaches_in, breaches_of
from tournaments.leagues.card_views import card_page, mailing_about, match_context, seen_version
from tournaments.leagues.fixture import (
    Fixture,
    by_day,
    dated,
    divisions_of,
    fixture_in,
    played,
    require_division,
    without_card,
)
from tournaments.leagues.fixture_views import team_counts
from tournaments.leagues.forms import MoveForm
from tournaments.models import Play, Tournament
from tournaments.pages import EventPage, TournamentPage, event_view, tournament_view
from tournaments.teams.models import Captain

_ROWS = 15


def _listed(page: EventPage, divisions: Sequence[Tournament], key: str, matches: QuerySet[Match]) -> Any:
    shown, by_key = paged(page.request, by_day(matches), _ROWS, key), {each.pk: each for each in divisions}
    fixtures = [Fixture(each, by_key[each.round.tournament_id]) for each in shown]
    return {"key": key, "page": shown, "fixtures": fixtures}


def _counts(matches: QuerySet[Match]) -> dict[int, int]:
    return dict(matches.order_by().values_list("round__tournament").annotate(Count("pk")))


@event_view(Action.EDIT)
def league(page: EventPage) -> HttpResponse:
    divisions, request = divisions_of(page.event), page.request
    matches, teams = published_matches(divisions), team_counts(divisions)
    total, over = _counts(matches), _counts(played(divisions, page.event.today))
    lists = {
        "disputes": matches.filter(card=Match.Card.DISPUTED),
        "missing": dated(without_card(divisions), last=page.event.today - timedelta(days=1)),
        "proposals": matches.filter(proposed_date__isnull=False, forfeit=""),
        "unconfirmed": matches.filter(card=Match.Card.ENTERED),
    }
    unknown = SquadPlace.objects.filter(team__tournament__in=divisions, is_provisional=True)
    uncaptained = Team.objects.filter(tournament__in=divisions, captains=None, withdrawn_from=None)
    return page.render(
        "tournaments/leagues/league.html",
        divisions=[
            (each, teams.get(each.pk, 0), over.get(each.pk, 0), total.get(each.pk, 0)) for each in divisions
        ],
        lacks_fixtures=any(each.play == Play.ENTRIES and not each.is_called_off for each in divisions),
        unknown=paged(request, unknown.select_related("entry", "team").order_by("pk"), _ROWS, "unknown"),
        uncaptained=paged(request, uncaptained.order_by("tournament", "number"), _ROWS, "uncaptained"),
        breaches=paged(request, breaches_in(divisions), _ROWS, "breaches"),
        **{key: _listed(page, divisions, key, found) for key, found in lists.items()},
    )


@tournament_view(Action.EDIT)
def match(page: TournamentPage, match_id: int) -> HttpResponse:
    require_division(page.tournament)
    request, fixture, agent = page.request, fixture_in(page.tournament, match_id), Agent(page.actor)
    row, posted = fixture.match, page.request.POST
    stored = {"day": row.date, "hour": row.time, "venue": row.venue}
    move = edit_form(request, lambda data: MoveForm(data, initial=stored), is_sent="move" in posted)
    decision = ReasonForm(posted if "decision" in posted else None)
    if move.is_valid():
        with refusal_shown_on(move):
            with mailing_about(request, row):
                postponing.move_match(agent=agent, fixture=fixture, **move.cleaned_data)
            return page.done(_("The day, time and venue are saved."), request.path)
    if decision.is_valid():
        with refusal_shown_on(decision):
            with mailing_about(request, row):
                cards.decide_on_card(
                    agent=agent,
                    fixture=fixture,
                    decision=posted.get("decision", ""),
                    seen_version=seen_version(request),
                    reason=decision.cleaned_data["reason"],
                )
            return page.done(_("Your decision is saved."), request.path)
    if "answer" in posted:
        is_accepted, seen = posted["answer"] == "accept", posted.get("proposal", "")
        postponing.answer_proposal(agent=agent, fixture=fixture, is_accepted=is_accepted, seen=seen)
        return page.done(_("The match is moved.") if is_accepted else _("The match stays."), request.path)
    return page.render(
        "tournaments/leagues/match.html",
        move=move,
        decision=decision,
        decisions=cards.decisions_on(fixture),
        may_enter=not cards.obstacle_to_card(fixture, None),
        warnings=breaches_of(fixture) if row.is_seated else (),
        captains=Captain.objects.filter(team__in=fixture.teams).select_related("team"),
        **match_context(fixture),
    )


@tournament_view(Action.PAIR)
def card(page: TournamentPage, match_id: int) -> HttpResponse:
    require_division(page.tournament)
    fixture = fixture_in(page.tournament, match_id)
    context = vars(page) | {"base": "tournaments/events/tournament_base.html"}
    return card_page(page.request, Agent(page.actor), fixture, fixture.controllers_url, context)


@tournament_view(Action.MANAGE_PLAYERS)
def unknown_player(page: TournamentPage, place_id: int) -> HttpResponse:
    require_division(page.tournament)
    places = SquadPlace.objects.filter(team__tournament=page.tournament).select_related("entry", "team")
    place, posted, actor = places.get(pk=place_id), page.request.POST, page.actor
    back = reverse("league", args=[page.event.pk])
    if not posted and not place.is_provisional:
        return page.done(_("This player has been checked already."), back)
    if chosen := numbers_in(posted, "entry"):
        unknown_players.identify_as_entry(actor=actor, place=place, entry_id=chosen[0])
    elif chosen := numbers_in(posted, "person"):
        unknown_players.identify_as_person(actor=actor, place=place, person_id=chosen[0])
    elif "new" in posted:
        unknown_players.accept_as_new(actor=actor, place=place)
    else:
        candidates = unknown_players.candidates_for(place)
        listed = page.event.tournaments.filter(entries__in=[each.entry_id for each in candidates])
        people = set(listed.values_list("entries__person", flat=True))
        return page.render(
            "tournaments/leagues/unknown_player.html",
            place=place,
            appearances=unknown_players.appearances_of(place),
            candidates=candidates,
            offers=[o for o in unknown_players.offers_for(actor, place) if o.known.person.pk not in people],
        )
    return page.done(_("Your decision is saved."), back)
