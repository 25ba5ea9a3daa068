"""Results: the desk that a script draws on the round's page, and a game's own page for corrections."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.core import text
from config.core.errors import Refused
from config.core.forms import DayField, ReasonForm
from config.core.pages import refusal_shown_on
from config.core.roles import Action
from config.core.templatetags.touchmove import score
from tournaments.crosstable import Crosstable, Player
from tournaments.data.round_queries import open_games, published_games, round_in_play, round_reached
from tournaments.data.rounds import Game, Round
from tournaments.data.teams import Match
from tournaments.hall.cached import published
from tournaments.models import Tournament
from tournaments.pages import TournamentPage, tournament_view
from tournaments.results import Result
from tournaments.rounds.consequences import consequence_of
from tournaments.rounds.match_desk import match_states, team_names
from tournaments.rounds.postponing import set_day_played
from tournaments.rounds.scores import counts_for_rating_only, enter_result, is_correction, verify_result
from tournaments.rounds.seating import Board

_CLEARED = "none"  # An empty value would mean that nothing was chosen.
_STATE = (
    "id",
    "result",
    "version",
    "is_verified",
    "rating_result",
    "disputed_result",
    "disputed_by__name",
    "entered_by",
    "entered_by__name",
    "colours_reversed",
    "played_on",
)


class ResultForm(ReasonForm):
    seen_version = forms.IntegerField(widget=forms.HiddenInput)
    for_rating_only = forms.BooleanField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, tournament: Tournament, **initial: str) -> None:
        super().__init__(data, initial=initial)
        choices = [
            (each.value, f"{tournament.in_points(each.notation)}  {each.label}") for each in Result if each
        ]
        self.fields["result"] = forms.ChoiceField(
            label=_("Result"),
            widget=forms.RadioSelect,
            choices=[*choices, (_CLEARED, str(Result.PENDING.label))],
        )

    def clean_result(self) -> Result:
        chosen = self.cleaned_data["result"]
        return Result.PENDING if chosen == _CLEARED else Result(chosen)


class DeskForm(ResultForm):
    receipt = forms.SlugField(max_length=40, required=False)
    replaces = forms.CharField(max_length=4000, required=False)
    verifies = forms.BooleanField(required=False)
    confirmed = forms.NullBooleanField(required=False)


def _states(tournament: Tournament, games: QuerySet[Game]) -> list[dict[str, Any]]:
    reached = round_reached(tournament)
    states = list(games.values(*_STATE, "round__number"))
    rounds = [state.pop("round__number") for state in states]
    behind = games.select_related("round") if any(number < reached for number in rounds) else ()
    locked = {game.pk for game in behind if is_correction(tournament, game, reached)}
    return [{**state, "is_locked": state["id"] in locked} for state in states]


def _round_state(tournament: Tournament, number: int) -> dict[str, Any]:
    elsewhere = dict(open_games(tournament).exclude(round__number=number).values_list("pk", "round__number"))
    return {
        "games": _states(tournament, published_games(tournament).filter(round__number=number)),
        "open_earlier": sum(each < number for each in elsewhere.values()),
        "open_elsewhere": list(elsewhere),
        "in_play": round_in_play(tournament),
    }


def results_desk(
    page: TournamentPage, shown: Round, boards: Sequence[Board], of_teams: Crosstable | None = None
) -> dict[str, Any]:
    """All that the script needs, so that it works on without the server."""
    teams = team_names(of_teams, shown.number) if of_teams else {}

    def seat(player: Player, points: Decimal) -> list[object]:
        if of_teams:
            return [player.title, player.name, f"{player.rating or ''} ({teams.get(player.number, '')})"]
        return [player.title, player.name, f"{player.rating or ''} ({score(points)})"]

    return {
        "label": str(
            text._("%(tournament)s, round %(round)s", tournament=page.tournament, round=shown.number)
        ),
        "user": page.actor.pk,
        "round": shown.number,
        # What a win and a draw are called on the buttons, and what they are worth here.
        "wins": [page.tournament.in_points("1"), str(page.tournament.scoring.win)],
        "draws": [page.tournament.in_points("½"), str(page.tournament.scoring.draw)],
        "mayCorrect": page.can.allows(Action.PAIR),
        "gameUrl": reverse("game", args=[page.tournament.pk, 0]).removesuffix("0/"),
        "stateUrl": reverse("round_state", args=[page.tournament.pk, shown.number]),
        "results": [
            [result.value, page.tournament.in_points(result.notation), str(result.label)] for result in Result
        ],
        "boards": [
            {
                "id": b.game.pk,
                "number": b.game.board,
                "white": seat(b.white, b.white_points),
                "black": seat(b.black, b.black_points),
            }
            for b in boards
        ],
        **_round_state(page.tournament, shown.number),
        **(match_states(of_teams, shown.number) if of_teams else {}),
    }


@tournament_view(Action.ENTER_RESULTS)
def round_state(page: TournamentPage, number: int) -> HttpResponse:
    """The token is there because signing in again, in another tab, replaces it."""
    tournament = page.tournament
    matches = match_states(published(tournament).table, number) if tournament.has_teams else {}
    return JsonResponse({**_round_state(tournament, number), **matches, "token": get_token(page.request)})


def _published_game(page: TournamentPage, game_id: int) -> Game:
    game = published_games(page.tournament).select_related("round").get(pk=game_id)
    game.round.tournament = page.tournament
    return game


@tournament_view(Action.ENTER_RESULTS, post_only=True)
def quick_result(page: TournamentPage, game_id: int) -> HttpResponse:
    game, form, problem = _published_game(page, game_id), DeskForm(page.request.POST, page.tournament), None
    try:
        if not form.is_valid():
            problem = str(_("That is not a result. Reload the page, and try again."))
        elif (data := form.cleaned_data).pop("verifies"):
            verify_result(actor=page.actor, game=game, result=data["result"], receipt=data["receipt"])
        else:
            data |= {"replaces": data["replaces"].split(), "is_confirmed": data.pop("confirmed")}
            enter_result(actor=page.actor, game=game, **data)
    except (Refused, PermissionDenied) as refusal:
        problem = str(refusal.args[0])
    if not (states := _states(page.tournament, Game.objects.filter(pk=game_id))):
        raise Game.DoesNotExist  # Its board was changed meanwhile.
    return JsonResponse({"game": states[0], "problem": problem})


@tournament_view(Action.ENTER_RESULTS)
def game_page(page: TournamentPage, game_id: int) -> HttpResponse:
    game, tournament, posted = _published_game(page, game_id), page.tournament, page.request.POST
    corrects = is_correction(tournament, game)
    for_rating_only, consequence = counts_for_rating_only(tournament, game), None
    form = ResultForm(posted or None, tournament, result=game.outcome_for_rating.value or _CLEARED)
    seen_version = game.version
    if form.is_valid():
        # A preview must not pass off someone else's correction as seen.
        seen_version = form.cleaned_data["seen_version"]
        result = form.cleaned_data["result"]
        if game.is_verified and posted.get("seen_verified") == "no" and result is not game.outcome_for_rating:
            form.add_error(None, _("The result was verified after you opened the page. Nothing was changed."))
            seen_version = game.version
        elif corrects and posted.get("shown") != (result or _CLEARED):
            consequence = consequence_of(tournament, game, result, for_rating_only=for_rating_only)
        else:
            with refusal_shown_on(form):
                game = enter_result(actor=page.actor, game=game, **form.cleaned_data)
                if not (problem := _why_not_saved(game, result)):
                    return page.done(
                        _("The result is saved."), f"{game.round.get_absolute_url()}#board-{game.board}"
                    )
                seen_version = game.version
                messages.error(page.request, problem)
    return page.render(
        "tournaments/rounds/game.html",
        game=game,
        form=form,
        seen_version=seen_version,
        for_rating_only=for_rating_only,
        is_correction=corrects,
        needs_reason=corrects and not tournament.pairing_system.replays_corrections,
        consequence=consequence,
        match=Match.objects.filter(boards__game=game).first() if tournament.has_teams else None,
    )


def _why_not_saved(game: Game, result: Result) -> str:
    if game.is_disputed:
        return str(_("Someone entered another result meanwhile. Both are kept until you choose."))
    if result not in (game.outcome, game.outcome_for_rating):
        return str(_("Someone entered a result after you opened the page. Nothing was changed."))
    return ""


class DayForm(forms.Form):
    day = DayField(required=False)


@tournament_view(Action.PAIR, post_only=True)
def postpone(page: TournamentPage, game_id: int) -> HttpResponse:
    game, form = _published_game(page, game_id), DayForm(page.request.POST)
    if not form.is_valid():
        raise Refused(text._("That is not a date. Nothing was changed."))
    set_day_played(
        actor=page.actor, game=game, seen_day=page.request.POST.get("seen_day"), **form.cleaned_data
    )
    return page.done(_("The game's day is saved."), f"{game.round.get_absolute_url()}#board-{game.board}")
