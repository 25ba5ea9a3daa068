"""What must survive a move, in terms that do not depend on how a version stores it."""

from hashlib import sha256
from pathlib import Path

from config.core.models import LogEntry, User
from ratings.lists.models import ListedPlayer
from tournaments.data.clubs import Member
from tournaments.entries.models import Payment
from tournaments.models import Event
from tournaments.series.models import Leg
from tournaments.snapshot import snapshot_of
from tournaments.standings.scores import points_so_far
from trf.reports.models import Report

RELEASED = Path(__file__).parents[1] / "released"


def _facts_of_teams(teams):
    return {
        "teams": [f"{team.name} {[place.player for place in team.squad]}" for team in teams.teams],
        "matches": [
            f"{match.round}:{match.home}-{match.away} {match.forfeit} "
            + " ".join(f"{board.home}-{board.away}={board.result}" for board in match.boards)
            for match in teams.matches
        ],
    }


def _facts_of_ladder(table):
    return {"totals": [f"{number} {total:.2f}" for number, total in sorted(points_so_far(table).items())]}


def _rows(model, *columns):
    return sorted(" ".join(map(str, row)) for row in model.objects.values_list(*columns))


def facts_of_event(event):
    facts = []
    for section in event.tournaments.all():
        table = snapshot_of(section).table
        facts.append(
            {
                "name": str(section),
                "rounds": [f"{each.date} {each.time} {each.state}" for each in section.rounds.all()],
                "players": [
                    f"{p.name} {p.fide_id} {p.rating} {table.points(p.number)}" for p in table.players
                ],
                "games": " ".join(f"{g.round}:{g.white}-{g.black}={g.result}" for g in table.games),
            }
            | (_facts_of_teams(table.teams) if table.teams else {})
            | (_facts_of_ladder(table) if table.keizer else {})
        )
    return facts


def facts_of_installation():
    return {
        "accounts": sorted(User.objects.values_list("email", flat=True)),
        "events": [facts_of_event(event) for event in Event.objects.order_by("pk")],
        "listed_players": ListedPlayer.objects.count(),
        "log": LogEntry.objects.count(),
        "reports": sorted(sha256(report.data).hexdigest() for report in Report.objects.all()),
        "members": _rows(Member, "club__name", "family_name", "given_name", "rating", "joined_on", "token"),
        "series": _rows(Leg, "series__name", "event__name"),
        "payments": _rows(Payment, "event__name", "entry__family_name", "amount", "method"),
    }
