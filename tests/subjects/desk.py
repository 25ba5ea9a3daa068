"""The page on which an officer decides who a report's players are."""

from django.urls import reverse

ALLOWED = {"report_players": {"officer"}}
EXEMPT = {
    "desk.IssuedId.birth",
    "desk.NewcomerDecision.one",
    "desk.NewcomerDecision.other",
    "desk.PlayerMatch.mark",
    "desk.PlayerMatch.name_mark",
    "desk.PlayerMatch.given",
}


def stages(cast, user):
    tournament = cast.finished(days_ahead=90)
    report = cast.submit(tournament)
    yield user, [reverse("report_players", args=[tournament.pk, report.pk])]
