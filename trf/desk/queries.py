"""What waits for an officer. An administrator sees every federation's."""

from django.db.models import QuerySet

from config.core.models import User
from tournaments.models import NEVER_APPLIED, Registration, Tournament
from trf.reports.models import Submission


def has_desk(user: User) -> bool:
    return user.is_superuser or user.offices.exists()


def tournaments_for(user: User) -> QuerySet[Tournament]:
    known = Tournament.objects.exclude(NEVER_APPLIED)
    return known if user.is_superuser else known.filter(event__federation__officers__user=user)


def applications_for(user: User) -> QuerySet[Tournament]:
    return tournaments_for(user).filter(registration=Registration.APPLIED)


def submissions_for(user: User) -> QuerySet[Submission]:
    return Submission.objects.filter(
        state=Submission.State.SUBMITTED,
        report__tournament__in=tournaments_for(user).exclude(rating_lists=[]),
    )
