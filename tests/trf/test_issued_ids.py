"""An issued FIDE ID belongs to one person, can be corrected, and outlives the arbiter's corrections."""

import re

import pytest

from config.core.errors import Refused
from config.core.jobs import run_queued_jobs
from ratings.ledger.models import Person
from tests.builders import signed_in
from tests.samples import PLAYERS, player, trf
from tests.trf.test_desk import NEWCOMER, desk_url, give_id
from tests.trf.test_uploads import elsewhere, uploaded
from trf.desk.newcomers import newcomers_of
from trf.desk.services import decide_on_report

ISSUED, MEANT = 90_000_777, 90_000_778


def file_with(name, *more, birth="2012/05/17"):
    line = player(5, "0000 - U", "1 w 0", "0000 - Z", name=name, fide_id="", rating="", birth=birth)
    return trf("222 5400+30", *more, players=[*PLAYERS[:4], line])


def waiting(cast, name, **more):
    tournament = elsewhere(cast)
    cast.hand_in(uploaded(cast, tournament, file_with(name, **more)))
    return tournament


def fifth_id(tournament):
    return tournament.reports.first().document.players[4].fide_id


def test_one_id_is_not_given_to_two_newcomers_of_uploaded_reports(cast):
    first, second = waiting(cast, "Neuf, Zoe"), waiting(cast, "Vers, Jan", birth="2010/01/02")
    give_id(cast, ISSUED)
    with pytest.raises(Refused, match="Neuf, Zoe has that ID already"):
        give_id(cast, ISSUED)
    with pytest.raises(Refused, match="Player2, Pat has that ID already"):
        give_id(cast, 90_000_002)
    assert (fifth_id(first), fifth_id(second)) == (ISSUED, None)


def test_an_issued_id_goes_into_the_arbiter_s_correction(cast):
    tournament = waiting(cast, "Neuf, Zoe")
    give_id(cast, ISSUED)
    corrected = file_with("Neuf, Zoe", "112 Help, Hanna")
    report = uploaded(cast, tournament, corrected)
    assert (report.is_fit, report.document.players[4].fide_id, report.rewritten_from) == (True, ISSUED, 3)
    assert bytes(tournament.reports.get(version=3).data) == corrected
    assert newcomers_of(cast.federation) == []
    assert uploaded(cast, tournament, corrected) == report
    # Someone else in her place does not inherit it.
    assert not uploaded(cast, tournament, file_with("Neuf, Zoe", birth="1980/05/17")).is_fit


def test_an_issued_id_goes_onto_the_person_and_all_their_entries(cast):
    rated, unrated = cast.tournament(), cast.tournament(rating_list="unrated")
    entry, other = cast.enter(rated, NEWCOMER), cast.enter(unrated, NEWCOMER)
    zoe = cast.federation.people.create(name="Neuf, Zoé", name_key="neuf zoe", birth_year=2012)
    zoe.entries.add(entry, other)
    cast.approve(rated)
    give_id(cast, ISSUED)
    zoe.refresh_from_db()
    assert [zoe.fide_id, *zoe.entries.values_list("fide_id", flat=True)] == [ISSUED] * 3
    officer, url = signed_in(cast.officer), desk_url(cast, "ids/")
    officer.post(url, {"undo": re.findall(r'name="undo" value="(\d+)"', officer.get(url).text)[0]})
    zoe.refresh_from_db()
    assert [zoe.fide_id, *zoe.entries.values_list("fide_id", flat=True)] == [None] * 3


@pytest.mark.long
def test_a_mistyped_id_is_corrected_in_one_step_even_after_acceptance(cast):
    tournament, entered = waiting(cast, "Neuf, Zoe"), cast.tournament()
    entry = cast.enter(entered, NEWCOMER)
    cast.approve(entered)
    give_id(cast, ISSUED)
    decide_on_report(actor=cast.officer, report=tournament.reports.first(), accept=True)
    officer, url = signed_in(cast.officer), desk_url(cast, "ids/")
    [issued] = re.findall(r'name="undo" value="(\d+)"', officer.get(url).text)
    refused = officer.post(url, {"correct": issued, "fide_id": 90_000_002})
    assert "Player2, Pat has that ID already" in refused.text
    assert 'value="90000002"' in refused.text
    officer.post(url, {"correct": issued, "fide_id": MEANT})
    run_queued_jobs()
    entry.refresh_from_db()
    assert (fifth_id(tournament), entry.fide_id, tournament.reports.count()) == (MEANT, MEANT, 3)
    # The accepted file has the wrong ID, so the corrected one waits for the officer.
    decide_on_report(actor=cast.officer, report=tournament.reports.first(), accept=True)
    zoes = Person.objects.filter(name_key="neuf zoe", merged_into=None)
    assert list(zoes.values_list("pk", "fide_id")) == [(entry.person_id, MEANT)]
    assert uploaded(cast, tournament, file_with("Neuf, Zoe")).document.players[4].fide_id == MEANT
