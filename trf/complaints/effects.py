"""Forecasts of what upholding a complaint does to the two players' ratings."""

from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

from ratings.ledger.computing import state_from
from ratings.ledger.models import LedgerGame, RatingList
from ratings.ledger.people import facts_of
from ratings.rules.elo import NEWCOMER_GAMES, k_factor, rate_game, rating_change
from ratings.rules.national.method import Event, Facts, Period, State
from ratings.rules.policy.terms import EventClass
from tournaments.crosstable import Crosstable
from tournaments.data.rounds import Game
from tournaments.models import FIDE_LISTS, Tournament
from tournaments.players.register import may_see_register, published_rows
from tournaments.rating.national import games_played
from tournaments.results import Result
from tournaments.rounds.consequences import consequence_of
from tournaments.snapshot import snapshot_of
from trf.complaints.cases import Case, halves_of


class Effect(NamedTuple):
    list_name: str
    name: str
    now: Decimal | int  # A change of rating.
    corrected: Decimal | int


def effects_of(case: Case, *, with_national: bool) -> list[Effect]:
    game, tournament = case.game, case.tournament
    if not game or not tournament:
        return list(_of_one_game(case, case.ledger_game)) if case.ledger_game else []
    effects = []
    if fide_list := tournament.fide_list:
        changes = consequence_of(tournament, game, case.wanted, for_rating_only=True).rating_changes
        effects += [Effect(str(fide_list.label), *change) for change in changes]
    own_list = RatingList.objects.filter(code=tournament.national_code).first()
    if with_national and own_list and own_list.method.is_computed:
        effects += _national(tournament, own_list, game, case.wanted)
    return effects


def _national(
    tournament: Tournament, rating_list: RatingList, game: Game, wanted: Result
) -> Iterator[Effect]:
    """From this event alone. Only published ratings are used, since the player sees it too."""
    rows = dict(published_rows(tournament, [rating_list]).values_list("person", "state"))
    states, facts, code = {}, {}, rating_list.federation.code
    knows_register = may_see_register(tournament)
    entries = tournament.entries.select_related("person__merged_into")
    for entry in entries:
        person = entry.person.survivor if entry.person else None
        stored = rows.get(person.pk) if person else None
        states[entry.start_number] = state_from(stored) if stored else State()
        facts[entry.start_number] = facts_of(person, code) if person and knows_register else Facts()

    def ratings(table: Crosstable) -> dict[int, int | None]:
        event = Event(0, EventClass(tournament.event_class), [each for _round, each in games_played(table)])
        period = Period(tournament.end_date + timedelta(days=1), [event], states, facts)
        results = rating_list.method.rate(period, rating_list.terms)
        return {number: each.state.rating for number, each in results.items()}

    table = snapshot_of(tournament).table
    changed = table.with_result(game.round.number, game.white.start_number, wanted)
    now, corrected = ratings(table.for_rating()), ratings(changed.for_rating())
    for entry in (game.white, game.black):
        number = entry.start_number
        start, before, after = states[number].rating, now[number], corrected[number]
        if start and before and after:
            yield Effect(rating_list.name, entry.name, before - start, after - start)


def _of_one_game(case: Case, game: LedgerGame) -> Iterator[Effect]:
    """For FIDE, from an uploaded report. That has no K, so rating and age give an estimate (B.02 8.3.3)."""
    if not (fide_list := FIDE_LISTS.get(game.batch.list_code)):
        return
    wanted = halves_of(case.wanted) or (None, None)
    sides = (
        (game.white, game.white_rating, game.black_rating, game.white_halves),
        (game.black, game.black_rating, game.white_rating, game.black_halves),
    )
    for side, (person, own, other, halves) in enumerate(sides):
        if not own:
            continue
        born, year = person.birth_year, game.day.year
        k = k_factor(highest_rating=own, games_so_far=NEWCOMER_GAMES, birth_year=born, list_year=year)
        changes = []
        for each in (halves, wanted[side]):
            rated = rate_game(own, other, None if each is None else Decimal(each) / 2, fide_list, game.day)
            changes.append(rating_change(own, k, [rated]).change)
        yield Effect(str(fide_list.label), case.names[side], *changes)
