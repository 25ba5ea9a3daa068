"""The tie-breaks from the opponents' scores (C.07 8 and 9), with unplayed rounds (15 and 16)."""

from decimal import Decimal
from typing import NamedTuple

from config.core.text import Text, _
from tournaments.standings.records import FORFEITS, VOLUNTARILY_UNPLAYED, Records, Round, Rule
from tournaments.standings.tiebreaks import Variant
from tournaments.standings.working import HALF, Part, Working, added_up, averaged, figure

_ADJUSTED = _("This opponent was away at the end, so their last byes count as draws (16.3).")
_DUMMY = _("This round was not played, so the player's own score is used (16.4).")
_DUMMY_AS_OPPONENT = _(
    "This round was not played. The opponent's score is used, since it is below the player's own (16.4.1)."
)
_DUMMY_AS_DRAWS = _(
    "This round was not played. The score for a draw in every round is used, "
    "since it is below the player's own (16.4.2)."
)
_VOLUNTARY_FIRST = _("A requested bye or a forfeit loss is cut before a lower opponent (16.5).")
_FINAL_ROUND_DRAWN = _("All scores are taken as if the final round's games had been drawn.")


class _Element(NamedTuple):
    """A part of the sum. It sorts from the least significant one up (14.1.1 d)."""

    score: Decimal  # The opponent's.
    value: Decimal
    round: int
    is_voluntary: bool


def buchholz(records: Records, variant: Variant, number: int) -> Working:
    """8.1"""
    return _sum_over_opponents(records, variant, number, is_weighted=False)


def fore_buchholz(records: Records, variant: Variant, number: int) -> Working:
    """8.3"""
    drawn = records.with_final_round_drawn
    working = buchholz(drawn, variant, number)
    return working if drawn is records else working._replace(steps=(_FINAL_ROUND_DRAWN, *working.steps))


def average_buchholz(records: Records, variant: Variant, number: int) -> Working:
    """8.2, which asks for no rounding."""
    return average_of_opponents(records, fore_buchholz if variant.is_fore else buchholz, Variant(), number)


def average_of_opponents(records: Records, rule: Rule, variant: Variant, number: int) -> Working:
    """The average of that tie-break over the opponents who were met at the board."""
    values = records.values(rule, variant)
    parts = [
        Part(round_number, value, opponent)
        for round_number, opponent, _result in records.games(number)
        if (value := values[opponent]) is not None
    ]
    return averaged(parts)


def sonneborn_berger(records: Records, variant: Variant, number: int) -> Working:
    """9.1"""
    return _sum_over_opponents(records, variant, number, is_weighted=True)


def koya(records: Records, variant: Variant, number: int) -> Working:
    """9.2 and 14.5"""
    highest = records.highest_possible_score
    limit = HALF * (highest + variant.limit_shift)
    met = [(each, each.opponent) for each in records.rounds[number] if each.opponent]
    step = _(
        "The highest possible score is %(highest)s. The opponents with %(limit)s or more count.",
        highest=figure(highest),
        limit=figure(limit),
    )
    return added_up(
        [Part(each.number, each.points, opponent) for each, opponent in met],
        {each.number for each, opponent in met if records.scores[opponent] < limit},
        (step,),
    )


def _sum_over_opponents(records: Records, variant: Variant, number: int, *, is_weighted: bool) -> Working:
    parts, elements = [], []
    for each in records.rounds[number]:
        is_forfeit = each.outcome in FORFEITS and records.is_swiss and not variant.counts_forfeits
        if each.opponent and not is_forfeit:
            score, is_voluntary = records.adjusted_scores[each.opponent], False
            note = None if score == records.scores[each.opponent] else _ADJUSTED
        elif records.is_swiss:
            score, note = _dummy(records, number, each)
            is_voluntary = each.outcome in VOLUNTARILY_UNPLAYED
        else:
            continue  # A round robin has no dummy opponent (15.2).
        value = score * each.points if is_weighted else score
        parts.append(
            Part(each.number, value, each.opponent, note, (score, each.points) if is_weighted else None)
        )
        if variant.cut_lowest:
            elements.append(_Element(score, value, each.number, is_voluntary))
    return added_up(parts, *_cut(elements, variant))


def _dummy(records: Records, number: int, unplayed: Round) -> tuple[Decimal, Text]:
    """The score of the opponent who stands in for an unplayed round (16.4). The limits came in 2026."""
    own = records.scores[number]
    if not records.follows_2026:
        return own, _DUMMY
    if unplayed.opponent:
        limit, why = records.adjusted_scores[unplayed.opponent], _DUMMY_AS_OPPONENT
    else:
        limit, why = records.scoring.draw * records.after_round, _DUMMY_AS_DRAWS
    return (limit, why) if limit < own else (own, _DUMMY)


def _cut(elements: list[_Element], variant: Variant) -> tuple[set[int], tuple[Text, ...]]:
    """The rounds to leave out (14). A voluntarily unplayed one goes first, unless it is lower (16.5)."""
    left, cut = sorted(elements), set()
    steps: tuple[Text, ...] = ()
    for _count in range(min(variant.cut_lowest, len(left))):
        chosen = left[0]
        voluntary = min(
            (each for each in left if each.is_voluntary), key=lambda each: each.value, default=None
        )
        if voluntary and voluntary.value >= chosen.value:
            steps = (_VOLUNTARY_FIRST,) if voluntary.score > chosen.score else steps
            chosen = voluntary
        left.remove(chosen)
        cut.add(chosen.round)
    return cut | {each.round for each in left[::-1][: variant.cut_highest]}, steps
