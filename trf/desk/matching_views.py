"""The page on which an officer sees and decides who a report's players are."""

from collections.abc import Mapping

from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.urls import reverse

from config.core.errors import Refused
from config.core.forms import ReasonForm
from config.core.pages import numbers_in
from config.core.roles import Action
from config.core.text import _
from tournaments.pages import TournamentPage, tournament_view
from trf.desk.counting import tallies_of
from trf.desk.decisions import confirm_matches, takes_decisions
from trf.desk.matching import Line, match_report
from trf.desk.services import decide_on_report
from trf.reports.models import Report, Submission

_FIELD = "player_"


def _choices(posted: QueryDict) -> dict[int, int | None]:
    """Whoever is left for later has none."""
    choices: dict[int, int | None] = {}
    for name in posted:
        number = name.removeprefix(_FIELD)
        if name.startswith(_FIELD) and number.isdecimal() and len(number) < 6:
            if keys := numbers_in(posted, name):
                choices[int(number)] = keys[0]
            elif posted[name] == "new":
                choices[int(number)] = None
    return choices


@transaction.atomic
def _save(page: TournamentPage, report: Report) -> HttpResponse:
    posted, actor = page.request.POST, page.actor
    confirm_matches(actor=actor, report=report, choices=_choices(posted), seen=posted.get("shown", ""))
    if "accept" not in posted:
        url = reverse("report_players", args=[report.tournament_id, report.pk])
        return page.done(_("Your decisions are saved."), url)
    if undecided := match_report(report).undecided:
        raise Refused(
            _("Decide who %(name)s is before you accept the report.", name=undecided[0].player.name)
        )
    reason = ReasonForm(posted).reason_given()
    decide_on_report(actor=actor, report=report, accept=True, reason=reason, seen=posted.get("seen"))
    return page.done(_("The report is accepted."), report.get_absolute_url())


@tournament_view(Action.REVIEW)
def report_players(page: TournamentPage, report_id: int) -> HttpResponse:
    report, problem = page.tournament.reports.get(pk=report_id), None
    if not report.is_fit and not report.waits_for_ids:
        raise Refused(_("This file is not fit for rating, so its players are not matched."))
    if page.request.method == "POST":
        try:
            return _save(page, report)
        except Refused as refusal:
            problem = refusal.args[0]
    matching = match_report(report)
    chosen: Mapping[int, int | None] = _choices(page.request.POST) if problem else matching.proposed
    alternatives = matching.alternatives()

    def rows(lines: list[Line]) -> list[dict[str, object]]:
        return [
            {
                "line": line,
                "field": f"{_FIELD}{line.player.number}",
                "candidates": alternatives[line.player.number],
                "chosen": chosen.get(line.player.number, "later") or "new",
            }
            for line in lines
        ]

    return page.render(
        "trf/report_players.html",
        report=report,
        problem=problem,
        matching=matching,
        undecided=rows(matching.undecided),
        matched=rows(sorted(matching.matched, key=lambda line: not line.has_other_name)),
        new=rows(matching.new),
        tallies=tallies_of(matching.as_proposed()),
        is_open=takes_decisions(report),
        is_waiting=Submission.objects.filter(report=report, state=Submission.State.SUBMITTED).exists(),
    )
