"""What the pages of captains and controllers share: a match as it stands, and the form of its card."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from config.core.pages import mail_limited, numbers_in, refusal_shown_on
from tournaments.data.teams import Match
from tournaments.hall.cached import fresh_snapshot, published
from tournaments.hall.matches import card_of, league_of, match_with_key
from tournaments.leagues.acting import Agent, has_results
from tournaments.leagues.cards import Line, State, enter_card, obstacle_to_card
from tournaments.leagues.fixture import Fixture
from tournaments.leagues.forms import CardForm
from tournaments.leagues.line_ups import line_ups_seen_by
from tournaments.leagues.postponing import stamp_of_proposal
from tournaments.match_steps import boards_of, result_on
from tournaments.models import Tournament
from tournaments.results import Result


def seen_version(request: HttpRequest) -> int:
    return max(numbers_in(request.POST, "seen_version"), default=0)


def mailing_about(request: HttpRequest, subject: Match | Tournament) -> AbstractContextManager[None]:
    """For an official's change that is mailed to captains, and that could be made again and again."""
    return mail_limited(request, "fixture_mail", f"{subject._meta.label} {subject.pk}")


def match_context(fixture: Fixture) -> dict[str, Any]:
    """`card` is the match as the public sees it."""
    division = fixture.division
    state = published(division)
    shown = match_with_key(division, state.table, fixture.match.pk)
    return {
        "fixture": fixture,
        "match": fixture.match,
        "card": shown and card_of(division, state, shown),
        "answering": next(each for each in fixture.teams if each.pk != fixture.match.card_by_id),
        "league": league_of(division),
        "proposal": stamp_of_proposal(fixture.match),
    }


def _lines(fixture: Fixture, agent: Agent) -> list[Line]:
    """An empty board starts without a result, since a player may yet be put on it."""
    if not fixture.match.is_seated:
        home, away = line_ups_seen_by(fixture, agent.team, fresh_snapshot(fixture.division))
        return [Line(*pair) for pair in zip(home, away, strict=True)]
    return [
        Line(each.home_id, each.away_id, result_on(each) if each.game or each.nobody_came else Result.PENDING)
        for each in boards_of(fixture.match)
    ]


def card_page(
    request: HttpRequest, agent: Agent, fixture: Fixture, back: str, context: dict[str, Any]
) -> HttpResponse:
    if request.method == "POST":
        form = CardForm(request.POST, fixture)
    elif obstacle := obstacle_to_card(fixture, agent.team):
        messages.error(request, str(obstacle))
        return redirect(back)
    else:
        form = CardForm(None, fixture, _lines(fixture, agent))
    if form.is_valid():
        with refusal_shown_on(form):
            # A captain has a limit for all forms.
            with nullcontext() if agent.captain else mailing_about(request, fixture.match):
                state = enter_card(
                    agent=agent,
                    fixture=fixture,
                    card=form.card(),
                    seen_version=seen_version(request),
                    reason="" if agent.captain else form.cleaned_data["reason"],
                )
            waits = _("The card is saved. It now waits for the other captain.")
            messages.success(
                request, waits if state == State.ENTERED else _("The card is saved, and stands.")
            )
            return redirect(back)
    more = {"form": form, "back": back, "shows_saved": form.is_bound and has_results(fixture)}
    return render(request, "tournaments/leagues/card.html", context | match_context(fixture) | more)
