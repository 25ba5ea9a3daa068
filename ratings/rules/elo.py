"""The change of a FIDE rating (B.02 8.3; Rapid and Blitz 7.3), under the rules from 2024-03-01."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from config.core.text import Text, _
from ratings.rules.tables import expected_score, nearest
from ratings.rules.time_control import FideList

FLOOR = 1400  # 7.2.1
LARGEST_DIFFERENCE = 400  # 8.3.1
UNCAPPED_RATING, UNCAPPED_FROM = 2650, date(2025, 10, 1)  # 8.3.1 as amended
WIDE_GAP, WIDE_GAP_RATING, WIDE_GAP_FROM = 600, 2600, date(2024, 12, 1)  # Rapid and Blitz 7.3.1 as amended
MAX_K_TIMES_GAMES = 700  # 8.3.3
NEWCOMER_GAMES = 30  # 8.3.3

NOT_PLAYED = _("Not played (B.02 5.1)")
UNRATED_OPPONENT = _("The opponent is unrated (B.02 8.3.1)")
GAP_TOO_WIDE = _("600 points apart or more, and one player is over 2600 (Rapid and Blitz 7.3.1)")


@dataclass(frozen=True, slots=True)
class RatedGame:
    own: int
    opponent: int
    score: Decimal
    difference: int  # After the 400-point rule.

    @property
    def is_capped(self) -> bool:
        return self.difference != self.own - self.opponent

    @property
    def expected(self) -> Decimal:
        return expected_score(self.difference)

    @property
    def surplus(self) -> Decimal:
        return self.score - self.expected


def rate_game(
    own: int, opponent: int | None, score: Decimal | None, fide_list: FideList, start: date | None
) -> RatedGame | Text:
    """The game, or why it does not count. The rules are those of the event's `start`, or else the newest."""
    if score is None:
        return NOT_PLAYED
    if opponent is None:
        return UNRATED_OPPONENT
    difference, day = own - opponent, start or date.max
    if fide_list is FideList.STANDARD:
        if own >= UNCAPPED_RATING and day >= UNCAPPED_FROM:
            return RatedGame(own, opponent, score, difference)
    elif abs(difference) >= WIDE_GAP and max(own, opponent) > WIDE_GAP_RATING and day >= WIDE_GAP_FROM:
        return GAP_TOO_WIDE
    return RatedGame(own, opponent, score, max(-LARGEST_DIFFERENCE, min(LARGEST_DIFFERENCE, difference)))


@dataclass(frozen=True)
class RatingChange:
    """Over one rating period: all of its events' games go in together, and are rounded once (8.3.4)."""

    previous: int
    listed_k: int
    games: tuple[RatedGame, ...]
    most_in_a_period: int | None = None  # For a forecast that spans several.

    @property
    def k(self) -> int:
        return k_for_period(self.listed_k, self.most_in_a_period or len(self.games))

    @property
    def score(self) -> Decimal:
        return sum((game.score for game in self.games), Decimal(0))

    @property
    def expected(self) -> Decimal:
        return sum((game.expected for game in self.games), Decimal("0.00"))

    @property
    def change(self) -> Decimal:
        return self.k * (self.score - self.expected)

    @property
    def rounded_change(self) -> int:
        return nearest(self.change)

    @property
    def new_rating(self) -> int | None:
        """Below the floor a player is unrated again, and not held at 1400 (7.2.1)."""
        rating = self.previous + self.rounded_change
        return rating if rating >= FLOOR else None


def rating_change(previous: int, listed_k: int, games: Iterable[RatedGame | Text]) -> RatingChange:
    return RatingChange(previous, listed_k, tuple(game for game in games if isinstance(game, RatedGame)))


def k_factor(*, highest_rating: int, games_so_far: int, birth_year: int | None, list_year: int | None) -> int:
    """8.3.3. FIDE gives the conditions no order; this one reproduces nearly all of its published values."""
    if highest_rating >= 2400:
        return 10
    is_junior = birth_year and list_year and list_year - birth_year <= 18
    return 40 if (is_junior and highest_rating < 2300) or games_so_far < NEWCOMER_GAMES else 20


def k_for_period(listed_k: int, games: int) -> int:
    return min(listed_k, MAX_K_TIMES_GAMES // games) if games else listed_k


def logistic_expected(games: Iterable[RatedGame]) -> Decimal:
    """The curve that some guides use in place of FIDE's table. It knows no 400-point rule."""
    return sum((1 / (1 + 10 ** (Decimal(game.opponent - game.own) / 400)) for game in games), Decimal(0))
