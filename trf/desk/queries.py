"""What waits for an officer. An administrator sees every federation's."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from config.core.models import User
from ratings.federations.models import Federation
from tournaments.models import NEVER_APPLIED, Registration, Tournament
from trf.desk.models import PlayerMatch
from trf.reports.models import Report, Submission

_HELD_BACK_SHOWN = 10


def has_desk(user: User) -> bool:
    return user.is_superuser or user.offices.exists()


def chosen_among(federations: list[Federation], key: str | None) -> list[Federation]:
    return [each for each in federations if str(each.pk) == key] or federations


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


def with_waiting_players(federations: Iterable[Federation]) -> QuerySet[Report]:
    """The oldest accepted reports of which some games are held back."""
    passed = Report.objects.filter(submission__state__in=Submission.PASSED)
    later = passed.filter(period=OuterRef("period"), version__gt=OuterRef("version"))
    reports = passed.filter(
        ~Exists(later),
        period__in=PlayerMatch.objects.filter(is_waiting=True).values("period"),
        tournament__event__federation__in=federations,
    )
    shown = reports.select_related("period__tournament__event").defer("data", "stored_findings")
    return shown.order_by("pk")[:_HELD_BACK_SHOWN]
