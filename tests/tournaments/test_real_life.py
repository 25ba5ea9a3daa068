"""Absences, barred pairs, fixed boards, pairing by hand and FIDE mode."""

from decimal import Decimal

import pytest

from config.core.errors import Refused
from config.core.models import LogEntry
from tests.builders import boards, person, table_of
from tournaments.players import barring, presence
from tournaments.players.services import add_player, change_player
from tournaments.results import Outcome, Result, Scoring
from tournaments.rounds import manual, services
from tournaments.snapshot import snapshot_of

pytestmark = pytest.mark.usefixtures("quick_engine")


def entry(tournament, number):
    return tournament.entries.get(start_number=number)


def in_doubt(tournament, number):
    tournament.refresh_from_db()
    return [
        each.start_number for each, _why in presence.doubts_about(tournament, snapshot_of(tournament), number)
    ]


def test_whoever_has_not_checked_in_needs_a_decision(cast):
    tournament = cast.tournament(5)
    presence.switch_check_in(actor=cast.organiser, tournament=tournament, is_open=True)
    for number in (1, 2):
        presence.check_in(actor=cast.organiser, entry=entry(tournament, number), is_present=True)
    assert in_doubt(tournament, 1) == [3, 4, 5]
    with pytest.raises(Refused, match="Choose whether Player3"):
        presence.settle_doubts(actor=cast.arbiter, tournament=tournament, number=1, decisions={})
    decisions = {
        entry(tournament, n).pk: choice for n, choice in zip((3, 4, 5), presence.Decision, strict=True)
    }
    presence.settle_doubts(actor=cast.arbiter, tournament=tournament, number=1, decisions=decisions)
    table = table_of(tournament)
    assert [[player.number for player in table.available(n)] for n in (1, 2)] == [[1, 2, 3], [1, 2, 3, 4]]


def test_whoever_forfeited_needs_a_decision(cast):
    tournament = cast.tournament(4)
    for game, result in zip(cast.publish(tournament, 1), ("+/-", "-/-"), strict=True):
        cast.score(game, Result(result))
    assert in_doubt(tournament, 2) == [2, 3, 4]


def test_an_expelled_player_is_not_paired_and_cannot_just_return(cast):
    tournament = cast.tournament(5)
    cast.play(tournament, 1)
    presence.set_expelled(actor=cast.arbiter, entry=entry(tournament, 1), is_expelled=True, reason="Phone")
    assert LogEntry.objects.first().affects_integrity
    with pytest.raises(Refused, match="is expelled"):
        cast.absent(tournament, 1)
    cast.publish(tournament, 2)
    assert {number for pair in boards(tournament, 2) for number in pair} == {2, 3, 4, 5}


def test_a_late_entrant_gets_their_number_and_the_half_points_allowed(cast):
    tournament = cast.tournament(6)
    cast.play(tournament, 1, 2)
    late = add_player(actor=cast.arbiter, tournament=tournament, person=person(7, rating=2500), half_points=1)
    assert (late.start_number, table_of(tournament).points(1)) == (1, 0.5)


def test_a_fixed_board_moves_the_game_and_leaves_the_pairing(cast):
    tournament = cast.tournament(6)
    change_player(actor=cast.arbiter, entry=entry(tournament, 6), person=person(6, fixed_board=1))
    cast.publish(tournament, 1)
    assert boards(tournament, 1) == [(3, 6), (1, 4), (5, 2)]


def test_barred_players_do_not_meet_and_fide_mode_settles_that_before_round_1(cast):
    tournament = cast.tournament(4)
    bar = {"actor": cast.arbiter, "tournament": tournament, "last_round": 3}
    barring.bar_players(numbers=[1, 3], **bar)
    cast.play(tournament, 1)
    assert [set(pair) for pair in boards(tournament, 1)] == [{1, 4}, {2, 3}]
    with pytest.raises(Refused, match="FIDE mode"):
        barring.bar_players(numbers=[1, 2], **bar)
    cast.change(tournament, fide_mode=False)
    assert LogEntry.objects.filter(affects_integrity=True).count() == 2
    barring.bar_players(numbers=[1, 2], **bar)
    with pytest.raises(Refused, match="left permanently"):
        cast.change(tournament, fide_mode=True)


