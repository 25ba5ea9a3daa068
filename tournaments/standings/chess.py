"""Which function works out which of C.07's tie-breaks."""

from collections.abc import Sequence

from tournaments.standings import opponents, own_results, performance
from tournaments.standings.direct_encounter import direct_encounter
from tournaments.standings.records import Records, Rule
from tournaments.standings.tiebreaks import Tiebreak
from tournaments.standings.working import Working

_RULES: dict[str, Rule] = {
    "WIN": own_results.wins,
    "WON": own_results.games_won,
    "BPG": own_results.games_with_black,
    "BWG": own_results.wins_with_black,
    "PS": own_results.progressive_score,
    "REP": own_results.rounds_elected,
    "STD": own_results.standard_points,
    "TPN": own_results.start_number,
    "BH": opponents.buchholz,
    "AOB": opponents.average_buchholz,
    "FB": opponents.fore_buchholz,
    "SB": opponents.sonneborn_berger,
    "KS": opponents.koya,
    "ARO": performance.average_rating,
    "TPR": performance.performance,
    "PTP": performance.perfect_performance,
    "APRO": performance.average_performance,
    "APPO": performance.average_perfect_performance,
    "RTNG": performance.rating,
}


def work_out(records: Records, tiebreak: Tiebreak, tied: Sequence[int]) -> dict[int, Working]:
    if tiebreak.base == "DE":
        return direct_encounter(records, tiebreak.variant, tied)
    rule = _RULES[tiebreak.base]
    return {number: rule(records, tiebreak.variant, number) for number in tied}
