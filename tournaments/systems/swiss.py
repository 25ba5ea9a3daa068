"""FIDE Dutch (C.04.3), with or without Baku acceleration (C.04.7)."""

from collections.abc import Iterable

from config.core.text import Text, _
from tournaments.crosstable import Crosstable, System
from tournaments.pairing.baku import accelerated, suits_baku
from tournaments.pairing.breaches import breaches
from tournaments.pairing.history import due_white, history_of
from tournaments.pairing.pairing import Pairing
from tournaments.results import Scoring
from tournaments.sports import SPORTS, Sport
from tournaments.systems.base import Engine, PairingSystem

_FLOAT = _(
    "The scores differ, so the higher player floats down: their score group had an odd number of "
    "players, or could not be paired within itself. The rules avoid floating the same way twice "
    "within two rounds."
)
_ONE_GROUP = _(
    "Both are in one score group. Its top half meets its bottom half, in order, and that is changed "
    "as little as needed to avoid rematches, meet colour preferences and let everyone else be "
    "paired."
)


class Dutch(PairingSystem):
    position = 10
    uses_engine = has_score_groups = draws_initial_colour = scores_own_games_only = True
    pairs_teams = True
    allows_rematches = False
    renumbers_until = 3  # C.04.2 2.3

    def team_label_in(self, sport: Sport) -> Text:
        if not sport.follows_fide:
            return self.label_in(sport)
        return _("Team Swiss (FIDE) with Baku acceleration") if self.accelerates else _("Team Swiss (FIDE)")

    def trf_code_in(self, sport: Sport) -> str:
        return self.trf_code if sport.follows_fide else "CUSTOM_SWISS"

    def pair(self, table: Crosstable, number: int, engine: Engine) -> Pairing:
        return engine(table, number)

    def breaches(
        self, table: Crosstable, number: int, boards: Iterable[tuple[int, int]], byes: Iterable[int]
    ) -> list[Text]:
        return list(breaches(self.with_virtual_points(table), number, boards, byes))

    def explain(self, table: Crosstable, number: int, white: int, black: int) -> list[Text]:
        ours, theirs = (history_of(table, each, number) for each in (white, black))
        due, rule = due_white(ours, theirs)
        reasons = [_ONE_GROUP if ours.score == theirs.score else _FLOAT, rule]
        if due not in (None, ours.player):
            reasons.append(_("By that rule the colours would be the other way round."))
        if SPORTS[table.details.sport].follows_fide:
            reasons.append(_("These rules are in FIDE's Handbook, C.04.3."))
        return reasons


class Baku(Dutch):
    """Group A goes by the start numbers of round 1, and its points by the number of rounds."""

    needs_fide = has_fixed_length = accelerates = True
    renumbers_until = 0

    def fault_of(self, scoring: Scoring) -> Text | None:
        if suits_baku(scoring):
            return None
        return _("Baku acceleration needs a win worth two draws, and a loss worth nothing.")

    def with_virtual_points(self, table: Crosstable) -> Crosstable:
        return accelerated(table)


# Plain FIDE_DUTCH is the one spelling that both editions of FIDE's table of codes have.
SYSTEMS = (
    Dutch(System.DUTCH, System.DUTCH.label, "FIDE_DUTCH"),
    Baku(System.DUTCH_BAKU, System.DUTCH_BAKU.label, "FIDE_DUTCH_BAKU"),
)
