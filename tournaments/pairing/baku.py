"""Baku acceleration (C.04.7, from 2026-02-01). gacrux applies virtual points but does not work them out."""

from dataclasses import replace
from decimal import Decimal

from tournaments.crosstable import Crosstable, System
from tournaments.results import Scoring


def suits_baku(scoring: Scoring) -> bool:
    """Article 1.1: a win is worth two draws, and a loss nothing."""
    return scoring.win == 2 * scoring.draw and not scoring.loss


def baku_points(rounds: int, win: Decimal) -> tuple[Decimal, ...]:
    """Group A's virtual points, round by round (1.4)."""
    accelerated = (rounds + 1) // 2
    full = (accelerated + 1) // 2
    return (win,) * full + (win / 2,) * (accelerated - full)


def accelerated(table: Crosstable) -> Crosstable:
    """Give group A its virtual points, unless the system has none or they are set already.

    Group A is the top half, rounded up to an even number, of those paired in round 1 (1.2). Whoever is
    ranked above its last member belongs to it too (1.3).
    """
    if table.system != System.DUTCH_BAKU or any(player.virtual_points for player in table.players):
        return table
    field = (table.before(1) if table.paired_rounds else table).available(1)
    group_a = field[: 2 * ((len(field) + 3) // 4)]
    if not group_a:
        return table
    points = baku_points(table.planned_rounds, table.scoring.win)
    players = tuple(
        replace(player, virtual_points=points) if player.number <= group_a[-1].number else player
        for player in table.players
    )
    return replace(table, players=players)
