"""The page of a round: its draft and results for the arbiter, and its pairings for everyone."""

import re
from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from config.core.forms import ReasonForm
from config.core.models import Job
from config.core.pages import matches, paged, search_text
from config.core.roles import Action
from tournaments.data.round_queries import (
    first_dispute,
    open_games,
    round_in_play,
    round_reached,
    waiting_matches,
)
from tournaments.data.rounds import Round
from tournaments.hall.cached import Published, by_table, published
from tournaments.hall.matches import league_of, round_context, unmatched_in
from tournaments.live_pages import live_view
from tournaments.pages import TournamentPage, View, tournament_view
from tournaments.pairing.child import MAX_MEGABYTES, MAX_MINUTES
from tournaments.pairing.pairing import CannotPair
from tournaments.players import presence
from tournaments.results import Result
from tournaments.rounds import doubts, services
from tournaments.rounds.adjourning import adjourn_games, games_to_adjourn
from tournaments.rounds.drafts import STALE_DRAFT, basis_of
from tournaments.rounds.match_desk import desk_matches
from tournaments.rounds.postponing import games_left_open
from tournaments.rounds.records import round_records
from tournaments.rounds.result_views import results_desk
from tournaments.rounds.review import review_round, short_teams
from tournaments.rounds.seating import Line, boards_in, published_lines, published_unpaired, unpaired_in
from tournaments.rounds.seen import Outdated, stamp_of, unchanged_since
from tournaments.rounds.sides import check_can_pair
from tournaments.rounds.tasks import pair_round
from tournaments.snapshot import Snapshot, snapshot_of


def _round_url(page: TournamentPage, number: int) -> str:
    return reverse("round", args=[page.tournament.pk, number])


@tournament_view(Action.VIEW)
def current_round(page: TournamentPage) -> HttpResponse:
    """The round in play, or for an arbiter the next one to pair once there is nothing left to enter."""
    tournament = page.tournament
    number = round_in_play(tournament)
    pending = open_games(tournament).filter(result=Result.PENDING)
    waiting = (waiting_matches([tournament]) if tournament.has_teams else pending).filter(
        round__number=number
    )
    if page.can.allows(Action.PAIR) and number < tournament.rounds.count() and not waiting.exists():
        number += 1
    return redirect(_round_url(page, max(number, 1)))


@live_view()
def round_page(page: TournamentPage, number: int) -> HttpResponse:
    # The job first: read after the round, it might be done while the round still looks unpaired.
    job = _pairing_job(page, number) if page.can.allows(Action.PAIR) else None
    response = _render_round(page, number, job)
    if page.request.headers.get("HX-Target") == "pairing-progress" and not (job and job.is_active):
        response["HX-Retarget"] = response["HX-Reselect"] = "#main"
    if page.request.headers.get("HX-Target") == "live" and page.can.allows(Action.ENTER_RESULTS):
        response["HX-Refresh"] = "true"  # The round may be published now, and result entry is a whole page.
    return response


def _pairing_job(page: TournamentPage, number: int) -> Job | None:
    """Most rounds are paired in a moment, and the page then opens on the draft."""
    wanted = page.tournament.rounds.get(number=number)
    job = pair_round.latest(wanted)
    if job and job.is_active:
        pair_round.wait_briefly(wanted)
        job.refresh_from_db()
        page.tournament.refresh_from_db()
    return job


