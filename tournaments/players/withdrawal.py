"""Where every game is known from the start, a player who leaves forfeits those that are published."""

from dataclasses import replace

from django.db.models import Q, QuerySet

from config.core.changelog import Change, differences
from config.core.text import _
from tournaments.data.players import Entry
from tournaments.data.round_queries import (
    is_settled,
    last_published_round,
    published_games,
    round_in_play,
    round_reached,
    update_play_state,
)
from tournaments.data.rounds import Game
from tournaments.models import Tournament
from tournaments.results import Outcome, Result
from tournaments.snapshot import snapshot_of


def _games_of(entry: Entry) -> QuerySet[Game]:
    games = published_games(entry.tournament).filter(Q(white=entry) | Q(black=entry))
    return games.select_related("round").order_by("round__number")


def first_round_to_miss(tournament: Tournament, entry: Entry) -> int:
    """For a player who leaves now. It may be one more than the last round."""
    if not tournament.pairing_system.is_predetermined:
        return last_published_round(tournament) + 1
    so_far = _games_of(entry).filter(round__number__lte=round_in_play(tournament))
    return max((game.round.number for game in so_far if game.outcome.has_begun), default=0) + 1


def withdrawal_rounds(tournament: Tournament, entry: Entry) -> range:
    """Those that the player can withdraw from."""
    if is_settled(tournament):
        return range(0)
    return range(first_round_to_miss(tournament, entry), tournament.rounds.count() + 1)


def would_be_struck_out(tournament: Tournament, entry: Entry) -> bool:
    """If the player left now, and so played none of their games that have no result."""
    table, number = snapshot_of(tournament).table, entry.start_number
    leaver = replace(table.by_number[number], withdrawn_from=first_round_to_miss(tournament, entry))
    players = tuple(leaver if each.number == number else each for each in table.players)
    games = tuple(
        g for g in table.games if g.result is not Result.PENDING or number not in (g.white, g.black)
    )
    return number in tournament.pairing_system.struck_out(replace(table, players=players, games=games))


def set_withdrawal(tournament: Tournament, entry: Entry, withdrawn_from: int | None) -> list[Change]:
    """Call it with the tournament locked. It gives the results that changed, for the log."""
    earlier, entry.withdrawn_from = entry.withdrawn_from, withdrawn_from
    entry.save()
    if earlier == withdrawn_from or not tournament.pairing_system.is_predetermined or is_settled(tournament):
        return []
    reached, first = round_reached(tournament), first_round_to_miss(tournament, entry)
    games = [game for game in _games_of(entry) if _follows_withdrawals(game, reached)]
    # Someone with no game left before they leave will not play an earlier one that is still open either.
    leaves_now = (
        withdrawn_from is not None
        and withdrawn_from <= last_published_round(tournament) + 1
        and not any(first <= game.round.number < withdrawn_from for game in games)
    )
    changes, changed = [], []
    for game in games:
        is_away = leaves_now or (withdrawn_from is not None and withdrawn_from <= game.round.number)
        result = _result_with(game, entry, is_away=is_away, withdrawn_before=earlier)
        if result is not game.outcome:
            label = _("Round %(round)s, board %(board)s", round=game.round.number, board=game.board)
            changes += differences({label: game.outcome.notation}, {label: result.notation})
            game.result, game.entered_by, game.is_verified = result, None, False
            game.version, game.receipts = game.version + 1, [*game.receipts, ""]
            game.save()
            changed.append(game.pk)
    Game.objects.filter(pk__in=changed).update(resumed_in_round=round_reached(tournament))
    update_play_state(tournament)
    return changes


def _follows_withdrawals(game: Game, reached: int) -> bool:
    """A game without a result does, and a forfeit that nobody entered, until play has moved on from it."""
    if game.is_disputed or game.reported_in_id:
        return False
    if game.outcome.is_forfeit:
        return not game.entered_by_id and game.ended_in >= reached
    return game.outcome is Result.PENDING


def _result_with(game: Game, entry: Entry, *, is_away: bool, withdrawn_before: int | None) -> Result:
    white_away, black_away = (outcome is Outcome.FORFEIT_LOSS for outcome in game.outcome.outcomes)
    # An imported forfeit names nobody either. It stays, unless the earlier withdrawal explains it.
    number = game.round.number
    stays = withdrawn_before is None or (number < withdrawn_before and game.ended_in == number)
    if game.white_id == entry.pk:
        return Result.of_absences(is_away or (white_away and stays), black_away)
    return Result.of_absences(white_away, is_away or (black_away and stays))
