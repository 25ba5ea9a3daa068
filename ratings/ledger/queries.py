"""Looking people up in the national lists, and their other games for FIDE's forecasts."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from ratings.federations.models import Federation
from ratings.ledger.merging import dropped_at
from ratings.ledger.models import Edition, LedgerGame, Person, RatingList, Row, StartingRating
from ratings.ledger.people import current_people, merges_at
from ratings.rules.names import name_key

MATCHES_SHOWN = 10

_Named = TypeVar("_Named", Person, Row)


class NationalRating(NamedTuple):
    value: int
    letter: str
    source: str


class GameElsewhere(NamedTuple):
    source: str
    title: str
    last_day: date  # Of its event.
    day: date
    own: int | None
    opponent: int | None
    score: Decimal


def edition_in_force(rating_list: RatingList, day: date) -> Edition | None:
    return rating_list.published.filter(day__lte=day).last() or rating_list.published.first()


def ratings_on(rating_list: RatingList, day: date, people: Collection[int]) -> dict[int, NationalRating]:
    """A starting rating that no list has taken in yet stands in for the list's."""
    edition, found = edition_in_force(rating_list, day), {}
    merges, wanted = merges_at(rating_list.federation), set(people)
    wanted |= {duplicate for duplicate, kept in merges.items() if kept in wanted}
    if edition:
        rows = edition.rows.filter(person__in=wanted, rating__isnull=False).values_list(
            "person", "rating", "letter"
        )
        for person, rating, letter in sorted(rows, key=lambda row: row[0] not in merges):
            found[merges.get(person, person)] = NationalRating(
                rating or 0, letter, f"{rating_list.code} {edition.day}"[-40:]
            )
    loaded = StartingRating.objects.filter(
        batch__list_code=rating_list.code, batch__gt=edition.mark if edition else 0
    ).exclude(pk__in=dropped_at(rating_list.federation))
    for person, state in loaded.filter(person__in=wanted).order_by("pk").values_list("person", "state"):
        found[merges.get(person, person)] = NationalRating(state[0], state[1], rating_list.code)
    return found


def starting_games(rating_list: RatingList, records: Collection[int]) -> int:
    """Those that a sheet gave one person. The list counts them, and the ledger does not hold them."""
    loaded = StartingRating.objects.filter(batch__list_code=rating_list.code, person__in=records)
    last = loaded.exclude(pk__in=dropped_at(rating_list.federation)).order_by("pk").last()
    return int(last.state[2]) if last else 0


def people_by_id(federation: Federation, ids: Sequence[tuple[str, int | None]]) -> list[Person | None]:
    """For each pair of national and FIDE ID."""
    numbers, fide_ids = {each[0].upper() for each in ids} - {""}, {each[1] or 0 for each in ids}
    found = list(current_people(federation).filter(Q(national_id__in=numbers) | Q(fide_id__in=fide_ids)))
    by_number = {each.national_id: each for each in found if each.national_id}
    by_id = {each.fide_id: each for each in found}
    return [by_number.get(number.upper()) or by_id.get(fide_id or 0) for number, fide_id in ids]


def search_people(federation: Federation, text: str) -> list[Person]:
    return matching(current_people(federation), text)


def matching(rows: QuerySet[_Named], text: str) -> list[_Named]:
    """By national ID, or by the beginnings of a name's words."""
    words = name_key(text).split()[:5]
    named = Q(*(Q(name_key__startswith=word) | Q(name_key__contains=f" {word}") for word in words))
    found = rows.filter(named | Q(national_id=text.strip().upper()))
    return list(found.order_by("name_key")[:MATCHES_SHOWN]) if len("".join(words)) >= 3 else []


def games_elsewhere(
    list_code: str, fide_ids: Collection[int], since: date, until: date
) -> dict[int, list[GameElsewhere]]:
    """In the accepted reports of every federation here, by FIDE ID."""
    games = LedgerGame.objects.filter(
        batch__list_code=list_code, batch__replaced_by=None, batch__last_day__range=(since, until)
    )
    found: dict[int, list[GameElsewhere]] = defaultdict(list)
    ids = dict(Person.objects.filter(fide_id__in=fide_ids).values_list("pk", "fide_id"))
    latest = list(ids)
    while latest:  # Games stay under the record that they came with, also after a merge.
        merged = dict(Person.objects.filter(merged_into__in=latest).values_list("pk", "merged_into"))
        ids |= {old: ids[new] for old, new in merged.items()}
        latest = list(merged)
    for own, other in (("white", "black"), ("black", "white")):
        fields = (own, "batch__source", "batch__title", "batch__last_day", "day")
        rows = games.filter(**{f"{own}__in": ids}).values_list(
            *fields, f"{own}_rating", f"{other}_rating", f"{own}_halves"
        )
        for person, source, title, last_day, day, rating, theirs, halves in rows:
            found[ids[person] or 0].append(
                GameElsewhere(source, title, last_day, day, rating, theirs, Decimal(halves) / 2)
            )
    return found