def _render_round(page: TournamentPage, number: int, job: Job | None) -> HttpResponse:
    tournament, may_pair = page.tournament, page.can.allows(Action.PAIR)
    shown, rounds = tournament.rounds.get(number=number), list(tournament.rounds.all())
    last = max((each.number for each in rounds if each.is_published), default=0)
    context: dict[str, object] = {"round": shown, "rounds": rounds, "last": last, "job": job}
    context |= {"max_minutes": MAX_MINUTES, "max_megabytes": MAX_MEGABYTES}
    if may_pair:
        context |= {"seen_round": stamp_of(shown, page.actor, job), "reason": page.request.GET.get("reason")}
    is_next = may_pair and number == last + 1
    if (job and job.is_active) or not (shown.is_published or is_next):
        return page.render("tournaments/rounds/round.html", **context)

    may_enter, search = page.can.allows(Action.ENTER_RESULTS), search_text(page.request)
    if shown.is_published and may_enter:
        context["is_past"] = number < round_reached(tournament)
        if may_pair and number == last:
            context["seen_following"] = _stamp_if_unpaired(page, rounds[number:])
    if tournament.has_teams:
        return page.render("tournaments/rounds/round.html", **context, **_teams_context(page, shown))
    if may_enter or is_next:
        games = list(shown.games.select_related("disputed_by"))
        snapshot = snapshot_of(tournament)
        boards = list(boards_in(snapshot, shown, games))
        lines, unpaired = list(map(Line.of, boards)), list(unpaired_in(snapshot, shown, games))
        state = Published.of(snapshot)
        context |= _pairing_context(snapshot, shown) if is_next else {}
        context["open_games"] = games_left_open(tournament, number)
    else:
        state = published(tournament)
        if number > state.table.paired_rounds:  # A crowd's table can be seconds older than the round.
            state = Published.of(snapshot_of(tournament))
        table = state.table
        lines = by_table(tournament, f"boards:{number}", table, lambda: published_lines(table, number))
        unpaired = by_table(
            tournament, f"unpaired:{number}", table, lambda: published_unpaired(table, number)
        )
    ids = state.entry_ids
    context["unpaired"] = [(player, why, ids[player.number]) for player, why in unpaired]
    if shown.is_published and may_enter:
        context["results_desk"] = results_desk(page, shown, boards)
    elif lines:
        found = [line for line in lines if not search or matches(search, line.white.name, line.black.name)]
        listed = paged(page.request, found, 150)
        rows = [(line, ids[line.white.number], ids[line.black.number]) for line in listed]
        context |= {"boards": listed, "rows": rows, "search": search}
    return page.render("tournaments/rounds/round.html", **context)


def _teams_context(page: TournamentPage, shown: Round) -> dict[str, object]:
    """For a published round, or for the arbiter's next one."""
    tournament, number = page.tournament, shown.number
    if shown.is_published and not page.can.allows(Action.ENTER_RESULTS):
        state = published(tournament)
        if number > state.table.paired_rounds:  # A crowd's table can be seconds older than the round.
            state = Published.of(snapshot_of(tournament))
        return round_context(tournament, number, page.request, state)
    games, snapshot = list(shown.games.all()), snapshot_of(tournament)
    context: dict[str, object] = {"open_games": games_left_open(tournament, number)}
    context["league"] = league_of(tournament)
    if not shown.is_published:
        context |= {"drafted": round_records(snapshot, shown), "short": short_teams(snapshot.table, shown)}
        return context | _pairing_context(snapshot, shown)
    state = Published.of(snapshot)
    return context | {
        "results_desk": results_desk(page, shown, list(boards_in(snapshot, shown, games)), snapshot.table),
        "desk_matches": desk_matches(tournament, state, number),
        "unmatched": unmatched_in(state, number),
    }


def _stamp_if_unpaired(page: TournamentPage, later: list[Round]) -> str:
    """For the desk's button that pairs the following round."""
    if not later or later[0].is_draft:
        return ""
    job = pair_round.latest(later[0])
    return "" if job and job.is_active else stamp_of(later[0], page.actor, job)


def _pairing_context(snapshot: Snapshot, shown: Round) -> dict[str, object]:
    context: dict[str, object] = {
        "is_next": True,
        "to_pair": presence.count_expected(snapshot, shown.number),
        "doubts": doubts.doubts_about(shown.tournament, snapshot, shown.number),
        "choices": list(presence.Decision),
        "obstacle": first_dispute(shown.tournament),
    }
    if shown.is_draft and shown.basis != basis_of(snapshot):
        context["stale"] = STALE_DRAFT
    elif shown.is_draft:
        context["review"] = review_round(shown, snapshot)
    try:
        check_can_pair(snapshot.table)
    except CannotPair as refusal:
        context["obstacle"] = refusal.args[0]
        context["to_adjourn"] = [] if shown.is_draft else list(games_to_adjourn(shown.tournament))
    return context


