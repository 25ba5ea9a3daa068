"""The order of players and of boards (C.04.2)."""

from collections.abc import Iterable
from decimal import Decimal

from anyascii import anyascii

from ratings.rules.people import PLAYER_TITLES
from tournaments.crosstable import Crosstable
from tournaments.pairing.history import pairing_score


def initial_order(rating: int | None, title: str, name: str) -> tuple[int, int, str]:
    """Article 2.2: by rating, then title, then alphabetically. The smaller key ranks higher."""
    title_rank = PLAYER_TITLES.index(title) if title in PLAYER_TITLES else len(PLAYER_TITLES)
    return -(rating or 0), title_rank, anyascii(name).casefold()


def in_board_order(
    table: Crosstable, round_number: int, pairs: Iterable[tuple[int, int]]
) -> tuple[tuple[int, int], ...]:
    """By the higher-ranked player's score, the sum of both scores, then that player's number.

    gacrux takes the lower number of either player instead. Scores include virtual points (C.04.7 1.5).
    """

    def key(pair: tuple[int, int]) -> tuple[Decimal, Decimal, int]:
        higher, lower = sorted((-pairing_score(table, number, round_number), number) for number in pair)
        return higher[0], higher[0] + lower[0], higher[1]

    return tuple(sorted(pairs, key=key))
