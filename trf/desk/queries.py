"""What waits for an officer. An administrator sees every federation's."""

from django.db.models import QuerySet

from config.core.models import User
from tournaments.models import Registration, Tournament
from trf.reports.models import Submission


def has_desk(user: User) -> bool:
    return user.is_superuser or user.offices.exists()


def tournaments_for(user: User) -> QuerySet[Tournament]:
    known = Tournament.objects.exclude(registration=Registration.DRAFT).select_related("event__federation")
    return known if user.is_superuser else known.filter(event__federation__officers__user=user)


def applications_for(user: User) -> QuerySet[Tournament]:
    """Those that start soonest have the least notice left."""
    return tournaments_for(user).filter(registration=Registration.APPLIED).order_by("start_date", "id")


def submissions_for(user: User) -> QuerySet[Submission]:
    waiting = Submission.objects.filter(
        state=Submission.State.SUBMITTED, report__tournament__in=tournaments_for(user)
    )
    rows = waiting.select_related("report__tournament__event__federation", "submitted_by")
    return rows.defer("report__data", "report__stored_findings").order_by(
        "report__tournament__end_date", "id"
    )
