"""From a computed list to the rows that are stored, and back to what a player's page shows."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from config.core.terms import from_texts
from ratings.ledger.computing import Computed
from ratings.ledger.models import Edition, Row
from ratings.ledger.people import current_people
from ratings.rules.national.method import Line, Listing, State, Why, plain


def rows_of(edition: Edition, computed: Computed) -> Iterator[Row]:
    method, results = edition.rating_list.method, computed.results
    terms, ranks = from_texts(method.terms, edition.texts), dict[int | None, int]()
    before = (
        {row[0]: row[1:] for row in computed.base.rows.values_list("person", "rating", "state")}
        if computed.base
        else {}
    )
    ranked = (results[each].state.rating for each in results if computed.listings[each] is Listing.RANKED)
    for place, rating in enumerate(sorted(ranked, key=lambda rating: -(rating or 0)), 1):
        ranks.setdefault(rating, place)
    # Not `iterator`: while a read is open, SQLite refuses our writes once anyone else has written.
    for person in current_people(edition.rating_list.federation):
        if (result := results.get(person.pk)) is None:
            continue
        state, listing = result.state, computed.listings[person.pk]
        previous, old_state = before.get(person.pk, (None, State()))
        at_start = computed.at_start.get(person.pk, State()).rating
        yield Row(
            edition=edition,
            person_id=person.pk,
            name=person.name,
            name_key=person.name_key,
            national_id=person.national_id,
            club=person.listed_club,
            is_member=person.is_member,
            listing=listing,
            rank=ranks[state.rating] if listing is Listing.RANKED else None,
            rating=state.rating or method.estimate(person.birth_year, edition.day, terms),
            letter=state.letter,
            previous=previous or computed.loaded.get(person.pk),
            restated=at_start if at_start != old_state[0] else None,
            games=state.games,
            period_games=len(result.counted),
            state=state,
            facts=computed.facts[person.pk],
            lines=[_stored(line) for line in result.lines],
            working=[each.to_json() for each in result.working],
        )


def _stored(line: Line) -> list[object]:
    expected = None if line.expected is None else str(line.expected)
    return [
        line.event,
        line.day.toordinal(),
        line.opponent,
        plain(line.score),
        line.opponent_rating,
        expected,
        line.why_not,
    ]


def line_from(stored: Sequence[Any]) -> Line:
    event, day, opponent, score, rating, expected, why_not = stored
    return Line(
        event,
        date.fromordinal(day),
        opponent,
        Decimal(score),
        rating,
        expected and Decimal(expected),
        why_not and Why(why_not),
    )
