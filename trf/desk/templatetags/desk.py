from datetime import date

from django import template
from django.template import RequestContext

from config.core.changelog import key_of
from config.core.models import User
from ratings.federations.access import federations_of
from ratings.ledger.models import Batch
from ratings.rules.deadlines import list_dates
from tournaments.crosstable import Crosstable
from tournaments.models import ReportingPeriod, Tournament, lists_label
from trf.complaints.cases import waiting_for
from trf.desk import counting, queries
from trf.desk.dockets import stale, try_to_refresh
from trf.desk.matching import Matching, match_report
from trf.desk.models import Docket, Dossier
from trf.desk.services import possible_lists
from trf.desk.taking_back import obstacle_to_taking_back
from trf.reports.models import Submission
from trf.reports.progress import Progress

register = template.Library()
register.filter("tallies", counting.tallies_of)
register.filter("recorded_tallies", counting.recorded_tallies)


@register.simple_tag
def desk_summary(user: object) -> dict[str, int] | None:
    """None for someone who has no desk."""
    if not isinstance(user, User) or not queries.has_desk(user):
        return None
    applications, reports = queries.applications_for(user).count(), queries.submissions_for(user).count()
    total = applications + reports + len(waiting_for(user))
    return {"applications": applications, "reports": reports, "total": total}


@register.inclusion_tag("ratings/desk_heading.html", takes_context=True)
def desk_heading(context: RequestContext, officer: User) -> dict[str, object]:
    """For a page that officers share with others, and that belongs to no one federation."""
    federations = list(federations_of(officer))
    chosen = queries.chosen_among(federations, context.request.GET.get("federation"))
    federation = chosen[0] if len(chosen) == 1 else None
    return {"request": context.request, "federations": federations, "federation": federation}


@register.simple_tag
def dossier_of(
    tournament: Tournament, table: Crosstable | None = None, progress: Progress | None = None
) -> Dossier | None:
    """`table` and `progress` are what the page has worked out since it read the tournament's row."""
    if stale(Tournament.objects.filter(pk=tournament.pk)).exists():
        try_to_refresh(tournament, table, progress)
    return Dossier.objects.filter(tournament=tournament).first()


@register.simple_tag
def dockets_of(tournament: Tournament) -> list[tuple[Docket, Submission | None]]:
    """Call `dossier_of` first."""
    dockets = (
        Docket.objects.filter(period__tournament=tournament)
        .select_related("period")
        .order_by("period__month")
    )
    rows = [(each, Submission.latest_of(each.period) if each.period.is_closed else None) for each in dockets]
    return [(each, submission) for each, submission in rows if submission or _has_facts(each)]


def _has_facts(docket: Docket) -> bool:
    has_target = docket.target_list and docket.is_on_board
    return bool(docket.deadlines or docket.period.fide_event_code or has_target)


@register.simple_tag
def lists_after(period: ReportingPeriod) -> list[tuple[date, bool]]:
    """Those that FIDE may have rated it on, each with whether it is the target."""
    months = possible_lists(period)
    return [(month, month == list_dates(period.last_day).target) for month in months]


@register.simple_tag
def can_be_taken_back(submission: Submission) -> bool:
    return obstacle_to_taking_back(submission) is None


@register.simple_tag
def matching_before_acceptance(submission: Submission, may_review: bool) -> Matching | None:
    """Only officers see the register."""
    is_waiting = submission.state == Submission.State.SUBMITTED
    return match_report(submission.report) if may_review and is_waiting else None


@register.filter
def waiting_players(period: ReportingPeriod) -> int:
    return period.matches.filter(is_waiting=True).count()


@register.simple_tag
def ledger_entries(period: ReportingPeriod) -> list[tuple[Batch, str]]:
    batches = Batch.objects.filter(source=key_of(period), replaced_by=None).order_by("pk")
    return [(each, lists_label([each.list_code])) for each in batches]
