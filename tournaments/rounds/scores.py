"""Entering and correcting results."""

from django.db import transaction

from config.core.changelog import differences
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import _
from tournaments.access import access_to
from tournaments.changes import lock, record
from tournaments.models import Tournament
from tournaments.results import Result
from tournaments.rounds.models import Game
from tournaments.rounds.queries import last_published_round, update_play_state


def counts_for_rating_only(tournament: Tournament, game: Game) -> bool:
    """C.04.2 4.3: once the next round has ended, a correction no longer touches pairings or standings."""
    if game.outcome.is_open or tournament.is_round_robin:
        return False
    last = last_published_round(tournament)
    if game.round.number == last - 1:
        return not Game.objects.filter(
            round__tournament=tournament, round__number=last, result=Result.PENDING
        ).exists()
    return game.round.number < last


@transaction.atomic
def enter_result(
    *,
    actor: User,
    game: Game,
    result: Result,
    seen_version: int,
    reason: str = "",
    for_rating_only: bool = False,
) -> Game:
    """`seen_version` and `for_rating_only` are what the arbiter's screen showed."""
    tournament = lock(game.round.tournament, actor, Action.ENTER_RESULTS)
    game = Game.objects.select_related("round", "white", "black").get(pk=game.pk)
    if not game.round.is_published:
        raise Refused(_("Publish the round before you enter its results."))
    before = game.outcome_for_rating if for_rating_only else game.outcome
    if result is before:  # Sent twice, or two arbiters agree.
        return game
    if game.version != seen_version:
        raise Refused(
            _(
                "Someone else has just entered “%(theirs)s”, so your “%(yours)s” was not saved. "
                "Check the score sheet, and enter it again if yours is right.",
                theirs=before.notation or before.label,
                yours=result.notation or result.label,
            )
        )
    is_past = game.round.number < last_published_round(tournament)
    is_correction = is_past and not before.is_open
    if is_correction:
        access_to(tournament.event, actor).require(Action.PAIR)
    if for_rating_only != counts_for_rating_only(tournament, game):
        raise Refused(
            _("The tournament has moved on, and with it what a correction does. Open the game again.")
        )
    if is_past and result.is_open and not tournament.is_round_robin:
        raise Refused(_("Later rounds were paired from this result. Replace it with another result."))
    if is_correction and not reason:
        raise Refused(_("A later round is published. Open the game, and give the reason for the correction."))
    if for_rating_only:
        game.rating_result = "" if result is game.outcome else result
    else:
        game.result, game.rating_result = result, ""
    game.version += 1
    game.save()
    update_play_state(tournament)
    label = _("Result for rating only") if for_rating_only else _("Result")
    record(
        actor,
        tournament,
        _(
            "Round %(round)s, board %(board)s: %(white)s – %(black)s",
            round=game.round.number,
            board=game.board,
            white=game.white.name,
            black=game.black.name,
        ),
        changes=differences({label: before.notation}, {label: result.notation}),
        reason=reason,
        affects_integrity=(is_past and not tournament.is_round_robin)
        or is_correction
        or result is Result.ADJOURNED,
    )
    return game
