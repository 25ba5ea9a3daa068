"""Finished reports that an officer drops on the desk."""

import zipfile
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from config.core.jobs import recover_jobs, run_queued_jobs
from config.core.models import Job, Notice
from ratings.ledger.models import Person
from tests.builders import signed_in, spaced
from tests.trf.desk import dockets, duty, host
from tests.trf.imports import CORRECTED, Desk, codes, days, games, registered, report, zipped
from tournaments.models import Event, Membership, Tournament
from trf.desk.models import Docket, Dossier
from trf.desk.services import record_sent
from trf.imports import tasks, unpacking
from trf.imports.models import Import, ImportedFile
from trf.reports.models import Report, Submission
from trf.reports.uploading import upload_report


@pytest.fixture
def desk(cast, monkeypatch):
    monkeypatch.setattr(tasks, "PAUSE", 0)
    monkeypatch.setattr("trf.reports.tasks.replay", lambda table: ())  # It starts the engine.
    return Desk(cast)


def states(drop):
    return dict(drop.files.values_list("name", "state"))


def half_points():
    return sum(games().values_list("white_halves", flat=True))


def test_a_mailed_file_takes_one_drop_and_one_click(cast, desk):
    assert f'action="{desk.url}"' in desk.client.get(reverse("desk")).text
    drop = desk.drop(report())
    page = spaced(desk.page(drop).text)
    assert "6 of 6 games count for FIDE" in page
    assert "New: 4." in page
    assert "Abbink, Pat" in page
    assert not Event.objects.exists()
    assert not Person.objects.exists()
    assert "Dupont, Pat" in desk.page(drop.files.get()).text
    desk.accept(drop)
    tournament, stored = Tournament.objects.get(), Report.objects.get()
    assert (str(tournament), tournament.rating_lists) == ("Lantern Weekend", ["fide-standard"])
    assert (bytes(stored.data), stored.submission.state, games().count()) == (report(), "accepted", 6)
    assert duty(tournament) == "send"
    assert not Membership.objects.exists()
    assert not Notice.objects.exists()
    assert "Abbink" not in str(list(ImportedFile.objects.values_list()))
    for name in ("tournament", "application", "reports"):
        assert desk.client.get(reverse(name, args=[tournament.pk])).status_code == 200
    assert desk.page(stored).status_code == desk.page(drop).status_code == 200


def test_a_file_finds_its_registration_and_its_staff_are_told_once(cast, desk):
    registered(cast, "Harbour Rapid")
    tournament = registered(cast, "Weekend Lantern 2026")
    Notice.objects.all().delete()
    desk.accept(desk.drop(report()))
    assert Report.objects.get().tournament == tournament
    assert sorted(Notice.objects.values_list("user__name", flat=True)) == ["Arbiter", "Organiser"]


@pytest.mark.long
def test_another_name_in_the_same_city_is_matched_but_not_clean(cast, desk):
    tournament = registered(cast, "Autumn Open")
    file = desk.drop(report()).files.get()
    assert (file.period.tournament, codes(file), file.is_clean) == (tournament, ["other-name"], False)
    desk.post(file, {"target": "new", "lists": "fide"})
    desk.accept(file.drop)
    assert Report.objects.get().tournament != tournament


@pytest.mark.long
def test_the_officer_chooses_between_two_registrations(cast, desk):
    _first, second = registered(cast), registered(cast)
    file = desk.drop(report()).files.get()
    assert (file.state, codes(file)) == ("blocked", ["several"])
    desk.post(file, {"target": second.periods.get().pk, "lists": "fide"})
    desk.accept(file.drop)
    assert Report.objects.get().tournament == second


def test_a_section_that_is_paired_here_takes_no_file(cast, desk):
    registered(cast, system="round-robin")
    drop = desk.drop(report())
    desk.accept_all(drop)
    assert (codes(drop.files.get()), Report.objects.count()) == (["paired-here"], 0)


def test_the_same_file_twice_counts_once(desk):
    first, second = desk.drop({"a.trf": report(), "b.trf": report()}), desk.drop(report())
    assert codes(first.files.get(name="b.trf")) == ["copy"]
    desk.accept(first)
    desk.accept(second)  # Its page was checked before the first was accepted.
    assert codes(second.files.get()) == codes(desk.drop(report()).files.get()) == ["imported"]
    assert (Event.objects.count(), games().count()) == (1, 6)


