"""The lists of earlier years. They are shown, and no list is computed from them."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import User
from config.core.sheets.reading import Reading
from config.core.text import _
from ratings.federations.access import lock_federation
from ratings.ledger.models import HISTORY, Batch, Edition, PastRating, RatingList, Row
from ratings.ledger.people import Register
from ratings.ledger.starting import RATING_COLUMNS, person_in
from ratings.ledger.versions import add_version

_OF_TODAY = (
    "letter",
    "games",
    "recent",
    "last_played",
    "next_club",
    "league_club",
    "left_on",
    "lives_abroad",
)
PAST_COLUMNS = tuple(each for each in RATING_COLUMNS if each.key not in (*_OF_TODAY, "is_member"))


class Point(NamedTuple):
    day: date
    rating: int | None
    edition: Edition | None  # None for an earlier year's list.


def rating_history(rating_list: RatingList, people: Collection[int]) -> list[Point]:
    """Of one person's records, oldest first. Where a list has two of them, the one that stayed counts."""
    past = rating_list.past_ratings.filter(person__in=people, batch__replaced_by=None).select_related(
        "person"
    )
    rows = Row.objects.filter(edition__in=rating_list.published, person__in=people)
    rows = rows.select_related("edition", "person").defer("state", "facts", "lines", "working")
    found = [(each.person, Point(each.day, each.rating, None)) for each in past]
    found += [(each.person, Point(each.edition.day, each.rating, each.edition)) for each in rows]
    found.sort(key=lambda each: (bool(each[1].edition), bool(each[1].rating), not each[0].merged_into_id))
    points = {point.day: point for _person, point in found}
    return [points[day] for day in sorted(points)]


def past_lists(rating_list: RatingList) -> QuerySet[Batch]:
    batches = rating_list.federation.batches.filter(kind=Batch.Kind.PAST_LIST, replaced_by=None, count__gt=0)
    return batches.filter(source__startswith=f"list:{rating_list.pk}:").order_by("-last_day")


def _replace(rating_list: RatingList, day: date, ratings: dict[int, int]) -> None:
    batch = Batch(federation=rating_list.federation, kind=Batch.Kind.PAST_LIST, list_code=HISTORY)
    batch.source, batch.last_day = f"list:{rating_list.pk}:{day}", day
    add_version(batch, [])
    rows = (
        PastRating(batch=batch, rating_list=rating_list, person_id=person, day=day, rating=rating)
        for person, rating in ratings.items()
    )
    batch.count = len(PastRating.objects.bulk_create(rows, batch_size=2000))
    batch.save(update_fields=["count"])


@transaction.atomic
def load_past_list(*, actor: User, rating_list: RatingList, reading: Reading, day: date) -> int:
    """In place of any of the same day. It changes nobody's particulars, and registers nobody."""
    federation = rating_list.federation
    lock_federation(actor, federation)
    if reading.errors:
        raise Refused(_("Nothing was imported. Correct the sheet, and choose it again."))
    if day > timezone.localdate():
        raise Refused(_("That day has not come yet."))
    if first := rating_list.published.filter(day__lte=day).first():
        raise Refused(
            _("Choose a day before %(day)s, when the first list was published here.", day=first.day)
        )
    rated = [record.values for record in reading.records if record.values.get("rating")]
    if not rated:
        raise Refused(_("No row has a rating. Choose the column that holds them."))
    seen = list(map(person_in, rated))
    register = Register(federation, seen, anyone=True)
    people = register.records_for(seen, register.named(seen), registers=False)
    ratings = {person.pk: values["rating"][0] for person, values in zip(people, rated, strict=True)}
    _replace(rating_list, day, ratings)
    log(actor, federation, _("Loaded %(name)s of %(day)s as history", name=rating_list, day=day))
    return len(ratings)


@transaction.atomic
def remove_past_list(*, actor: User, rating_list: RatingList, batch_id: int) -> None:
    lock_federation(actor, rating_list.federation)
    if not (batch := past_lists(rating_list).filter(pk=batch_id).first()):
        raise Refused(_("That list has been removed or replaced meanwhile."))
    _replace(rating_list, batch.last_day, {})
    summary = _("Removed %(name)s of %(day)s from the history", name=rating_list, day=batch.last_day)
    log(actor, rating_list.federation, summary)
