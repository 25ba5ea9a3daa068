"""Pure: who wins which prize. Each player wins one at most, and the most valuable go first.

FIDE prescribes no way of sharing. `docs/rules.md` has our reading, with its examples.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from config.core.text import Text, _
from tournaments.standings.categories import Category
from tournaments.standings.ranking import Place


class Sharing(StrEnum):
    TIEBREAK = "tiebreak"
    EQUAL = "equal"
    HORT = "hort"

    @property
    def label(self) -> Text:
        return {"tiebreak": _("By tie-break"), "equal": _("Shared equally"), "hort": _("By the Hort system")}[
            self
        ]


class Prize(NamedTuple):
    group: str  # The name of its category.
    category: Category
    place: int
    cents: int

    def __str__(self) -> str:
        return f"{self.group} {self.place} ({money(self.cents)})"


@dataclass(frozen=True)
class Award:
    place: Place
    cents: int
    prizes: tuple[Prize, ...]  # Several, if they were pooled.
    reason: Text

    @property
    def amount(self) -> Decimal:
        return money(self.cents)


def money(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def award_prizes(
    places: Sequence[Place], prizes: Sequence[Prize], sharing: Sharing, year: int
) -> list[Award]:
    """Of two prizes that are worth the same, the one that is given first goes first."""
    left, awards = sorted(prizes, key=lambda prize: -prize.cents), list[Award]()
    for _tie, tied in groupby(
        places, key=lambda each: each.rank if sharing is Sharing.TIEBREAK else each.points
    ):
        for players, pool in _pools(list(tied), left, sharing, year):
            awards += _shared(players, pool, sharing)
    return sorted((each for each in awards if each.cents), key=lambda each: (each.place.rank, -each.cents))


def _pools(
    tied: list[Place], left: list[Prize], sharing: Sharing, year: int
) -> Iterator[tuple[list[Place], list[Prize]]]:
    """Takes them out of `left`. A category's players keep its prizes to themselves if that pays them more."""
    while tied and (pool := _most_valuable(tied, left, year)):
        shares = dict(zip((each.player.number for each in tied), _shares(tied, pool, sharing), strict=True))
        options = [(tied, pool)]
        for category in dict.fromkeys(prize.category for prize in left):
            members = [each for each in tied if category.includes(each.player, year)]
            own = [prize for prize in left if prize.category == category][: len(members)]
            if _worth(own) > sum(shares[each.player.number] for each in members):
                options.append((members, own))
        players, pool = max(
            options[1:] or options, key=lambda option: Fraction(_worth(option[1]), len(option[0]))
        )
        for prize in pool:
            left.remove(prize)
        leaving = {each.player.number for each in players}
        tied = [each for each in tied if each.player.number not in leaving]
        yield players, pool


def _worth(prizes: Sequence[Prize]) -> int:
    return sum(prize.cents for prize in prizes)


def _most_valuable(tied: Sequence[Place], prizes: Sequence[Prize], year: int) -> list[Prize]:
    """The best set that these players could take home, one each: a matching that grows prize by prize."""
    holds: dict[int, int] = {}

    def give(at: int, tried: set[int]) -> bool:
        able = [who for who, each in enumerate(tied) if prizes[at].category.includes(each.player, year)]
        for who in sorted(able, key=lambda who: who in holds):
            if who not in tried:
                tried.add(who)
                if who not in holds or give(holds[who], tried):
                    holds[who] = at
                    return True
        return False

    return [prize for at, prize in enumerate(prizes) if len(holds) < len(tied) and give(at, set())]


def _shares(players: Sequence[Place], pool: Sequence[Prize], sharing: Sharing) -> list[Fraction]:
    equal = Fraction(_worth(pool), len(players))
    return [(own + equal) / 2 if sharing is Sharing.HORT else equal for own in _by_tiebreak(players, pool)]


def _by_tiebreak(players: Sequence[Place], pool: Sequence[Prize]) -> Iterator[Fraction]:
    """Those whom no tie-break separates average theirs."""
    amounts = iter(prize.cents for prize in pool)
    for _rank, group in groupby(players, key=lambda each: each.rank):
        own = [next(amounts, 0) for _player in group]
        yield from [Fraction(sum(own), len(own))] * len(own)


def _shared(players: Sequence[Place], pool: Sequence[Prize], sharing: Sharing) -> Iterator[Award]:
    """Spare cents go one each, in the order of the standings, to those who were rounded down."""
    shares = _shares(players, pool, sharing)
    spare = _worth(pool) - sum(map(int, shares))
    for place, share, own in zip(players, shares, _by_tiebreak(players, pool), strict=True):
        extra = spare > 0 and share.denominator > 1
        spare -= extra
        yield Award(place, int(share) + extra, tuple(pool), _reason(len(players), pool, sharing, own))


def _reason(count: int, pool: Sequence[Prize], sharing: Sharing, own: Fraction) -> Text:
    if count == 1:
        return _(
            "%(group)s, prize %(place)s: the most valuable one left to them",
            group=pool[0].group,
            place=pool[0].place,
        )
    values = {"count": count, "prizes": " + ".join(map(str, pool)), "total": money(_worth(pool))}
    if sharing is Sharing.HORT:
        return _(
            "Hort, among %(count)s: half of %(own)s by tie-break, and an equal share of half of "
            "%(total)s, from %(prizes)s",
            own=money(int(own)),
            **values,
        )
    if sharing is Sharing.TIEBREAK:
        return _("No tie-break separates these %(count)s, who share %(total)s equally: %(prizes)s", **values)
    return _("%(count)s on equal points share %(total)s equally: %(prizes)s", **values)
