"""The page of a round: its draft for the arbiter, and its pairings for everyone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.core import text
from config.core.forms import ReasonForm
from config.core.pages import matches, paged, search_text
from config.core.roles import Action
from tournaments.crosstable import Player
from tournaments.pages import TournamentPage, tournament_view
from tournaments.pairing.pairing import CannotPair
from tournaments.pairing.rounds import check_can_pair
from tournaments.results import BYE_LABELS, Outcome, Result
from tournaments.rounds import services
from tournaments.rounds.drafts import basis_of
from tournaments.rounds.models import Game, Round
from tournaments.rounds.queries import last_published_round
from tournaments.rounds.tasks import pair_round
from tournaments.snapshot import Snapshot, snapshot_of

QUICK_RESULTS = (
    Result.WHITE_WINS,
    Result.DRAW,
    Result.BLACK_WINS,
    Result.WHITE_BY_FORFEIT,
    Result.BLACK_BY_FORFEIT,
)


@dataclass(frozen=True)
class Board:
    game: Game
    white: Player
    black: Player
    white_points: Decimal
    black_points: Decimal


def _round_url(page: TournamentPage, number: int) -> str:
    return reverse("round", args=[page.tournament.pk, number])


@tournament_view(Action.VIEW)
def current_round(page: TournamentPage) -> HttpResponse:
    """The last published round, or for an arbiter the next one once there is nothing left to enter."""
    tournament = page.tournament
    last = last_published_round(tournament)
    waiting = Game.objects.filter(round__tournament=tournament, round__number=last, result=Result.PENDING)
    if page.can.allows(Action.PAIR) and last < tournament.rounds.count() and not waiting.exists():
        last += 1
    return redirect(_round_url(page, max(last, 1)))


@tournament_view(Action.VIEW)
def round_page(page: TournamentPage, number: int) -> HttpResponse:
    tournament = page.tournament
    # The job first: read after the round, it might be done while the round still looks unpaired.
    job = pair_round.latest(tournament.rounds.get(number=number)) if page.can.allows(Action.PAIR) else None
    shown, rounds = tournament.rounds.get(number=number), list(tournament.rounds.all())
    last = max((each.number for each in rounds if each.is_published), default=0)
    context: dict[str, object] = {"round": shown, "rounds": rounds, "last": last, "job": job}
    if job and job.is_active:
        return page.render("tournaments/round.html", **context)
    is_visible = shown.is_published or (shown.is_draft and page.can.allows(Action.PAIR))
    games = list(shown.games.all()) if is_visible else []
    snapshot = snapshot_of(tournament)
    if is_visible:
        search = search_text(page.request)
        boards = [b for b in _boards(snapshot, shown, games) if matches(search, b.white.name, b.black.name)]
        context |= {
            "is_visible": True,
            "boards": paged(page.request, boards, 150),
            "search": search,
            "waiting": sum(game.outcome is Result.PENDING for game in games),
            "takes_results": shown.is_published and page.can.allows(Action.ENTER_RESULTS),
            "quick_results": QUICK_RESULTS,
        }
    if is_visible or (number == last + 1 and page.can.allows(Action.PAIR)):
        context["unpaired"] = list(_unpaired(snapshot, shown, games))
    if number == last + 1 and page.can.allows(Action.PAIR):
        context |= _pairing_context(snapshot, shown)
    return page.render("tournaments/round.html", **context)


def _pairing_context(snapshot: Snapshot, shown: Round) -> dict[str, object]:
    context: dict[str, object] = {"is_next": True, "to_pair": len(snapshot.table.available(shown.number))}
    if shown.is_draft and shown.basis != basis_of(snapshot):
        context["stale"] = services.STALE_DRAFT
    try:
        check_can_pair(snapshot.table)
    except CannotPair as refusal:
        context["obstacle"] = refusal.args[0]
    return context


def _boards(snapshot: Snapshot, shown: Round, games: Sequence[Game]) -> Iterator[Board]:
    table = snapshot.table
    players = {entry.pk: table.by_number[number] for number, entry in snapshot.entries.items()}
    for game in games:
        white, black = players[game.white_id], players[game.black_id]
        yield Board(
            game, white, black, *(table.points(each.number, shown.number - 1) for each in (white, black))
        )


def _unpaired(snapshot: Snapshot, shown: Round, games: Sequence[Game]) -> Iterator[tuple[Player, text.Text]]:
    """Everyone without a board, and why."""
    seated = {game.white_id for game in games} | {game.black_id for game in games}
    byes = dict(shown.byes.values_list("entry_id", "kind"))
    for player in snapshot.table.players:
        entry_id = snapshot.entries[player.number].pk
        kind = Outcome(byes[entry_id]) if entry_id in byes else None
        if entry_id in seated:
            continue
        if kind:
            yield player, BYE_LABELS[kind]
        elif player.has_withdrawn_by(shown.number):
            yield player, text._("Withdrawn")
        elif games:
            yield player, text._("Not paired") if snapshot.table.system.is_swiss else text._("Sits out")


@tournament_view(Action.PAIR, post_only=True)
def pair(page: TournamentPage, number: int) -> HttpResponse:
    services.request_pairing(actor=page.actor, tournament=page.tournament, number=number)
    return redirect(_round_url(page, number))


@tournament_view(Action.PAIR, post_only=True)
def publish(page: TournamentPage, number: int) -> HttpResponse:
    seen = page.request.POST.get("basis", "")
    services.publish_round(actor=page.actor, tournament=page.tournament, number=number, seen_basis=seen)
    return page.done(_("Round %(round)s is published.") % {"round": number}, _round_url(page, number))


@tournament_view(Action.PAIR, post_only=True)
def discard(page: TournamentPage, number: int) -> HttpResponse:
    services.discard_draft(actor=page.actor, tournament=page.tournament, number=number)
    return page.done(_("The draft is discarded."), _round_url(page, number))


@tournament_view(Action.PAIR, post_only=True)
def take_back(page: TournamentPage, number: int) -> HttpResponse:
    reason = ReasonForm(page.request.POST).reason_given()
    services.take_back_round(actor=page.actor, tournament=page.tournament, number=number, reason=reason)
    return page.done(_("Round %(round)s is taken back.") % {"round": number}, _round_url(page, number))


@tournament_view(Action.PAIR, post_only=True)
def end_early(page: TournamentPage) -> HttpResponse:
    reason = ReasonForm(page.request.POST).reason_given()
    services.end_early(actor=page.actor, tournament=page.tournament, reason=reason)
    return page.done(_("The remaining rounds are dropped."))
