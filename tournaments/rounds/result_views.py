"""Results: one tap on the round's page, or a game's own page for the rare ones and for corrections."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from config.core.errors import Refused
from config.core.forms import ReasonForm
from config.core.pages import refusal_shown_on
from config.core.roles import Action
from tournaments.pages import TournamentPage, tournament_view
from tournaments.results import Result
from tournaments.rounds.models import Game, Round
from tournaments.rounds.queries import last_published_round
from tournaments.rounds.scores import counts_for_rating_only, enter_result
from tournaments.rounds.views import QUICK_RESULTS

_CLEARED = "none"  # An empty value would mean that nothing was chosen.


class ResultForm(ReasonForm):
    result = forms.ChoiceField(
        label=_("Result"),
        widget=forms.RadioSelect,
        choices=lambda: [
            *((result.value, f"{result.notation}  {result.label}") for result in Result if result),
            (_CLEARED, str(Result.PENDING.label)),
        ],
    )
    seen_version = forms.IntegerField(widget=forms.HiddenInput)
    for_rating_only = forms.BooleanField(widget=forms.HiddenInput, required=False)
    field_order = ["result"]

    def clean_result(self) -> Result:
        chosen = self.cleaned_data["result"]
        return Result.PENDING if chosen == _CLEARED else Result(chosen)


def _published_game(page: TournamentPage, game_id: int) -> Game:
    games = Game.objects.filter(round__tournament=page.tournament, round__state=Round.State.PUBLISHED)
    return games.select_related("round", "white", "black").get(pk=game_id)


@tournament_view(Action.ENTER_RESULTS, post_only=True)
def quick_result(page: TournamentPage, game_id: int) -> HttpResponse:
    game, form = _published_game(page, game_id), ResultForm(page.request.POST)
    is_htmx, problem = "HX-Request" in page.request.headers, None
    try:
        if form.is_valid():
            enter_result(actor=page.actor, game=game, **form.cleaned_data)
        else:
            problem = _("That is not a result. Reload the page, and try again.")
    except (Refused, PermissionDenied) as refusal:
        if not is_htmx:
            raise
        problem = refusal.args[0]
    if not is_htmx:
        return redirect(f"{game.round.get_absolute_url()}#board-{game.board}")
    return page.render(
        "tournaments/result_saved.html",
        game=_published_game(page, game_id),
        round=game.round,
        problem=problem,
        quick_results=QUICK_RESULTS,
        last=last_published_round(page.tournament),
        waiting=game.round.games.filter(result=Result.PENDING).count(),
        rounds=list(page.tournament.rounds.all()),
    )


@tournament_view(Action.ENTER_RESULTS)
def game_page(page: TournamentPage, game_id: int) -> HttpResponse:
    game = _published_game(page, game_id)
    form = ResultForm(
        page.request.POST or None, initial={"result": game.outcome_for_rating.value or _CLEARED}
    )
    if form.is_valid():
        with refusal_shown_on(form):
            enter_result(actor=page.actor, game=game, **form.cleaned_data)
            return page.done(_("The result is saved."), f"{game.round.get_absolute_url()}#board-{game.board}")
    # The page shows the game as it is now, so that is what a second try has seen.
    game = _published_game(page, game_id)
    return page.render(
        "tournaments/game.html",
        game=game,
        form=form,
        for_rating_only=counts_for_rating_only(page.tournament, game),
        is_correction=not game.outcome.is_open and game.round.number < last_published_round(page.tournament),
    )
