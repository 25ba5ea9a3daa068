"""What a change would do to ratings. Nothing here writes, so it holds nobody up."""

from collections.abc import Collection
from copy import copy
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Max, Q
from django.utils import timezone

from config.core.terms import with_defaults
from ratings.ledger import merging
from ratings.ledger.computing import Trial, compute, last_mark
from ratings.ledger.models import Batch, Edition, LedgerGame, Person, RatingList, StartingRating


class Move(NamedTuple):
    person: Person
    before: int | None
    after: int | None


class Effect(NamedTuple):
    rating_list: RatingList
    day: date  # Of the first list that can count everything recorded so far.
    moves: list[Move]


def effect_of(rating_list: RatingList, trial: Trial, shown: Collection[int] = ()) -> Effect:
    """Those who are `shown` come first, whether or not they move."""
    mark = max(last_mark(rating_list), trial.batch.pk if trial.batch else 0)
    target = _next_list(rating_list, mark, trial)
    before, after = (
        {person: each.state.rating for person, each in compute(target, mark, trial=tried).results.items()}
        for tried in (None, trial)
    )
    moved = {each for each in {*before, *after} if before.get(each) != after.get(each)} - {trial.duplicate}
    found = Person.objects.in_bulk({*moved, *shown}).values()
    people = sorted(found, key=lambda each: (each.pk not in shown, each.name_key))
    return Effect(
        rating_list, target.day, [Move(each, before.get(each.pk), after.get(each.pk)) for each in people]
    )


def _next_list(rating_list: RatingList, mark: int, trial: Trial) -> Edition:
    method, last = rating_list.method, rating_list.published.last()
    games = Batch.objects.filter(list_code=rating_list.code, kind=Batch.Kind.GAMES, replaced_by=None)
    recorded = games.aggregate(day=Max("last_day"))["day"]
    known = [recorded, trial.batch.last_day if trial.batch else None, last.day if last else None]
    latest = max(filter(None, known), default=timezone.localdate())
    days = method.list_days(latest.year, rating_list.terms) | method.list_days(
        latest.year + 1, rating_list.terms
    )
    day = min(
        day
        for day, is_interim in days.items()
        if method.last_day_counted(day, is_interim=is_interim) >= latest and (not last or day > last.day)
    )
    texts = with_defaults(method.terms, rating_list.texts)
    return Edition(rating_list=rating_list, day=day, is_interim=days[day], mark=mark, texts=texts)


def preview_merge(kept: Person, duplicate: Person, from_duplicate: dict[str, Any]) -> list[Effect]:
    """On each list that knows either of the two."""
    values, dropped = merging.decide(kept, duplicate, from_duplicate)
    merged, keys = copy(kept), [*merging.records_of(kept), *merging.records_of(duplicate)]
    vars(merged).update(values)
    trial = Trial(kept=merged, duplicate=duplicate.pk, dropped_ratings=[each.pk for each in dropped])
    games = LedgerGame.objects.filter(Q(white__in=keys) | Q(black__in=keys), batch__replaced_by=None)
    loaded = StartingRating.objects.filter(person__in=keys)
    codes = {code for rows in (games, loaded) for code in rows.values_list("batch__list_code", flat=True)}
    return [effect_of(each, trial, [kept.pk]) for each in kept.federation.rating_lists.filter(code__in=codes)]
