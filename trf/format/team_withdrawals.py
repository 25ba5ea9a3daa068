"""A team's withdrawal, as a `###` comment.

Record 240 shows one only for rounds that are not paired yet. In the others it looks like byes or forfeits.
"""

import re
from collections.abc import Iterable

from tournaments.team_table import TeamTable

_NOTE = re.compile(r"Team (\d{1,4}) withdrew from round (\d{1,3})", re.ASCII)


def withdrawal_notes(teams: TeamTable) -> list[str]:
    left = (team for team in teams.teams if team.withdrawn_from)
    return [f"Team {team.number} withdrew from round {team.withdrawn_from}" for team in left]


def noted_withdrawals(notes: Iterable[str], teams: TeamTable, rounds: int) -> dict[int, int]:
    """The first round missed, by team. Another program may keep the comment of a team that has returned."""
    noted = {int(found[1]): int(found[2]) for note in notes if (found := _NOTE.fullmatch(note))}
    for match in (each for each in teams.matches if not each.forfeit):
        for team in (match.home, match.away):
            if match.round >= noted.get(team, 0):
                noted.pop(team, None)
    return {team: first for team, first in noted.items() if team in teams.by_number and 1 <= first <= rounds}