def round_button(view: Callable[..., HttpResponse]) -> View:
    """From an outdated page it does nothing, and leads back to the round with the reason that was typed."""

    @wraps(view)
    def checked(page: TournamentPage, **more: int) -> HttpResponse:
        posted, number = page.request.POST, more.get("number")
        try:
            with unchanged_since(posted.get("seen_round"), page.actor, page.tournament, number):
                return view(page, **more)
        except Outdated as refusal:
            messages.error(page.request, str(refusal.args[0]))
        if not page.tournament.rounds.filter(number=number or 0).exists():
            return redirect("rounds", page.tournament.pk)
        query = f"?{urlencode({'reason': posted['reason'][:200]})}" if posted.get("reason") else ""
        return redirect(_round_url(page, more["number"]) + query)

    return tournament_view(Action.PAIR, post_only=True)(checked)


@round_button
def pair(page: TournamentPage, number: int) -> HttpResponse:
    if "all" in page.request.POST:
        services.publish_all_rounds(actor=page.actor, tournament=page.tournament, number=number)
        return page.done(_("All rounds are published."), _round_url(page, number))
    if "from_desk" in page.request.POST and _needs_own_page(page, number):
        return redirect(_round_url(page, number))
    decisions = doubts.decisions_in(page.request.POST)
    doubts.settle_doubts(actor=page.actor, tournament=page.tournament, number=number, decisions=decisions)
    services.request_pairing(actor=page.actor, tournament=page.tournament, number=number)
    return redirect(_round_url(page, number))


def _needs_own_page(page: TournamentPage, number: int) -> bool:
    """Only the round's own page can ask about players, or explain."""
    asked = _pairing_context(snapshot_of(page.tournament), page.tournament.rounds.get(number=number))
    return bool(asked["doubts"] or asked["obstacle"])


@round_button
def adjourn_and_pair(page: TournamentPage, number: int) -> HttpResponse:
    shown = set(map(int, re.findall(r"[0-9]{1,17}", page.request.POST.get("games", ""))))
    with transaction.atomic():
        count = adjourn_games(actor=page.actor, tournament=page.tournament, number=number, shown=shown)
        must_ask = _needs_own_page(page, number)
        if not must_ask:
            services.request_pairing(actor=page.actor, tournament=page.tournament, number=number)
    if count:
        said = ngettext("%(count)s game is adjourned.", "%(count)s games are adjourned.", count)
        messages.success(page.request, said % {"count": count})
    if "from_control" in page.request.GET and not must_ask:
        return redirect("event_control", page.event.pk)
    return redirect(_round_url(page, number))


@round_button
def cancel_pairing(page: TournamentPage, number: int) -> HttpResponse:
    services.cancel_pairing(actor=page.actor, tournament=page.tournament, number=number)
    return page.done(_("The pairing is cancelled."), _round_url(page, number))


@round_button
def publish(page: TournamentPage, number: int) -> HttpResponse:
    posted = page.request.POST
    services.publish_round(
        actor=page.actor,
        tournament=page.tournament,
        number=number,
        seen_basis=posted.get("basis", ""),
        reason=ReasonForm(posted).reason_given(),
    )
    return page.done(_("Round %(round)s is published.") % {"round": number}, _round_url(page, number))


@round_button
def discard(page: TournamentPage, number: int) -> HttpResponse:
    services.discard_draft(actor=page.actor, tournament=page.tournament, number=number)
    return page.done(_("The draft is discarded."), _round_url(page, number))


@round_button
def take_back(page: TournamentPage, number: int) -> HttpResponse:
    reason = ReasonForm(page.request.POST).reason_given()
    services.take_back_round(actor=page.actor, tournament=page.tournament, number=number, reason=reason)
    return page.done(_("Round %(round)s is unpublished.") % {"round": number}, _round_url(page, number))


@round_button
def end_early(page: TournamentPage) -> HttpResponse:
    reason = ReasonForm(page.request.POST).reason_given()
    services.end_early(actor=page.actor, tournament=page.tournament, reason=reason)
    return page.done(_("The remaining rounds are removed."))


@tournament_view(Action.PAIR, post_only=True)
def break_ties(page: TournamentPage) -> HttpResponse:
    services.break_ties_by_lot(actor=page.actor, tournament=page.tournament)
    return page.done(
        _("The remaining ties are broken by lot."), reverse("standings", args=[page.tournament.pk])
    )
