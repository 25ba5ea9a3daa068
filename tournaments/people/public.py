"""What is public about people. Everything that a record or the search shows starts from these queries."""

from typing import Any

from django.db.models import BigIntegerField, Case, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Cast, Coalesce, Concat, Substr

from ratings.ledger.models import Batch, Edition, LedgerGame, PastRating, Person, Row
from ratings.rules.national.method import Listing
from tournaments.data.players import Entry
from tournaments.events.listing import accepted_events
from tournaments.models import ReportingPeriod

_PERIOD = "reportingperiod:"  # A batch's source, before the period's key.


def entries(*, listed_only: bool = False) -> QuerySet[Entry]:
    return Entry.objects.filter(
        Exists(accepted_events(listed_only=listed_only).filter(pk=OuterRef("tournament__event")))
    )


def published_rows() -> QuerySet[Row]:
    return Row.objects.filter(edition__published_at__isnull=False)


def listed_rows() -> QuerySet[Row]:
    return published_rows().exclude(listing=Listing.NONE)


def past_ratings() -> QuerySet[PastRating]:
    """Of the lists that a federation published before it came here."""
    return PastRating.objects.filter(batch__replaced_by=None)


def batches(*, listed_only: bool = False) -> QuerySet[Batch]:
    """The games of a public event's accepted report. Without an event: history, and what a list counts."""
    period_id = Case(
        When(source__startswith=_PERIOD, then=Cast(Substr("source", len(_PERIOD) + 1), BigIntegerField()))
    )
    period = ReportingPeriod.objects.filter(pk=OuterRef("period_id"))
    shown = accepted_events(listed_only=listed_only).filter(tournaments=OuterRef("tournament_id"))
    counting = Edition.objects.filter(
        rating_list__code=OuterRef("list_code"),
        published_at__isnull=False,
        mark__gte=OuterRef("pk"),
        day__gt=OuterRef("last_day"),
    )
    is_published = Q(kind=Batch.Kind.HISTORY) | Exists(counting)
    return (
        Batch.objects.alias(period_id=period_id)
        .annotate(tournament_id=Subquery(period.values("tournament")))
        .filter(Exists(shown) | Q(is_published, tournament_id=None), replaced_by=None)
    )


def with_public_name(people: QuerySet[Person], *, listed_only: bool = False) -> QuerySet[Person]:
    """Adds `public_name`, which is None for someone with nothing public.

    The register's name comes last: anyone can type an ID into an entry, and must not learn whose it is.
    """
    rows = listed_rows() if listed_only else published_rows()
    on_a_list = rows.filter(person=OuterRef("pk")).order_by("-edition__day")
    as_entered = (
        entries(listed_only=listed_only)
        .filter(person=OuterRef("pk"))
        .order_by("-tournament__start_date", "-pk")
        .annotate(
            full_name=Case(
                When(given_name="", then="family_name"),
                default=Concat("family_name", Value(", "), "given_name"),
            )
        )
    )
    games = LedgerGame.objects.filter(Exists(batches(listed_only=listed_only).filter(pk=OuterRef("batch"))))
    has_played = Exists(games.filter(white=OuterRef("pk"))) | Exists(games.filter(black=OuterRef("pk")))
    return people.annotate(
        public_name=Coalesce(
            Subquery(on_a_list.values("name")[:1]),
            Subquery(as_entered.values("full_name")[:1]),
            Case(When(has_played | Exists(past_ratings().filter(person=OuterRef("pk"))), then="name")),
        )
    )


def names_of(
    people: QuerySet[Person], *, listed_only: bool = False, most: int | None = None
) -> dict[int, str]:
    """Of those with something public. By ID, so that the database can stop at `most`."""
    named: QuerySet[Any] = with_public_name(people, listed_only=listed_only)
    if most is not None:  # The filter repeats the long expression, which is slow to build.
        named = named.filter(public_name__isnull=False)
    rows = named.order_by("pk").values_list("pk", "public_name")[:most]
    return {pk: name for pk, name in rows if name is not None}
