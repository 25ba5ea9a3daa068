"""Draughts' tie-breaks, which know none of C.07's adjustments. Our reading: a bye is no opponent."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations, groupby
from typing import Any

from tournaments.crosstable import Crosstable
from tournaments.results import Outcome

_Key = tuple[Decimal, ...]
_CUTS = {"SOL/C1": (1, 0), "SOL/M1": (1, 1)}


def terms_of(table: Crosstable, number: int, after_round: int, code: str) -> list[tuple[int, Decimal, bool]]:
    """Each round's part, and whether it is cut."""
    terms = []
    for round_number in range(1, after_round + 1):
        met = table.encounter(number, round_number)
        if met.opponent is None or code == "MUT":
            continue
        theirs, rating = table.points(met.opponent, after_round), table.by_number[met.opponent].rating
        if code == "MOR":
            terms += [(round_number, Decimal(rating))] if rating else []
        elif code == "VIC":
            terms.append(
                (
                    round_number,
                    Decimal(met.outcome in (Outcome.WIN, Outcome.UNRATED_WIN, Outcome.FORFEIT_WIN)),
                )
            )
        else:
            terms.append(
                (round_number, theirs * table.scoring.points(met.outcome) if code == "DSB" else theirs)
            )
    worst, best = _CUTS.get(code, (0, 0))
    ordered = sorted(terms, key=lambda each: each[1])
    cut = {*ordered[:worst], *ordered[len(ordered) - best :]}
    return [(*each, each in cut) for each in terms]


def ranked_rows(table: Crosstable, after_round: int, codes: Sequence[str]) -> list[dict[str, Any]]:
    """In the order of `table.players`, and shaped like gacrux's."""
    keys: dict[int, _Key] = {each.number: (table.points(each.number, after_round),) for each in table.players}
    for code in codes:
        for key, group in groupby(sorted(keys, key=keys.__getitem__), key=keys.copy().__getitem__):
            tied = list(group)
            values = (
                _mutual(table, tied, after_round)
                if code == "MUT"
                else [_value(table, n, after_round, code) for n in tied]
            )
            keys |= {number: (*key, value) for number, value in zip(tied, values, strict=True)}
    ranks: dict[_Key, int] = {}
    for place, key in enumerate(sorted(keys.values(), reverse=True), 1):
        ranks.setdefault(key, place)
    return [{"rank": ranks[keys[each.number]], "tiebreakScore": keys[each.number]} for each in table.players]


def _value(table: Crosstable, number: int, after_round: int, code: str) -> Decimal:
    kept = [value for _round, value, is_cut in terms_of(table, number, after_round, code) if not is_cut]
    total = sum(kept, Decimal(0))
    return (total / len(kept)).quantize(Decimal("0.01")) if code == "MOR" and kept else total


def _mutual(table: Crosstable, tied: Sequence[int], after_round: int) -> list[Decimal]:
    """It decides only if all of them have met."""
    games = {each: [table.encounter(each, n) for n in range(1, after_round + 1)] for each in tied}
    met = {each: {game.opponent for game in games[each]} for each in tied}
    among = set(tied) if all(other in met[one] for one, other in combinations(tied, 2)) else set()
    return [
        sum((table.scoring.points(g.outcome) for g in games[each] if g.opponent in among), Decimal(0))
        for each in tied
    ]
