"""The teams in a sheet of entries: a row names its player's team, and perhaps the board."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from django.db.models import Count

from config.core.sheets.reading import Reading
from config.core.text import Text, _, n_
from ratings.rules.names import caseless
from tournaments.entries.sheet import RESERVE
from tournaments.models import Tournament
from tournaments.team_rules import MAX_TEAMS
from tournaments.teams.services import largest_squad


@dataclass
class Seat:
    team: str = ""
    board: int | None = None

    @property
    def board_shown(self) -> Text | int | None:
        return _("Reserve") if (self.board or 0) >= RESERVE else self.board


class Seated(Protocol):
    number: int
    seat: Seat
    left_out: Text | None
    byes: Sequence[int]


def team_key(reading: Reading) -> str:
    """The column that names the teams. Without one of their own, each club or school is a team."""
    return "team" if "team" in reading.keys else "club"


def check_teams(reading: Reading, tournament: Tournament, rows: Sequence[Seated]) -> None:
    """Adds its problems to the reading. `rows` are those of one section of teams."""
    column = team_key(reading)
    if column not in reading.keys:
        what = _("%(name)s is for teams. Choose the column that has each player's team.", name=tournament)
        reading.complain("team-column-missing", rows[0].number, "", what)
        return
    if column != "team":
        what = _("No column is for the team, so each club or school becomes one team. Check the teams.")
        reading.complain("team-from-club", rows[0].number, column, what, is_error=False)
    _fill_teams(reading, rows, column)
    stored = tournament.teams.annotate(size=Count("places")).values_list("name", "size")
    sizes = defaultdict(int, {caseless(name): size for name, size in stored})
    limit, boards = largest_squad(tournament), dict[tuple[str, int], int]()
    for row in rows:
        if row.byes:
            what = _("Only a whole team takes a bye. Remove this, and enter the bye under Teams.")
            reading.complain("bye-impossible", row.number, "byes", what)
        if row.left_out or not (key := caseless(row.seat.team)):
            continue
        sizes[key] += 1
        if sizes[key] == limit + 1:
            what = _(
                "The squad of %(name)s would be too large. The limit is %(limit)s.",
                name=row.seat.team,
                limit=limit,
            )
            reading.complain("squad-too-large", row.number, column, what)
        if sizes[key] == 1 and len(sizes) == MAX_TEAMS + 1:
            what = n_(
                "A section holds at most %(count)s team.",
                "A section holds at most %(count)s teams.",
                count=MAX_TEAMS,
            )
            reading.complain("too-many-teams", row.number, column, what)
        board = row.seat.board
        if (
            board
            and board != RESERVE
            and (first := boards.setdefault((key, board), row.number)) != row.number
        ):
            what = _("Row %(row)s has the same board in %(name)s.", row=first, name=row.seat.team)
            reading.complain("board-repeated", row.number, "board", what)


def _fill_teams(reading: Reading, rows: Sequence[Seated], column: str) -> None:
    """People often name a team once, or merge its cells. That is assumed only of a team named once."""
    named = Counter(caseless(row.seat.team) for row in rows if row.seat.team)
    above, is_told = "", False
    for row in rows:
        if row.seat.team:
            above = row.seat.team
        elif above and named[caseless(above)] == 1:
            row.seat.team = above
            if not is_told:
                what = _(
                    "Where the team is empty, the player joins the team of the row above. Check the teams."
                )
                reading.complain("team-assumed", row.number, column, what, is_error=False)
                is_told = True
        else:
            reading.complain("team-missing", row.number, column, _("Write the name of the player's team."))