@pytest.mark.long
def test_the_file_that_the_arbiter_has_submitted_is_accepted_as_it_is(cast, desk):
    tournament = registered(cast)
    theirs = upload_report(actor=cast.arbiter, tournament=tournament, data=report(), filename="theirs.trf")
    cast.hand_in(theirs)
    desk.accept_all(drop := desk.drop(report()))
    assert (Report.objects.get(), Submission.objects.get().state) == (theirs, "accepted")
    desk.post(drop.files.get(), {"undo": ""})
    assert (Report.objects.get(), Submission.objects.get().state) == (theirs, "submitted")


@pytest.mark.parametrize("lists", ["fide", "history"])
@pytest.mark.long
def test_a_corrected_version_replaces_the_games_and_can_be_undone(desk, lists):
    desk.accept(first := desk.drop(report(), lists))
    assert half_points() == 6
    second = desk.drop(report("Renamed Open", cells=CORRECTED), lists)
    assert codes(second.files.get()) == ["corrects"]
    desk.accept_all(second)
    assert (games().count(), half_points(), Person.objects.count()) == (6, 5, 4)
    assert "later" in desk.post(first.files.get(), {"undo": ""}).text
    desk.post(second.files.get(), {"undo": ""})
    assert (games().count(), half_points()) == (6, 6)
    desk.post(first.files.get(), {"undo": ""})
    assert (games().count(), Event.objects.count()) == (0, 0)


@pytest.mark.long
def test_of_two_versions_in_one_zip_only_one_is_accepted_at_a_time(desk):
    drop = desk.drop({"all.zip": zipped({"v1.trf": report(), "v2.trf": report(cells=CORRECTED)})})
    assert [codes(each) for each in drop.files.all()] == [["rival"], ["rival"]]
    desk.accept_all(drop)
    assert (states(drop), codes(drop.files.last())) == ({"v1.trf": "done", "v2.trf": "ready"}, ["corrects"])
    desk.post(drop, {"leave_out": "", "doubtful": drop.files.last().pk})
    assert (codes(drop.files.last()), bytes(drop.files.last().data)) == (["left-out"], b"")


@pytest.mark.long
def test_two_sections_with_one_name_are_two_events(desk):
    desk.accept(desk.drop({"a.trf": report(), "b.trf": report(group=1)}))
    assert (Tournament.objects.count(), games().count()) == (2, 12)


def test_the_same_games_with_other_dates_are_not_clean(desk):
    desk.accept(desk.drop(report()))
    assert codes(desk.drop(report(ago=20)).files.get()) == ["same-games"]


@pytest.mark.long
def test_a_wrong_match_is_undone_and_leaves_nothing_behind(cast, desk):
    wrong, right = registered(cast), registered(cast, "Harbour Open", city="Ostend")
    desk.accept(drop := desk.drop(report()))
    file = drop.files.get()
    desk.post(file, {"undo": ""})
    assert (Report.objects.count(), games().count(), duty(wrong)) == (0, 0, "register")
    assert not wrong.periods.get().is_closed
    assert not Dossier.objects.get(tournament=wrong).charged_for
    assert codes(file) == ["undone"]
    desk.post(file, {"target": right.periods.get().pk, "lists": "fide"})
    desk.accept(drop)
    assert (Report.objects.get().tournament, games().count()) == (right, 6)
    record_sent(actor=cast.officer, reports=[Report.objects.get()])
    assert "marked as sent" in desk.post(file, {"undo": ""}).text
    assert games().count() == 6


def test_a_zip_as_people_make_it(desk):
    files = {
        "2026/": b"",
        "2026/May/open.TXT": report(),
        "2026\\June\\rapid.trf": report("Rapid", group=1, clock="900+5"),
        "__MACOSX/2026/May/._open.TXT": b"\0\5\26\7",
        "2026/.DS_Store": b"\0\0\0\1",
        "invoice.pdf": b"%PDF-1.4",
        "readme.txt": b"Dear officer,\nhere they are.",
        "more.zip": zipped({"x.trf": report()}),
        "empty.trf": b"",
        "contradicts.trf": report("Third", 30).replace(b"1 b 0", b"1 b 1"),
        "broken.trf": report("Broken", group=2),
    }
    drop = desk.drop({"all.zip": zipped(files, zipfile.ZIP_STORED).replace(b"012 Broken", b"012 Brokem")})
    desk.accept(drop)
    assert states(drop) == {
        **dict.fromkeys(("2026/May/open.TXT", "2026/June/rapid.trf"), "done"),
        **dict.fromkeys(("invoice.pdf", "readme.txt"), "skipped"),
        **dict.fromkeys(("more.zip", "empty.trf", "contradicts.trf", "broken.trf"), "blocked"),
    }
    assert sorted(each.main_list for each in Tournament.objects.all()) == ["fide-rapid", "fide-standard"]
    assert all(desk.page(each).status_code in (200, 302) for each in drop.files.all())
    assert "it is damaged" in desk.page(drop).text


