import pytest

from config.core.errors import Refused
from config.core.models import LogEntry
from tests.builders import boards, person, signed_in, table_of
from tournaments.crosstable import Birth
from tournaments.models import Tournament
from tournaments.players import services
from tournaments.players.forms import PlayerForm
from tournaments.results import Outcome


def order(tournament):
    return [player.name.split(",")[0].removeprefix("Player") for player in table_of(tournament).players]


def test_start_numbers_follow_the_ratings_until_round_four_is_paired(cast):
    tournament = cast.tournament(rounds=5)
    entries = {number: cast.enter(tournament, person(number)) for number in (3, 1, 2, 5, 4, 8, 7, 6)}
    assert order(tournament) == list("12345678")
    cast.play(tournament, 1, 2, 3)
    services.change_player(actor=cast.arbiter, entry=entries[3], person=person(3, rating=2400))
    assert order(tournament) == list("31245678")
    assert LogEntry.objects.first().affects_integrity
    cast.publish(tournament, 4)
    services.change_player(actor=cast.arbiter, entry=entries[8], person=person(8, rating=2500))
    assert order(tournament) == list("31245678")
    cast.enter(tournament, person(9, rating=2285))
    assert order(tournament) == list("319245678")


def test_a_late_entrant_above_group_a_s_last_player_is_accelerated(cast):
    tournament = cast.tournament(8, rounds=5, system="dutch-baku")
    cast.play(tournament, 1)
    assert boards(tournament, 1) == [(1, 3), (4, 2), (5, 7), (8, 6)]
    cast.enter(tournament, person(9, rating=2265))
    cast.enter(tournament, person(10, rating=2255))
    assert [bool(player.virtual_points) for player in table_of(tournament).players] == [True] * 5 + [
        False
    ] * 5


def test_an_id_is_entered_once(cast):
    tournament = cast.tournament(1)
    page = signed_in(cast.organiser).post(
        f"/tournaments/{tournament.pk}/players/", {"family_name": "Double", "fide_id": "90000001"}
    )
    assert "Player1, Pat is entered with FIDE ID 90000001 already" in page.text
    assert 'value="Double"' in page.text


def test_only_a_player_who_was_never_paired_can_be_removed(cast):
    tournament = cast.tournament(4)
    services.remove_player(actor=cast.organiser, entry=tournament.entries.first())
    assert [player.number for player in table_of(tournament).players] == [1, 2, 3]
    cast.publish(tournament, 1)
    for entry in tournament.entries.all():
        with pytest.raises(Refused, match="Withdraw"):
            services.remove_player(actor=cast.organiser, entry=entry)


def test_a_player_withdraws_and_returns(cast):
    tournament = cast.tournament(6)
    cast.absent(tournament, 6, withdrawn_from=1)
    cast.play(tournament, 1)
    cast.absent(tournament, 6)
    cast.publish(tournament, 2)
    table = table_of(tournament)
    assert table.encounter(6, 1).outcome is Outcome.ZERO_BYE
    assert table.encounter(6, 2).opponent


def test_a_bye_for_a_round_published_meanwhile_is_refused_aloud(cast):
    tournament = cast.tournament(2)
    cast.publish(tournament, 1)
    page = signed_in(cast.arbiter).post(
        tournament.entries.first().get_absolute_url(), {"absences": "", "bye_1": "half-bye"}
    )
    assert "A round was published" in page.text


def test_lots_are_drawn_for_a_round_robin_and_then_stay(cast):
    tournament = cast.tournament(12, system="round-robin")
    by_rating = order(tournament)
    services.draw_lots(actor=cast.arbiter, tournament=tournament)
    drawn = order(tournament)
    cast.enter(tournament, person(13, rating=2800))
    assert drawn != by_rating  # One draw in 479 million would be.
    assert order(tournament) == [*drawn, "13"]


@pytest.mark.parametrize(
    ("text", "birth"),
    [("2009", Birth(2009)), ("2009-07-21", Birth(2009, 7, 21)), ("21.7.2009", Birth(2009, 7, 21))]
    + [(text, None) for text in ("03/04/2009", "2009-02-30", "3009", "0000", "yesterday")],
)
def test_birth_dates(db, text, birth):
    form = PlayerForm({"family_name": "A", "birth": text}, Tournament(), {})
    assert (form.person().birth if form.is_valid() else None) == birth


def test_a_pasted_name_becomes_one_line(db):
    form = PlayerForm(
        {"family_name": " de\tla\r\nCruz ", "federation": "esp", "rating": "0"}, Tournament(), {}
    )
    assert form.is_valid()
    assert (form.person().family_name, form.person().federation, form.person().rating) == (
        "de la Cruz",
        "ESP",
        None,
    )
