"""The day of a game that is not played on its round's."""

from datetime import date

from django.db import transaction
from django.db.models import Q

from config.core.changelog import differences
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import _
from tournaments.changes import lock, record
from tournaments.data.round_queries import open_games, round_in_play
from tournaments.data.rounds import Game
from tournaments.models import Tournament
from tournaments.periods import sync_periods
from tournaments.results import Result


def games_left_open(tournament: Tournament, shown_round: int) -> list[Game]:
    """Postponed and adjourned games, and those that play has left behind in other rounds."""
    left_behind = Q(round__number__lt=round_in_play(tournament)) & ~Q(round__number=shown_round)
    games = open_games(tournament).filter(
        left_behind | Q(played_on__isnull=False) | Q(result=Result.ADJOURNED)
    )
    return list(games.select_related("round", "white", "black").order_by("round__number", "board"))


@transaction.atomic
def set_day_played(*, actor: User, game: Game, day: date | None, seen_day: str | None = None) -> None:
    """`seen_day` is the day that the arbiter's page showed, in ISO form, or empty if it showed none."""
    tournament = lock(game.round.tournament, actor, Action.PAIR)
    game.refresh_from_db()
    if game.reported_in_id:
        raise Refused(_("This game is in a report that was submitted, so its day cannot change."))
    if game.played_on != day and seen_day not in (None, str(game.played_on or "")):
        raise Refused(_("Someone else has changed this game's day meanwhile. Check it, and then try again."))
    if day and not tournament.start_date <= day <= tournament.end_date:
        raise Refused(_("That day is outside the event. Change the event's last day first."))
    changes = differences({_("Played on"): game.played_on}, {_("Played on"): day})
    game.played_on = day
    game.save(update_fields=["played_on"])
    sync_periods(tournament)
    summary = _("Moved board %(board)s of round %(round)s", board=game.board, round=game.round.number)
    record(actor, tournament, summary, changes=changes)
