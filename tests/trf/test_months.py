"""An event of over 30 days, reported month by month."""

from collections import Counter
from datetime import date

import pytest

from config.core.errors import Refused
from ratings.federations.models import Officer
from tests.builders import signed_in
from tests.fide_lists import Listed, imported
from tests.samples import codes, games_by_column
from tests.trf.desk import at, dockets, on
from tournaments.events import decisions
from tournaments.results import Result
from tournaments.rounds.postponing import set_day_played
from tournaments.rounds.services import end_early
from trf.desk.services import decide_on_report
from trf.format.validator import validate
from trf.reports.submitting import record_sent_elsewhere
from trf.reports.uploading import upload_report

AUTUMN = on("2026-10-06", "2026-10-20", "2026-11-03", "2026-11-17", "2026-12-01")


@pytest.fixture
def club(cast, time_machine):
    time_machine.move_to(at("2026-08-03"))
    tournament = cast.tournament(6, system="round-robin", **AUTUMN)
    cast.approve(tournament)
    return tournament


def games_in(report):
    """As the two FIDE IDs, read from the file's columns."""
    ids = {
        int(line[4:8]): int(line[57:68])
        for line in bytes(report.data).decode().splitlines()
        if line[:3] == "001"
    }
    return [
        frozenset((ids[game[1]], ids[game[2]]))
        for game in games_by_column(bytes(report.data))
        if game[3] == "w"
    ]


def test_three_reports_hold_each_game_exactly_once(cast, club):
    october, november, december = club.periods.all()
    cast.play(club, 1)
    left_open, moved, played = cast.publish(club, 2)
    cast.score(played, Result.DRAW)
    set_day_played(actor=cast.arbiter, game=moved, day=date(2026, 12, 1))
    first = cast.submit(club, october)
    assert codes(first.findings) == ["game-left-to-later-month"]
    cast.play(club, 3, 4)
    for game in (left_open, moved):
        cast.score(game, Result.BLACK_WINS)
    second = cast.submit(club, november)
    cast.play(club, 5)
    reports = [first, second, cast.submit(club, december)]

    assert [len(games_in(each)) for each in reports] == [4, 7, 4]
    counted = Counter(game for each in reports for game in games_in(each))
    assert (len(counted), set(counted.values())) == (15, {1})
    assert all(validate(bytes(each.data)).fit_for_rating for each in reports)
    assert [each.is_current for each in club.reports.all()] == [True] * 3
    assert [str(each.target_list) for each in dockets(club)] == ["2026-11-01", "2026-12-01", "2027-01-01"]
    with pytest.raises(Refused, match="its day cannot change"):
        set_day_played(actor=cast.arbiter, game=played, day=date(2026, 11, 3))


def test_a_correction_outdates_its_own_month_only(cast, club):
    october, november, _december = club.periods.all()
    games = cast.play(club, 1, 2)
    cast.submit(club, october)
    cast.play(club, 3, 4)
    cast.submit(club, november)
    cast.score(games[0], Result.DRAW, reason="Wrong slip")
    club.refresh_from_db()
    assert {each.period: each.is_current for each in club.reports.all()} == {october: False, november: True}


def test_moving_a_reported_round_to_another_month_does_not_send_it_again(cast, club):
    october, november, _december = club.periods.all()
    cast.play(club, 1, 2)
    first = cast.submit(club, october)
    cast.change(club, **on("2026-10-06", "2026-11-02", "2026-11-03", "2026-11-17", "2026-12-01"))
    cast.play(club, 3, 4)
    assert not set(games_in(first)) & set(games_in(cast.report(club, period=november)))


def test_a_month_is_not_fit_before_its_rounds_are_paired(cast, club):
    cast.play(club, 1)
    assert codes(cast.report(club, period=club.periods.first()).findings) == ["tournament-unfinished"]


def test_each_month_has_its_own_ratings_and_code(cast, club, tmp_path):
    october, november, december = club.periods.all()
    imported(tmp_path, [Listed(90_000_001, "Player1, Pat", standard=2345, k=20)], month=date(2026, 11, 1))
    cast.play(club, 1, 2, 3, 4)
    assert [cast.report(club, period=each).document.players[0].rating for each in (october, november)] == [
        2290,
        2345,
    ]
    assert "2345" in signed_in(cast.arbiter).get(f"/tournaments/{club.pk}/ratings/?month=2026-11").text
    with pytest.raises(Refused, match="code of its own"):
        decisions.record_event_codes(
            actor=cast.officer, tournament=club, codes={october.pk: "1", december.pk: "1"}
        )
    decisions.record_event_codes(
        actor=cast.officer, tournament=club, codes={october.pk: "1", november.pk: "2"}
    )
    assert [each.duty.value for each in dockets(club)] == ["report", "report", "register"]


def test_thirty_days_report_once_and_thirty_one_by_month(cast):
    spans = (on("2027-03-02", "2027-03-31"), on("2027-03-02", "2027-04-01"))
    assert [cast.tournament(**days).periods.count() for days in spans] == [1, 2]


def test_a_club_without_officers_closes_a_month_by_recording_that_it_is_sent(cast, club):
    Officer.objects.all().delete()
    october, november, _december = club.periods.all()
    cast.play(club, 1)
    late, *others = cast.publish(club, 2)
    for game in others:
        cast.score(game, Result.DRAW)
    record_sent_elsewhere(actor=cast.arbiter, report=cast.report(club, period=october))
    cast.score(late, Result.DRAW)
    cast.play(club, 3, 4)
    assert len(games_in(cast.report(club, period=november))) == 7


def test_an_uploaded_month_may_not_repeat_games(cast, club):
    cast.play(club, 1, 2)
    data = bytes(cast.report(club, period=club.periods.first()).data)
    elsewhere = cast.tournament(system="elsewhere", **AUTUMN)
    cast.approve(elsewhere)
    october, november, _december = elsewhere.periods.all()

    def upload(period):
        return upload_report(
            actor=cast.arbiter, tournament=elsewhere, data=data, filename="a.trf", period_id=period.pk
        )

    cast.hand_in(upload(october))
    again = upload(november)
    assert (again.is_fit, [each.code for each in again.findings].count("game-reported-before")) == (False, 6)


def test_a_returned_month_takes_the_result_that_it_lacked_and_keeps_its_dates(cast, club):
    october = club.periods.first()
    cast.play(club, 1)
    late, *others = cast.publish(club, 2)
    for game in others:
        cast.score(game, Result.DRAW)
    report = cast.submit(club, october)
    set_day_played(actor=cast.arbiter, game=late, day=date(2026, 10, 28))
    assert dockets(club)[0].target_list == date(2026, 11, 1)
    decide_on_report(actor=cast.officer, report=report, accept=False, reason="A result is missing")
    cast.score(late, Result.DRAW)
    assert len(games_in(cast.submit(club, october))) == 6


def test_an_event_that_moves_takes_its_codes_along_and_one_that_ends_early_its_deadlines(cast, club):
    decisions.record_event_codes(
        actor=cast.officer,
        tournament=club,
        codes={each.pk: str(n) for n, each in enumerate(club.periods.all(), 1)},
    )
    cast.change(club, **on("2027-01-05", "2027-01-19", "2027-02-02", "2027-02-16", "2027-03-02"))
    assert [(each.month.month, each.fide_event_code) for each in club.periods.all()] == [
        (1, "1"),
        (2, "2"),
        (3, "3"),
    ]
    cast.play(club, 1, 2)
    end_early(actor=cast.arbiter, tournament=club, reason="The hall is closed")
    assert [each.last_list for each in dockets(club)] == [date(2027, 4, 1)]