def test_a_zip_that_unpacks_to_too_much_is_refused_unread(desk, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_MEGABYTES", 1)
    monkeypatch.setattr(unpacking, "_read", None)
    large = zipped({f"{number}.trf": bytes(600_000) for number in range(2)})
    many = zipped({f"{number}.trf": b"" for number in range(unpacking.MAX_FILES + 1)})
    for data in (large, many):
        assert "Split it into smaller ones" in desk.send({"all.zip": data}).text
    assert "no files in it" in desk.send({"all.zip": zipped({})}).text
    assert not Import.objects.exists()


def test_a_zip_that_cannot_be_trusted_is_not_unpacked():
    understated = bytearray(zipped({"a.trf": bytes(5_000_000)}))
    size_at = understated.rindex(b"PK\x01\x02") + 24
    understated[size_at : size_at + 4] = (100).to_bytes(4, "little")
    dropped = [bytes(understated), zipped({"a.trf": report()}, zipfile.ZIP_BZIP2), zipped({"a": "b"})[:-9]]
    files = unpacking.unpack([("all.zip", each) for each in dropped])
    assert [each.remarks[0].code for each in files] == [
        "import-damaged",
        "import-odd-packing",
        "import-damaged",
    ]


class PowerCut(BaseException):
    pass


@pytest.mark.long
def test_a_job_that_is_cut_off_carries_on(desk, monkeypatch):
    drop = desk.drop({f"{group}.trf": report(f"Open {group}", group=group) for group in range(3)})
    accept = tasks.accept

    def cut_off(actor, file, *more, **options):
        accept(actor, file, *more, **options)
        if file.name == "1.trf":
            raise PowerCut

    monkeypatch.setattr(tasks, "accept", cut_off)
    with pytest.raises(PowerCut):
        desk.accept(drop)
    monkeypatch.setattr(tasks, "accept", accept)
    assert (Event.objects.count(), list(states(drop).values())) == (1, ["done", "queued", "queued"])
    assert "Accepting file 2 of 3" in desk.page(drop).text
    assert "still running" in desk.client.post(drop.get_absolute_url(), {"carry_on": ""}, follow=True).text
    recover_jobs(timedelta(0))
    run_queued_jobs()
    assert (Event.objects.count(), games().count(), set(states(drop).values())) == (3, 18, {"done"})


def test_a_job_that_failed_can_be_continued(desk):
    desk.send({"a.trf": report()})
    Job.objects.update(state=Job.State.FAILED)
    drop = Import.objects.get()
    assert "Continue the import" in desk.page(drop).text
    desk.post(drop, {"carry_on": ""})
    assert drop.files.get().is_clean


def test_an_outdated_page_accepts_nothing(desk):
    file = desk.drop(report()).files.get()
    seen = desk.page(file.drop).context["seen"]
    desk.post(file, {"lists": "history"})
    assert "changed after you opened" in desk.post(file.drop, {"file": file.pk, "seen": seen}).text
    assert not games().exists()


def test_history_has_no_event_fee_or_notice_and_registers_nobody(cast, desk):
    files = {"a.trf": report(ago=900, fide_id=""), "b.trf": report("Next", 500, cells=CORRECTED, fide_id="")}
    drop = desk.drop({name: data.replace(b"222 ", b"XXX ") for name, data in files.items()}, "history")
    desk.accept(drop)
    assert (games().count(), set(games().values_list("batch__list_code", flat=True))) == (12, {"history"})
    assert list(Person.objects.values_list("is_registered", flat=True)) == [False] * 4
    assert not any(model.objects.exists() for model in (Event, Docket, Dossier, Notice))
    assert codes(desk.drop(report(ago=900)).files.get()) == ["in-history"]


@pytest.mark.long
def test_an_old_file_is_not_rated_unasked_and_a_rated_one_is_not_history(desk):
    drop = desk.drop(report(ago=400))
    assert codes(drop.files.get()) == ["old"]
    desk.post(drop, {"doubtful": drop.files.get().pk, "check": "", "lists": "history"})
    assert drop.files.get().is_clean
    desk.accept(desk.drop(report()))
    assert codes(desk.drop(report(cells=CORRECTED), "history").files.get()) == ["rated-here"]


@pytest.mark.parametrize(("names", "recorded"), [(["on"], 6), ([], 3)])
@pytest.mark.long
def test_a_name_matches_only_if_the_officer_says_so(cast, desk, names, recorded):
    cast.federation.people.create(name="Abbink, Pat", name_key="abbink pat", birth_year=1990, national_id="7")
    drop = desk.drop(report())
    assert codes(drop.files.get()) == ["undecided"]
    cast.federation.officers.create(user=cast.assistant)
    desk.accept_all(drop, names=names)
    assert (games().count(), Person.objects.count(), Notice.objects.count()) == (recorded, 4, 0)
    assert ("not recorded yet" in desk.page(drop).text) == (not names)


def test_an_id_that_another_file_gave_to_someone_else_holds_a_file_back(desk):
    other = report("Later", 5, group=1).replace(b"90000005", b"90000001")
    desk.accept(drop := desk.drop({"a.trf": report(), "b.trf": other}))
    assert (states(drop), codes(drop.files.last())) == ({"a.trf": "done", "b.trf": "ready"}, ["other-person"])


def test_a_report_without_ids_is_only_submitted(desk):
    desk.accept_all(drop := desk.drop(report().replace(b"90000001", b" " * 8)))
    assert duty(Tournament.objects.get()) == "ids"
    assert "waits for new FIDE IDs" in desk.page(drop).text


@pytest.mark.long
def test_the_officer_gives_what_the_file_lacks(desk):
    file = desk.drop(report(clock="")).files.get()
    assert codes(file) == ["no-time-control"]
    desk.post(file, {"lists": "fide", "name": "Club Rapid"})
    refused = desk.post(file.drop, {"check": "", "other": file.pk, "time_control": "quick"})
    assert "is not a time control" in refused.text
    assert refused.context["selected"] == {file.pk}
    desk.post(file.drop, {"check": "", "other": file.pk, "time_control": "15+5"})
    desk.accept(file.drop)
    assert (str(Tournament.objects.get()), Tournament.objects.get().main_list) == ("Club Rapid", "fide-rapid")


@pytest.mark.long
def test_a_season_for_a_national_list_is_one_report(cast):
    code, desk = host(cast, "NED", "draughts").rating_lists.get(method_code="kndb").code, Desk(cast)
    first, earlier = (f"042 {days(ago)[0]:%Y/%m/%d}".encode() for ago in (10, 100))
    last_rounds = report().replace(b"032 BEL", b"032 NED").replace(first, earlier)
    season = last_rounds.replace(f" {days()[0]:%y/%m/%d}".encode(), f" {days(100)[0]:%y/%m/%d}".encode())
    desk.accept_all(desk.drop(season, code))
    assert (len(dockets(Tournament.objects.get())), games().filter(batch__list_code=code).count()) == (1, 6)
    assert Person.objects.get(name="Abbink, Pat").national_id == "90000001"


@pytest.mark.long
def test_the_code_page_is_the_officer_s_choice(desk):
    drop = desk.drop(report().decode().replace("Abbink", "Łęcka ").encode("cp1250"))
    assert "£êcka" in desk.page(drop).text
    desk.post(drop, {"file": drop.files.get().pk, "check": "", "encoding": "cp1250"})
    desk.accept(drop)
    assert Person.objects.filter(name__startswith="Łęcka").exists()


def test_a_file_that_nobody_accepts_is_forgotten(desk):
    drop = desk.drop(report())
    tasks.forget_unaccepted_files()
    assert drop.files.get().data
    Import.objects.update(created_at=timezone.now() - timedelta(days=31))
    tasks.forget_unaccepted_files()
    assert "Abbink" not in str(list(ImportedFile.objects.values_list()))


def test_another_federation_s_import_and_events_are_out_of_reach(cast, desk):
    drop, period = desk.drop(report()), registered(cast).periods.get()
    other = host(cast, "ISL")
    for name, key in (("report_import", drop.pk), ("imported_file", drop.files.get().pk)):
        assert signed_in(cast.officer).get(reverse(name, args=[other.pk, key])).status_code == 404
    file = Desk(cast).drop(report()).files.get()
    assert desk.post(file, {"target": period.pk, "lists": "fide"}).context["form"].errors
