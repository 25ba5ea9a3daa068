"""Another program makes the pairings. The players and games come with its report."""

from enum import StrEnum

from config.core.text import _
from tournaments.systems.base import PairingSystem


class _Code(StrEnum):
    INDIVIDUAL = "elsewhere"
    TEAM = "elsewhere-team"

    @property
    def is_swiss(self) -> bool:
        """Programs may ask this of any snapshot's system."""
        return False


class PairedElsewhere(PairingSystem):
    position = 90
    is_paired_here = allows_requested_byes = False
    scores_own_games_only = True


SYSTEMS = (
    PairedElsewhere(_Code.INDIVIDUAL, _("Paired elsewhere, individual"), "", ""),
    PairedElsewhere(_Code.TEAM, _("Paired elsewhere, teams"), "", "", is_team_event=True),
)
