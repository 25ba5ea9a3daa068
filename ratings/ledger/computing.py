"""Works a list out from the ledger.

A published list never changes. So after a correction or a merge, the next list replays the periods from the
first one that is touched, and starts from what they would have given.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from config.core.terms import from_texts
from ratings.ledger.merging import dropped_at
from ratings.ledger.models import Batch, Edition, LedgerGame, Person, RatingList, StartingRating
from ratings.ledger.people import current_people, facts_of, merges_at
from ratings.lists.queries import list_for, people_in
from ratings.rules.national.method import Event, Facts, Game, Listing, Period, Result, State
from ratings.rules.policy.terms import EventClass
from ratings.rules.time_control import FideList

_HALVES = (Decimal(0), Decimal("0.5"), Decimal(1))


@dataclass(frozen=True)
class Computed:
    results: dict[int, Result]
    facts: dict[int, Facts]
    listings: dict[int, Listing]
    at_start: Mapping[int, State]  # After any corrections, and before any starting ratings.
    loaded: Mapping[int, int | None]  # The starting ratings of this period.
    base: Edition | None
    events: list[int]

    @property
    def digest(self) -> str:
        rows = (
            (person, *self.results[person].state[:3], int(self.listings[person])) for person in self.results
        )
        return digest_of(rows)


@dataclass(frozen=True)
class Trial:
    """A change that is not in the ledger, to see what it would do."""

    kept: Person | None = None  # As a merge would leave them.
    duplicate: int = 0
    dropped_ratings: Collection[int] = ()
    batch: Batch | None = None  # It need not be stored.
    games: Sequence[LedgerGame] = ()  # In place of that batch's.


def digest_of(rows: Iterable[tuple[int, int | None, str, int, int]]) -> str:
    return hashlib.sha256(repr(sorted(rows)).encode()).hexdigest()


def last_mark(rating_list: RatingList) -> int:
    batches = rating_list.federation.batches.filter(list_code__in=("", rating_list.code))
    return batches.order_by("-pk").values_list("pk", flat=True).first() or 0


def state_from(stored: Sequence[Any]) -> State:
    rating, letter, games, recent, pool = stored
    return State(rating, letter, games, tuple(recent), tuple((a, b, c) for a, b, c in pool))


def compute(
    target: Edition,
    mark: int,
    progress: Callable[[int], None] = lambda _percent: None,
    *,
    from_scratch: bool = False,
    trial: Trial | None = None,
) -> Computed:
    """The target's list, by the ledger as it stood at `mark`."""
    rating_list, method = target.rating_list, target.rating_list.method
    chain = [*rating_list.published.filter(is_interim=False, day__lt=target.day), target]
    batches = list(
        Batch.objects.filter(list_code=rating_list.code, pk__lte=mark).defer("moves").order_by("pk")
    )
    federation, trial = rating_list.federation, trial or Trial()
    if trial.batch and trial.batch not in batches:
        batches.append(trial.batch)
    places = {batch.pk: _place_of(batch, chain) for batch in batches}
    merges, facts = merges_at(federation, mark), _facts_for(target, trial.kept)
    dropped = dropped_at(federation, mark) | set(trial.dropped_ratings)
    if trial.kept:
        merges = {old: trial.kept.pk if new == trial.duplicate else new for old, new in merges.items()}
        merges[trial.duplicate] = trial.kept.pk
    latest = min(places[trial.batch.pk], len(chain) - 1) if trial.batch else len(chain) - 1
    start = (
        0 if from_scratch else _first_to_replay(chain[: latest + 1], batches, places, mark, merges, dropped)
    )
    stored = chain[start - 1].rows.values_list("person", "state") if start else ()
    states = {person: state_from(state) for person, state in stored}
    for place in range(start, len(chain)):
        edition, at_start = chain[place], states
        live = [b for b in batches if places[b.pk] == place and (b.replaced_by_id or mark + 1) > mark]
        own_facts = facts | _stored_facts(edition) if edition != target else facts
        loaded = _starting_states(live, merges, dropped)
        period = Period(edition.day, _events(live, merges, trial), states | loaded, own_facts)
        progress(10 + 40 * (place - start) // (len(chain) - start))
        terms = from_texts(method.terms, edition.texts)
        results = method.rate(period, terms)
        states = {person: result.state for person, result in results.items()}
    facts = {person: facts.get(person, Facts()) for person in results}
    listings = {
        person: method.listing(states[person], facts[person], target.day, terms) for person in results
    }
    events = [batch.pk for batch in live if batch.kind == Batch.Kind.GAMES]
    ratings = {person: state.rating for person, state in loaded.items()}
    return Computed(results, facts, listings, at_start, ratings, chain[-2] if chain[1:] else None, events)


def _place_of(batch: Batch, chain: Sequence[Edition]) -> int:
    """The first list that had its first version in hand, and is dated after it.

    A late report goes to the next.
    """
    method, first_seen = chain[-1].rating_list.method, batch.origin_id or batch.pk
    fitting = (
        place
        for place, each in enumerate(chain)
        if first_seen <= each.mark
        and batch.last_day <= method.last_day_counted(each.day, is_interim=each.is_interim)
    )
    return next(fitting, len(chain))


def _first_to_replay(
    chain: Sequence[Edition],
    batches: Sequence[Batch],
    places: Mapping[int, int],
    mark: int,
    merges: Mapping[int, int],
    dropped: set[int],
) -> int:
    """The list before it took in every correction and merge that touches it."""
    federation = chain[-1].rating_list.federation
    for place in range(len(chain) - 1, 0, -1):
        seen = chain[place - 1].mark
        is_corrected = any(
            min(places[batch.pk], places[batch.replaced_by_id]) < place
            for batch in batches
            if batch.replaced_by_id and seen < batch.replaced_by_id <= mark
        )
        switched = StartingRating.objects.filter(pk__in=dropped ^ dropped_at(federation, seen))
        is_corrected |= any(
            places.get(batch, place) < place for batch in switched.values_list("batch", flat=True)
        )
        then = merges_at(federation, seen)
        # Those who have been merged or separated since, as that list knew them.
        touched = {then.get(each, each) for each in {*then, *merges} if then.get(each) != merges.get(each)}
        if not is_corrected and not chain[place - 1].rows.filter(person__in=touched).exists():
            return place
    return 0


def _stored_facts(edition: Edition) -> dict[int, Facts]:
    return {person: Facts(*facts) for person, facts in edition.rows.values_list("person", "facts")}


def _facts_for(target: Edition, changed: Person | None) -> dict[int, Facts]:
    """A published list keeps those of its day."""
    federation = target.rating_list.federation
    people = [*current_people(federation), *filter(None, [changed])]
    listed = fide_ratings(target.day, {each.fide_id for each in people if each.fide_id})
    facts = {
        each.pk: Facts(
            *facts_of(each, federation.code)[:3], *listed.get(each.fide_id or 0, each.last_fide_ratings or ())
        )
        for each in people
    }
    return facts | _stored_facts(target) if target.published_at else facts


def fide_ratings(day: date, ids: set[int]) -> dict[int, tuple[int, int]]:
    """Rapid and standard, from the lists in force on the eve."""
    found: dict[int, list[int]] = defaultdict(lambda: [0, 0])
    for place, fide_list in enumerate((FideList.RAPID, FideList.STANDARD)):
        if listing := list_for(fide_list, date.fromordinal(day.toordinal() - 1)):
            for fide_id, person in people_in(listing.state, ids).items():
                found[fide_id][place] = person.rating_on(fide_list)[0] or 0
    return {fide_id: (rapid, standard) for fide_id, (rapid, standard) in found.items()}


def _events(batches: Sequence[Batch], merges: Mapping[int, int], trial: Trial) -> list[Event]:
    def rated(day: date, white: int, black: int, for_white: int, for_black: int) -> Game:
        white, black = merges.get(white, white), merges.get(black, black)
        return Game(day, white, black, _HALVES[for_white], _HALVES[for_black])

    games: dict[int, list[Game]] = {batch.pk: [] for batch in batches if batch.kind == Batch.Kind.GAMES}
    keys, fields = list(games), ("batch", "day", "white", "black", "white_halves", "black_halves")
    for start in range(0, len(keys), 500):
        rows = LedgerGame.objects.filter(batch__in=keys[start : start + 500]).order_by("pk")
        for row in rows.values_list(*fields):
            games[row[0]].append(rated(*row[1:]))
    if trial.batch and trial.batch.pk in games:
        games[trial.batch.pk] = [
            rated(each.day, each.white_id, each.black_id, each.white_halves, each.black_halves)
            for each in trial.games
        ]
    return [
        Event(each.pk, EventClass(each.event_class), games[each.pk]) for each in batches if each.pk in games
    ]


def _starting_states(
    batches: Sequence[Batch], merges: Mapping[int, int], dropped: set[int]
) -> dict[int, State]:
    loaded = [batch.pk for batch in batches if batch.kind == Batch.Kind.RATINGS]
    rows = StartingRating.objects.filter(batch__in=loaded).order_by("pk").values_list("pk", "person", "state")
    return {merges.get(person, person): state_from(state) for pk, person, state in rows if pk not in dropped}
