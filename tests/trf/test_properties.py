from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.rules.people import PLAYER_TITLES
from tests.samples import read, trf
from tests.trf.exercise import VALID_FILES, exercise
from tournaments.crosstable import Barred, Birth, Bye, Colour, Crosstable, Details, Game, Player, System
from tournaments.results import BYE_LABELS, Result, Scoring
from trf.format.document import Version
from trf.format.export import document_of
from trf.format.snapshot import crosstable_of
from trf.format.writer import Purpose, write_trf

names = st.from_regex(r"[A-Z][a-z'-]{1,12}, [A-Z][a-z]{1,12}", fullmatch=True)
births = st.dates(date(1900, 1, 1), date(2025, 1, 1)).map(lambda day: Birth(day.year, day.month, day.day))
scorings = st.sampled_from(
    [Scoring(), Scoring(*map(Decimal, (3, 1, 0, 0, 1))), Scoring(*map(Decimal, (3, 2, 1, 0, 3)))]
)


@st.composite
def crosstables(draw):
    numbers = sorted(draw(st.sets(st.integers(1, 9999), min_size=2, max_size=9)))
    paired = draw(st.integers(1, 5))
    players = [
        Player(
            number,
            draw(names),
            rating=draw(st.none() | st.integers(1000, 2900)),
            title=draw(st.sampled_from(("", *PLAYER_TITLES))),
            sex=draw(st.sampled_from(("", "m", "w"))),
            federation=draw(st.sampled_from(("", "NED", "FID"))),
            fide_id=draw(st.none() | st.integers(1, 9_999_999_999)),
            birth=draw(st.none() | births | st.just(Birth(1980))),
            withdrawn_from=draw(st.sampled_from((None, paired + 1, paired + 2))),
            virtual_points=draw(st.sampled_from(((), (Decimal(1), Decimal("0.5"))))),
        )
        for number in numbers
    ]
    games, byes = [], []
    for round_number in range(1, paired + 1):
        order = draw(st.permutations(numbers))
        seated = 2 * draw(st.integers(1, len(order) // 2))
        games += [
            Game(round_number, *order[at : at + 2], draw(st.sampled_from(Result)))
            for at in range(0, seated, 2)
        ]
        byes += [
            Bye(round_number, number, draw(st.sampled_from(list(BYE_LABELS)))) for number in order[seated:]
        ]
    return Crosstable(
        planned_rounds=paired + 2,
        players=tuple(players),
        games=tuple(games),
        byes=tuple(byes),
        system=draw(st.sampled_from((System.DUTCH, System.DUTCH_BAKU)))
        if players[0].virtual_points
        else System.DUTCH,
        scoring=draw(scorings),
        initial_colour=draw(st.sampled_from(Colour)),
        barred=draw(st.sampled_from(((), (Barred(tuple(numbers[:2]), 1, 2),)))),
        details=Details(
            draw(names), start=date(2026, 5, 1), end=date(2026, 5, 9), round_dates=(date(2026, 5, 2),)
        ),
    )


@given(crosstables())
@settings(max_examples=120)
def test_a_tournament_reads_back_from_its_trf26_exchange_file(table):
    document = document_of(table, Version.TRF26, Purpose.EXCHANGE, "Test")
    again = read(write_trf(document, Version.TRF26, Purpose.EXCHANGE).data)
    assert again == document
    back = crosstable_of(again)
    assert (set(back.games), set(back.byes)) == (set(table.games), set(table.byes))
    assert replace(back, games=(), byes=()) == replace(table, games=(), byes=())


@given(crosstables(), st.sampled_from(Purpose))
@settings(max_examples=60)
def test_players_and_games_read_back_from_trf16(table, purpose):
    document = document_of(table, Version.TRF16, purpose, "Test")
    assert read(write_trf(document, Version.TRF16, purpose).data).players == document.players


@given(st.text(max_size=60))
def test_any_name_leaves_the_rest_of_its_line_alone(name):
    document = read(trf())
    document.players[0].name = name
    again = read(write_trf(document, Version.TRF26).data)
    assert [replace(each, name="") for each in again.players] == [
        replace(each, name="") for each in document.players
    ]


pieces = st.binary(max_size=4) | st.text(" 0123456789.,-+=/wbUZ\t\r\né²", max_size=8).map(str.encode)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12) | st.none(), pieces), min_size=1, max_size=6)


@pytest.mark.long
@given(st.sampled_from(VALID_FILES), edits)
@settings(max_examples=1000)
def test_no_mutation_of_a_valid_file_raises(data, changes):
    for place, length, piece in changes:
        at = int(place * len(data))
        data = data[:at] + piece + data[at + (len(piece) if length is None else length) :]
    exercise(data)
