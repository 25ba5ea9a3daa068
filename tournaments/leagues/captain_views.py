"""A captain's pages. `token` is the private link's, or for an account the captain's key."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from config.core.errors import Refused
from config.core.guests import open_to_guests
from config.core.mail_languages import note_link_holder
from config.core.models import User
from config.core.pages import actor_of, answered, is_within_limit, refusal_shown_on
from config.core.sport_words import in_words_of
from config.core.writes.edits import edit_form
from tournaments.data.round_queries import waiting_matches
from tournaments.data.teams import Match
from tournaments.hall.cached import published
from tournaments.hall.matches import card_of, match_with_key
from tournaments.leagues import cards, line_ups, postponing
from tournaments.leagues.acting import Agent
from tournaments.leagues.breaches import breaches_of
from tournaments.leagues.captains import acting_captains, captaincies_of, keep_in_account
from tournaments.leagues.card_views import card_page, match_context, seen_version
from tournaments.leagues.fixture import Fixture, fixture_in, fixtures_of, matches_of
from tournaments.leagues.forms import LineUpForm, ObjectionForm, ProposalForm
from tournaments.pages import View
from tournaments.snapshot import snapshot_of
from tournaments.teams.models import Captain


@dataclass(frozen=True)
class CaptainPage:
    request: HttpRequest
    captain: Captain
    token: str

    @property
    def agent(self) -> Agent:
        return Agent(actor_of(self.request) if self.token != self.captain.token else None, self.captain)

    @property
    def home(self) -> str:
        return reverse("captain", args=[self.token])

    def url_of(self, match_id: int) -> str:
        return reverse("captain_match", args=[self.token, match_id])

    def fixture(self, match_id: int) -> Fixture:
        return fixture_in(self.captain.team.tournament, match_id, self.captain.team)

    @property
    def context(self) -> dict[str, Any]:
        team = self.captain.team
        own = {"captain": self.captain, "token": self.token, "team": team, "tournament": team.tournament}
        return own | {"event": team.tournament.event, "base": "tournaments/leagues/captain_base.html"}

    def render(self, name: str, **context: Any) -> HttpResponse:
        return render(self.request, f"tournaments/leagues/{name}.html", self.context | context)

    def done(self, message: str, to: str) -> HttpResponse:
        messages.success(self.request, message)
        return redirect(to)


def captain_view(view: Callable[Concatenate[CaptainPage, ...], HttpResponse]) -> View:
    @wraps(view)
    def checked(request: HttpRequest, token: str, **more: Any) -> HttpResponse:
        if not token.isdecimal() or len(token) > 17:
            captain = acting_captains().filter(token=token).first()
        elif isinstance(request.user, User):
            captain = captaincies_of(request.user).filter(pk=token).first()
        else:
            return redirect_to_login(request.path)
        if not captain:
            return render(request, "tournaments/leagues/no_captain.html", status=404)
        note_link_holder(request, captain.email)
        page = CaptainPage(request, captain, token)

        def limited() -> HttpResponse:
            """Most of these forms mail the other team."""
            if request.method == "POST" and not is_within_limit(request, "captain", page.captain.token):
                raise Refused(_("That is too many changes in a short time. Try again in an hour."))
            return view(page, **more)

        section = captain.team.tournament
        with timezone.override(section.event.time_zone), in_words_of(section.game):
            return answered(request, limited, page.url_of(more["match_id"]) if more else page.home)

    return open_to_guests(never_cache(checked))


def _task(fixture: Fixture, captain: Captain, is_open: bool) -> str:
    match, team = fixture.match, captain.team
    if fixture.card == Match.Card.ENTERED and cards.may_confirm(fixture, team):
        return _("Confirm or dispute the card")
    if fixture.card == Match.Card.DISPUTED and match.card_by_id == team.pk:
        return _("Your card is disputed")
    if match.proposed_date and is_open:
        return _("Answer the proposal") if match.proposed_by_id != team.pk else ""
    is_due = is_open and fixture.has_day_come and fixture.settings.is_league
    return _("Enter the card") if is_due and not match.card else ""


@captain_view
def home(page: CaptainPage) -> HttpResponse:
    captain, division, user = page.captain, page.captain.team.tournament, page.request.user
    if page.request.method == "POST":
        keep_in_account(user=actor_of(page.request), captain=captain)
        return page.done(_("Your home page now leads to this team."), page.home)
    waiting, state = set(waiting_matches([division]).values_list("pk", flat=True)), published(division)
    rows, coming = [], []
    for fixture in fixtures_of([division], matches_of(captain.team)):
        match = fixture.match
        is_open = match.pk in waiting or bool(match.card_at and not match.card)
        shown, task = match_with_key(division, state.table, match.pk), _task(fixture, captain, is_open)
        rows.append((fixture, card_of(division, state, shown).score if shown else "", task))
        coming += [fixture] if is_open or task else []
    return page.render(
        "captain",
        rows=rows,
        offers_account=isinstance(user, User) and not user.is_guest and not captain.user_id,
        **_match_context(page, coming[0]) if coming else {},
    )


def _match_context(page: CaptainPage, fixture: Fixture) -> dict[str, Any]:
    team, match = page.captain.team, fixture.match
    opponent, has_sent = fixture.opponent_of(team), line_ups.has_sent(fixture, team)
    secret = match.boards.select_related("home", "away") if has_sent and not match.is_seated else ()
    return match_context(fixture) | {
        "is_home": team == match.home,
        "own_line_up": [(board.home, board.away)[fixture.side_of(team)] for board in secret],
        "has_other_sent": line_ups.has_sent(fixture, opponent),
        "other_captains": opponent.captains.all(),
        "warnings": breaches_of(fixture, team) if has_sent and fixture.card != Match.Card.LOCKED else (),
        "may_line_up": not line_ups.obstacle_to_line_up(fixture),
        "may_enter": not cards.obstacle_to_card(fixture, team),
        "may_confirm": cards.may_confirm(fixture, team),
        "may_propose": not postponing.obstacle_to_proposing(fixture),
        "objection": ObjectionForm(),
    }


@captain_view
def match(page: CaptainPage, match_id: int) -> HttpResponse:
    request, fixture, agent = page.request, page.fixture(match_id), page.agent
    answer = request.POST.get("answer")
    objection = ObjectionForm(request.POST if answer == "dispute" else None)
    if answer == "confirm":
        cards.confirm_card(agent=agent, fixture=fixture, seen_version=seen_version(request))
        return page.done(_("The card is confirmed."), request.path)
    if answer in ("accept", "decline"):
        seen, is_accepted = request.POST.get("proposal", ""), answer == "accept"
        postponing.answer_proposal(agent=agent, fixture=fixture, is_accepted=is_accepted, seen=seen)
        return page.done(_("The match is moved.") if is_accepted else _("The match stays."), request.path)
    if objection.is_valid():
        with refusal_shown_on(objection):
            reason, seen_card = objection.cleaned_data["reason"], seen_version(request)
            cards.dispute_card(agent=agent, fixture=fixture, seen_version=seen_card, reason=reason)
            return page.done(_("The card is disputed. The controller will decide."), request.path)
    return page.render("captain_match", **_match_context(page, fixture) | {"objection": objection})


@captain_view
def line_up(page: CaptainPage, match_id: int) -> HttpResponse:
    fixture, team = page.fixture(match_id), page.captain.team
    if page.request.method != "POST" and (obstacle := line_ups.obstacle_to_line_up(fixture)):
        raise Refused(obstacle)
    stored = line_ups.line_ups_seen_by(fixture, team, snapshot_of(fixture.division))[fixture.side_of(team)]
    form = edit_form(page.request, lambda data: LineUpForm(data, fixture, team, stored))
    if form.is_valid():
        with refusal_shown_on(form):
            line_ups.send_line_up(agent=page.agent, fixture=fixture, players=form.players())
            return page.done(_("Your line-up is saved."), page.url_of(match_id))
    return page.render("line_up", form=form, fixture=fixture, back=page.url_of(match_id))


@captain_view
def card(page: CaptainPage, match_id: int) -> HttpResponse:
    return card_page(page.request, page.agent, page.fixture(match_id), page.url_of(match_id), page.context)


@captain_view
def propose(page: CaptainPage, match_id: int) -> HttpResponse:
    fixture, posted = page.fixture(match_id), page.request.POST
    if not posted and (obstacle := postponing.obstacle_to_proposing(fixture)):
        raise Refused(obstacle)
    form = ProposalForm(posted or None)
    if form.is_valid():
        with refusal_shown_on(form):
            seen = posted.get("proposal", "")
            postponing.propose(agent=page.agent, fixture=fixture, seen=seen, **form.cleaned_data)
            message = _("Your proposal is sent. The match stays on its day until the proposal is accepted.")
            return page.done(message, page.url_of(match_id))
    stamp = postponing.stamp_of_proposal(fixture.match)
    return page.render("propose", form=form, fixture=fixture, proposal=stamp, back=page.url_of(match_id))


@login_required
def own_match(request: HttpRequest, tournament_id: int, match_id: int) -> HttpResponse:
    """Where a notice leads, since it is the same for every captain of the match."""
    found = get_object_or_404(Match, pk=match_id, round__tournament=tournament_id)
    captain = captaincies_of(actor_of(request)).filter(team__in=[found.home_id, found.away_id]).first()
    if not captain:
        raise Http404
    return redirect("captain_match", captain.pk, match_id)
