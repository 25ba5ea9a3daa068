"""One person's games in the ledger, and how they have changed."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Q, QuerySet

from ratings.ledger.merging import records_of
from ratings.ledger.models import Batch, Edition, LedgerGame, Person
from ratings.ledger.people import merges_at


class OwnGame(NamedTuple):
    game: LedgerGame
    is_white: bool
    opponent: Person
    score: Decimal  # Out of 1.


class ChangedGame(NamedTuple):
    batch: Batch
    day: date
    opponent: Person
    before: Decimal | None  # In the list's own points. None: the game was not theirs, or not recorded.
    after: Decimal | None


def games_of(keys: Collection[int]) -> QuerySet[LedgerGame]:
    """Of every version and every list."""
    return LedgerGame.objects.filter(Q(white__in=keys) | Q(black__in=keys))


def one_of_each(games: QuerySet[LedgerGame]) -> list[LedgerGame]:
    """Those in force, the latest first. An event has its games once for each list: the fullest is taken."""
    found = list(games.filter(batch__replaced_by=None).select_related("batch").defer("batch__moves"))
    counts = Counter(each.batch for each in found)
    fullest = {batch.source: batch for batch in sorted(counts, key=lambda each: (counts[each], -each.pk))}
    chosen = [each for each in found if fullest[each.batch.source] == each.batch]
    return sorted(
        chosen, key=lambda each: (each.batch.last_day, each.batch_id, each.day, each.pk), reverse=True
    )


def shown_games(games: Sequence[LedgerGame], keys: Collection[int]) -> list[OwnGame]:
    people = Person.objects.in_bulk({key for each in games for key in (each.white_id, each.black_id)})
    return [
        OwnGame(each, True, people[each.black_id].survivor, Decimal(each.white_halves) / 2)
        if each.white_id in keys
        else OwnGame(each, False, people[each.white_id].survivor, Decimal(each.black_halves) / 2)
        for each in games
    ]


def restated_by(edition: Edition, person: Person) -> list[ChangedGame]:
    """The games of earlier periods that this list has otherwise than the list that it builds on."""
    base = edition.rating_list.published.filter(is_interim=False, day__lt=edition.day).last()
    return _changes(base, person, edition.mark) if base else []


def corrected_since(edition: Edition, person: Person) -> list[ChangedGame]:
    return _changes(edition, person.survivor, None, own_before=person) if edition.published_at else []


def _changes(
    edition: Edition, person: Person, mark: int | None, own_before: Person | None = None
) -> list[ChangedGame]:
    """Only in the events that were counted by this edition, so that nothing unpublished is shown."""
    rating_list = edition.rating_list
    lists = rating_list.published.filter(day__lte=edition.day).values_list("events", flat=True)
    counted = {key for events in lists for key in events}
    origins = Batch.objects.filter(list_code=rating_list.code).values_list("pk", "origin")
    events = {origin or key for key, origin in origins if key in counted}
    before = _scores(edition, own_before or person, edition.mark, events)
    after = _scores(edition, person, mark, events)
    batches, points = Batch.objects.defer("moves"), Decimal(getattr(rating_list.terms, "win_points", 1)) / 2
    gone, come, changed = list((before - after).elements()), list((after - before).elements()), []
    for meeting in sorted({each[:3] for each in (*gone, *come)}):
        batch, opponent = batches.get(pk=meeting[1]), Person.objects.get(pk=meeting[2])
        old, new = ([points * each[3] for each in side if each[:3] == meeting] for side in (gone, come))
        changed += [ChangedGame(batch, meeting[0], opponent, *pair) for pair in zip_longest(old, new)]
    return changed


def _scores(
    edition: Edition, person: Person, mark: int | None, events: Collection[int]
) -> Counter[tuple[date, int, int, int]]:
    """Day, event, opponent and halves. The opponent is who they are today, so their merges change nothing."""
    federation = edition.rating_list.federation
    today = merges_at(federation)
    if mark is None:
        keys, in_force = records_of(person), Q(batch__replaced_by=None)
    else:
        keys = [person.pk, *(old for old, new in merges_at(federation, mark).items() if new == person.pk)]
        in_force = Q(batch__lte=mark) & (Q(batch__replaced_by=None) | Q(batch__replaced_by__gt=mark))
    games = games_of(keys).filter(in_force, batch__list_code=edition.rating_list.code)
    fields = ("day", "batch", "batch__origin", "white", "black", "white_halves", "black_halves")
    scores = Counter[tuple[date, int, int, int]]()
    for day, batch, origin, white, black, for_white, for_black in games.values_list(*fields):
        opponent, halves = (black, for_white) if white in keys else (white, for_black)
        if (origin or batch) in events:
            scores[day, origin or batch, today.get(opponent, opponent), halves] += 1
    return scores
