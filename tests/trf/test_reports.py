import hashlib
from dataclasses import replace
from decimal import Decimal

import pytest

from config.core.errors import Refused
from ratings.rules.findings import errors
from ratings.rules.people import Licence
from tests.builders import CHIEF, person, signed_in, table_of
from tests.samples import codes, games_by_column, read, read_by_gacrux
from tournaments.periods import Part
from tournaments.players.services import change_player
from tournaments.results import Outcome, Result, Scoring
from trf.desk.services import decide_on_report
from trf.format.document import Version
from trf.format.validator import validate
from trf.reports import generation
from trf.reports.models import Submission
from trf.reports.submitting import submit_report


def downloaded(user, report):
    return signed_in(user).get(f"{report.get_absolute_url()}download/")


@pytest.mark.parametrize("version", Version)
def test_a_finished_event_s_report_is_fit_and_reaches_the_officer(cast, version):
    report = cast.report(cast.finished(), version)
    submit_report(actor=cast.arbiter, keeps_scoresheets=True, report=report)
    assert report.get_absolute_url() in signed_in(cast.officer).get("/desk/").text
    response = downloaded(cast.officer, report)
    data = response.content
    assert (report.is_fit, report.findings) == (True, [])
    assert response["Content-Disposition"] == 'attachment; filename="lantern-weekend-v1.trf"'
    assert hashlib.sha256(data).hexdigest() == report.sha256
    assert validate(data).fit_for_rating
    assert (b"\r\n222 5400+30\r\n" in data) is (version is Version.TRF26)
    assert not any(mark in data for mark in (b"###", b"XX"))
    whites = {game[:3] for game in games_by_column(data) if game[3:] == ("w", "1")}
    assert whites == {(1, 1, 4), (1, 2, 3), (2, 4, 3), (2, 1, 2), (3, 2, 4), (3, 3, 1)}  # Berger for four.
    assert len(read_by_gacrux(data)["gameList"]) == 6


def without_id(cast, tournament):
    change_player(
        actor=cast.arbiter, entry=tournament.entries.last(), person=person(4, fide_id=None, federation="GER")
    )


def adjourned(cast, tournament):
    cast.score(tournament.rounds.last().games.first(), Result.ADJOURNED)


def unlicensed(cast, tournament):
    cast.change(tournament, event={"officials": (replace(CHIEF, licence=Licence.NONE),)})


@pytest.mark.parametrize(
    ("spoil", "code"),
    [(without_id, "fide-id-missing"), (adjourned, "game-unfinished"), (unlicensed, "arbiter-not-licensed")],
)
def test_a_file_with_errors_is_never_offered_as_fit(cast, spoil, code):
    tournament = cast.finished()
    spoil(cast, tournament)
    report = cast.report(tournament)
    response, page = (
        downloaded(cast.arbiter, report),
        signed_in(cast.arbiter).get(report.get_absolute_url()).text,
    )
    assert (report.is_fit, codes(errors(report.findings))) == (False, [code])
    assert "NOT-FIT-FOR-RATING" in response["Content-Disposition"]
    assert not validate(response.content).fit_for_rating
    assert "Exchange file: not fit for rating" in page
    assert "Submit to" not in page
    with pytest.raises(Refused, match="not fit"):
        submit_report(actor=cast.arbiter, keeps_scoresheets=True, report=report)


@pytest.mark.parametrize("version", Version)
def test_gacrux_reads_a_running_event_with_odd_scoring(cast, version):
    tournament = cast.tournament(7, rounds=4, scoring=Scoring(*map(Decimal, (3, 1, 0, 0, 3))))
    cast.score(cast.play(tournament, 1)[0], Result.DRAW)
    cast.score(cast.publish(tournament, 2)[0], Result.WHITE_BY_FORFEIT)
    cast.absent(tournament, 2, {3: Outcome.HALF_BYE})
    report = cast.report(tournament, version)
    assert "tournament-unfinished" in codes(report.findings)
    assert len(read_by_gacrux(bytes(report.data))["competitors"]) == 7
    assert read(bytes(report.data)).announced_byes == {(3, 2): "H"}


def test_a_correction_for_rating_only_is_in_the_report_and_not_in_its_ranks(cast):
    tournament = cast.tournament(4, rounds=2)
    game = cast.play(tournament, 1)[0]
    cast.play(tournament, 2)
    before = read(bytes(cast.report(tournament).data))
    cast.score(game, Result.BLACK_WINS, reason="Wrong slip", for_rating_only=True)
    report = cast.report(tournament)
    after = read(bytes(report.data))
    assert (before.players[0].cells[0], after.players[0].cells[0]) == ((3, "w", "1"), (3, "w", "0"))
    assert [line.rank for line in after.players] == [line.rank for line in before.players]
    assert "Wrong slip" in signed_in(cast.arbiter).get(report.get_absolute_url()).text


def test_an_unrated_event_gets_an_exchange_file_without_complaints(cast):
    tournament = cast.tournament(rating_list="unrated")
    cast.enter(tournament, person(1, fide_id=None))
    assert codes(cast.report(tournament).findings) == ["tournament-unrated"]


def test_a_file_that_does_not_read_back_as_written_is_not_stored(cast, monkeypatch):
    table, write = table_of(cast.finished()), generation.write_trf

    def faulty(*arguments):
        written = write(*arguments)
        return replace(written, data=written.data.replace(b"4 w 1", b"4 w =", 1).replace(b"1 b 0", b"1 b ="))

    monkeypatch.setattr(generation, "write_trf", faulty)
    with pytest.raises(RuntimeError, match="read back"):
        generation.generate(table, Part(table, table.games, ()), Version.TRF26)


def test_a_report_never_changes_and_an_outdated_one_is_not_submitted(cast):
    tournament = cast.finished()
    report = cast.report(tournament)
    cast.score(tournament.rounds.last().games.first(), Result.DRAW)
    with pytest.raises(Refused, match="has changed"):
        submit_report(actor=cast.arbiter, keeps_scoresheets=True, report=report)
    assert "OUT-OF-DATE" in downloaded(cast.arbiter, report)["Content-Disposition"]
    with pytest.raises(TypeError):
        report.save()


def test_submitting_waits_for_the_approval(cast):
    tournament = cast.tournament(2, rounds=1, system="round-robin")
    cast.play(tournament, 1)
    with pytest.raises(Refused, match="not approved"):
        submit_report(actor=cast.arbiter, keeps_scoresheets=True, report=cast.report(tournament))


def test_a_report_is_returned_replaced_and_accepted(cast):
    tournament = cast.finished()
    reports = [cast.report(tournament) for _version in range(3)]
    submit_report(actor=cast.arbiter, keeps_scoresheets=True, report=reports[0])
    with pytest.raises(Refused, match="reason"):
        decide_on_report(actor=cast.officer, report=reports[0], accept=False)
    decide_on_report(actor=cast.officer, report=reports[0], accept=False, reason="TRF16, please")
    for report in reports[1:]:
        submit_report(actor=cast.arbiter, keeps_scoresheets=True, report=report)
    with pytest.raises(Refused, match="replaced"):
        decide_on_report(actor=cast.officer, report=reports[1], accept=True)
    decide_on_report(actor=cast.officer, report=reports[2], accept=True)
    assert list(Submission.objects.order_by("id").values_list("state", flat=True)) == [
        "returned",
        "replaced",
        "accepted",
    ]
    assert "Officer: Register it with FIDE" not in signed_in(cast.arbiter).get("/").text
    assert "Officer: Send it to FIDE" in signed_in(cast.arbiter).get("/").text
