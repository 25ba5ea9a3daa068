"""Who is struck out of a round robin's standings."""

from tournaments.crosstable import Crosstable, Player
from tournaments.results import Outcome


def leavers_of(table: Crosstable) -> set[int]:
    """The start numbers of those who stay away from over half of their games (C.05 6.6)."""
    if table.system.is_swiss or table.details.is_draughts:
        return set()
    rounds = range(1, table.planned_rounds + 1)
    free_rounds = table.planned_rounds // len(table.players) if len(table.players) % 2 else 0
    games_due = table.planned_rounds - free_rounds

    def is_leaver(player: Player) -> bool:
        outcomes = [table.encounter(player.number, number).outcome for number in rounds]
        if player.withdrawn_from is None:
            return 2 * outcomes.count(Outcome.FORFEIT_LOSS) > games_due
        came = sum(outcome not in (Outcome.FORFEIT_LOSS, Outcome.ZERO_BYE) for outcome in outcomes)
        return 2 * (came + max(player.withdrawn_from - table.paired_rounds - 1, 0)) < games_due

    return {player.number for player in table.players if is_leaver(player)}