@pytest.mark.parametrize("odd", [{"draw": Decimal(1)}, {"pairing_bye": Decimal("0.7")}])
def test_fide_mode_limits_the_scoring(cast, odd):
    with pytest.raises(Refused, match="In FIDE mode"):
        cast.tournament(scoring=Scoring(**odd))
    assert cast.tournament(scoring=Scoring(**odd), fide_mode=False).scoring == Scoring(**odd)


def test_a_draft_changed_by_hand_is_compared_with_the_engine_and_needs_a_reason(cast):
    tournament = cast.tournament(4)
    cast.play(tournament, 1)
    cast.pair(tournament, 2)
    change, publish = manual.Change(cast.arbiter, tournament, 2), {"actor": cast.arbiter, "number": 2}
    for game in tournament.rounds.get(number=2).games.all():
        manual.unpair(change, game.pk)
    manual.pair_by_hand(change, entry(tournament, 3).pk, entry(tournament, 1).pk)
    with pytest.raises(Refused, match="Without either: Player2, Pat; Player4"):
        services.publish_round(tournament=tournament, **publish)
    manual.pair_by_hand(change, entry(tournament, 2).pk, entry(tournament, 4).pk)
    with pytest.raises(Refused, match="Give the reason"):
        services.publish_round(tournament=tournament, **publish)
    services.publish_round(tournament=tournament, reason="Return match", **publish)
    logged = LogEntry.objects.first()
    assert (boards(tournament, 2), logged.affects_integrity) == ([(3, 1), (2, 4)], True)
    assert "have played each other already" in str(logged.changes)
    assert "Player4, Pat – Player1, Pat" in str(logged.changes)


def test_a_published_round_warns_before_a_rule_is_broken(cast):
    tournament = cast.tournament(6)
    cast.play(tournament, 1)
    for number in (1, 4):
        cast.absent(tournament, number, {2: Outcome.ZERO_BYE})
    cast.publish(tournament, 2)
    pair = entry(tournament, 4).pk, entry(tournament, 1).pk
    with pytest.raises(manual.BreaksRules, match="played each other"):
        manual.pair_by_hand(manual.Change(cast.arbiter, tournament, 2, "Came late"), *pair)
    assert len(boards(tournament, 2)) == 2
    manual.pair_by_hand(manual.Change(cast.arbiter, tournament, 2, "Came late", despite_warnings=True), *pair)
    assert (boards(tournament, 2)[2], table_of(tournament).byes) == ((4, 1), ())


def test_swapping_colours_keeps_the_winner(cast):
    tournament = cast.tournament(4)
    game = cast.play(tournament, 1)[0]
    manual.swap_colours(manual.Change(cast.arbiter, tournament, 1, "Sat down wrongly"), game.pk)
    swapped = table_of(tournament).games[0]
    assert (swapped.white, swapped.black, swapped.result) == (3, 1, Result.BLACK_WINS)


def test_lots_are_drawn_once_at_the_end(cast):
    tournament = cast.finished()
    services.break_ties_by_lot(actor=cast.arbiter, tournament=tournament)
    assert table_of(tournament).lots in str(LogEntry.objects.first().changes)
    with pytest.raises(Refused, match="once"):
        services.break_ties_by_lot(actor=cast.arbiter, tournament=tournament)


def test_a_bye_given_in_a_draft_is_shown_to_the_officer(cast):
    tournament = cast.tournament(5)
    cast.pair(tournament, 1)
    manual.give_bye(manual.Change(cast.arbiter, tournament, 1), entry(tournament, 5).pk, Outcome.FULL_BYE)
    assert LogEntry.objects.first().affects_integrity


def test_latecomers_keep_a_fixed_board(cast):
    tournament = cast.tournament(4)
    cast.publish(tournament, 1)
    late = cast.enter(tournament, person(5)), cast.enter(tournament, person(6, fixed_board=9))
    manual.pair_by_hand(manual.Change(cast.arbiter, tournament, 1, "Late"), *(each.pk for each in late))
    assert [game.board for game in table_of(tournament).games] == [1, 2, 9]
