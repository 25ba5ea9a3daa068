import random
from dataclasses import replace

import pytest

from tests.tournaments.tiebreaks.events import CODES, random_event
from tournaments.standings.ranking import Ranking, rank_players


def values_by_code(table, codes):
    standings = rank_players(replace(table, tiebreaks=tuple(codes)))
    return {
        (place.player.number, tiebreak.code): value
        for place in standings.places
        for tiebreak, value in zip(standings.tiebreaks, place.tiebreaks, strict=True)
        if tiebreak.base != "DE"
    }


@pytest.mark.parametrize("seed", range(6))
def test_no_value_but_direct_encounter_depends_on_the_list(seed):
    table = random_event(seed)
    alone = {key: value for code in CODES for key, value in values_by_code(table, [code]).items()}
    shuffled = random.Random(seed).sample(CODES, len(CODES))
    assert values_by_code(table, shuffled) == alone
    assert values_by_code(table, reversed(shuffled)) == alone


@pytest.mark.parametrize("seed", range(6))
def test_the_working_leads_to_the_value_in_the_standings(seed):
    table = replace(random_event(seed), tiebreaks=("DE", "WIN", "DE/P", *CODES))
    ranking = Ranking(table, table.completed_rounds)
    for place in ranking.standings.places:
        workings = ranking.workings(place.player.number)
        for tiebreak, value, working in zip(
            ranking.standings.tiebreaks, place.tiebreaks, workings, strict=True
        ):
            kept = [part.value for part in working.parts if part.round not in working.cut]
            assert all(map(str, working.steps))
            if tiebreak.base in ("AOB", "ARO", "APRO", "APPO") and kept:
                assert abs(value - sum(kept) / len(kept)) <= (0.0051 if tiebreak.base == "AOB" else 0.5)
            elif tiebreak.base in ("AOB", "ARO", "APRO", "APPO", "TPR", "PTP", "DE"):
                assert (value, bool(working.steps)) == (working.value, True)
            elif tiebreak.base not in ("TPN", "RTNG"):
                assert value == sum(kept)
