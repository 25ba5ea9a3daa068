"""The tie-breaks from the opponents' scores (C.07 8 and 9), with unplayed rounds (15 and 16)."""

from collections.abc import Sequence
from decimal import Decimal
from operator import attrgetter

from config.core.text import Text, _
from tournaments.standings.records import FORFEITS, VOLUNTARILY_UNPLAYED, Records, Round, Rule
from tournaments.standings.tiebreaks import PLAIN, Variant
from tournaments.standings.working import HALF, Part, Working, added_up, averaged, figure

_ADJUSTED = _("This opponent was away at the end, so their last byes count as draws (16.3).")
_DUMMY = _("This round was not played, so their own score is used (16.4).")
_DUMMY_AS_OPPONENT = _(
    "This round was not played. The opponent's score is used, since it is below their own (16.4.1)."
)
_DUMMY_AS_DRAWS = _(
    "This round was not played. The score for a draw in every round is used, "
    "since it is below their own (16.4.2)."
)
_VOLUNTARY_FIRST = _("A requested bye or a forfeit loss is cut before a lower opponent (16.5).")
_FINAL_ROUND_DRAWN = _("All scores are taken as if the final round's games had been drawn.")
_VALUE = attrgetter("value")
_FORFEITS_COUNTED = Variant(counts_forfeits=True)


def buchholz(records: Records, variant: Variant, number: int) -> Working:
    """8.1"""
    return _after_cuts(records, variant, number, _scores_met(records, variant, number))


def fore_buchholz(records: Records, variant: Variant, number: int) -> Working:
    """8.3"""
    drawn = records.with_final_round_drawn
    working = buchholz(drawn, variant, number)
    return working if drawn is records else working._replace(steps=(_FINAL_ROUND_DRAWN, *working.steps))


def average_buchholz(records: Records, variant: Variant, number: int) -> Working:
    """8.2, which asks for no rounding."""
    return average_of_opponents(records, fore_buchholz if variant.is_fore else buchholz, PLAIN, number)


def average_of_opponents(records: Records, rule: Rule, variant: Variant, number: int) -> Working:
    """The average of that tie-break over the opponents who were met at the board."""
    parts = [
        Part(round_number, value, opponent)
        for round_number, opponent, _result in records.games(number)
        if (value := records.shared(rule, variant, opponent).value) is not None
    ]
    return averaged(parts)


def sonneborn_berger(records: Records, variant: Variant, number: int) -> Working:
    """9.1"""
    return extended_sonneborn_berger(records, records, variant, number)


def extended_sonneborn_berger(records: Records, scored: Records, variant: Variant, number: int) -> Working:
    """13.2: for teams, the opponents' totals and the points `scored` may be in different scores."""
    rounds, parts = scored.rounds[number], []
    for round_number, score, opponent, note, _factors in _scores_met(records, variant, number):
        points = rounds[round_number - 1].points
        parts.append(Part(round_number, score * points, opponent, note, (score, points)))
    return _after_cuts(records, variant, number, parts)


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


def _scores_met(records: Records, variant: Variant, number: int) -> Sequence[Part]:
    """The opponent's score in each round. Buchholz, Sonneborn-Berger and all their cuts start from it."""
    return records.shared(
        _uncut_buchholz, _FORFEITS_COUNTED if variant.counts_forfeits else PLAIN, number
    ).parts


def _uncut_buchholz(records: Records, variant: Variant, number: int) -> Working:
    parts, scores, adjusted = [], records.scores, records.adjusted_scores
    for each in records.rounds[number]:
        opponent = each.opponent
        if (not opponent or each.outcome in FORFEITS) and _has_dummy(records, variant, each):
            score, why = _dummy(records, number, each)
            parts.append(Part(each.number, score, each.opponent, why))
        elif opponent:
            score = adjusted[opponent]
            parts.append(Part(each.number, score, opponent, None if score == scores[opponent] else _ADJUSTED))
    return added_up(parts)


def _has_dummy(records: Records, variant: Variant, each: Round) -> bool:
    """A round robin has none: its forfeits are games, and its free rounds are nothing (15.2)."""
    return not records.is_predetermined and (
        not each.opponent or (each.outcome in FORFEITS and not variant.counts_forfeits)
    )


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


def _after_cuts(records: Records, variant: Variant, number: int, parts: Sequence[Part]) -> Working:
    """Article 14. A voluntarily unplayed round goes first, unless it adds less than the lowest (16.5)."""
    if not variant.cut_lowest:
        return added_up(parts)
    voluntary = {
        each.number
        for each in records.rounds[number]
        if each.outcome in VOLUNTARILY_UNPLAYED and _has_dummy(records, variant, each)
    }
    left, cut = sorted(parts, key=_significance), set()
    steps: tuple[Text, ...] = ()
    for _count in range(min(variant.cut_lowest, len(left))):
        lowest = left[0]
        unplayed = min([p for p in left if p.round in voluntary] or [lowest], key=_VALUE)
        chosen = unplayed if unplayed.value >= lowest.value else lowest
        if chosen.value > lowest.value:
            steps = (_VOLUNTARY_FIRST,)
        left.remove(chosen)
        cut.add(chosen.round)
    cut.update(part.round for part in left[::-1][: variant.cut_highest])
    return added_up(parts, cut, steps)


def _significance(part: Part) -> tuple[Decimal, Decimal]:
    """By the opponent's score, and then by what the round adds (14.1.1 d)."""
    return part.factors[0] if part.factors else part.value, part.value
