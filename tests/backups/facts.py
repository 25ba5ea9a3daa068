"""What must survive a move, in terms that do not depend on how a version stores it."""

from hashlib import sha256
from pathlib import Path

from config.core.models import LogEntry, User
from ratings.lists.models import ListedPlayer
from tournaments.models import Event
from tournaments.snapshot import snapshot_of
from trf.reports.models import Report

RELEASED = Path(__file__).parents[1] / "released"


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
        )
    return facts


def facts_of_installation():
    return {
        "accounts": sorted(User.objects.values_list("email", flat=True)),
        "events": [facts_of_event(event) for event in Event.objects.order_by("pk")],
        "listed_players": ListedPlayer.objects.count(),
        "log": LogEntry.objects.count(),
        "reports": sorted(sha256(report.data).hexdigest() for report in Report.objects.all()),
    }
