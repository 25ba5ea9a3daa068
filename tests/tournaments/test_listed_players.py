"""Stored tournaments and FIDE's list."""

from dataclasses import replace
from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from config.core.errors import Refused
from config.core.roles import Access
from ratings.rules.event_conditions import Approval
from ratings.rules.time_control import parse_time_control
from tests.builders import person, signed_in, table_of
from tests.fide_lists import Listed, imported
from tests.samples import trf
from tournaments.events.plans import Slot
from tournaments.events.readiness import Readiness
from tournaments.events.registration import apply, record_approvals
from tournaments.forecasts.queries import rating_snapshot
from tournaments.players import refresh
from trf.reports.uploading import upload_report

CHIEF = Listed(90_000_900, "Weigh, Wilma", other_titles="IA")
ONE, TWO = (Listed(90_000_000 + n, f"Player{n}, Pat", standard=2300 - 10 * n, k=20) for n in (1, 2))


def list_for_start(tmp_path, tournament, *people):
    assert (
        imported(tmp_path, [CHIEF, *people], tournament.start_date.replace(day=1), allow_smaller=True).state
        == "done"
    )


def list_findings(tournament):
    findings = Readiness(tournament, Access(frozenset())).findings
    return [(each.code, each.player) for each in findings if "imported list" in str(each.source)]


def test_search_gives_the_rating_and_k_for_the_tournament(cast, tmp_path):
    imported(tmp_path, [ONE._replace(rapid=2111, title="FM"), CHIEF])
    query = {"q": "pat player", "list": "rapid", "day": "2026-12-05"}
    [match] = signed_in(cast.arbiter).get("/lists/search/", query).json()["matches"]
    expected = {
        "family_name": "Player1",
        "given_name": "Pat",
        "rating": 2111,
        "k_factor": 20,
        "title": "FM",
        "birth": 1990,
    }
    assert match.items() >= expected.items()


def test_without_a_list_everything_works(cast):
    tournament = cast.tournament(2)
    client = signed_in(cast.arbiter)
    assert client.get("/lists/search/", {"q": "player", "day": "soon"}).json() == {"matches": []}
    assert "No list is imported" in client.get(f"/tournaments/{tournament.pk}/players/refresh/").text
    assert list_findings(tournament) == []


def test_ids_ratings_and_arbiters_titles_are_checked(cast, tmp_path):
    tournament = cast.tournament(4)
    list_for_start(tmp_path, tournament, ONE, TWO._replace(standard=2000), Listed(90_000_003, "Other, Otto"))
    assert list_findings(tournament) == [
        ("fide-id-other-name", 3),
        ("fide-id-unknown", 4),
        ("rating-differs-from-list", 2),
    ]
    imported(tmp_path, [CHIEF._replace(other_titles="NA")], date(2070, 1, 1), allow_smaller=True)
    assert ("arbiter-title-differs", None) in list_findings(tournament)


def test_ids_in_generated_and_uploaded_reports_are_checked(cast, tmp_path):
    tournament = cast.finished()
    list_for_start(tmp_path, tournament, ONE, TWO)
    assert [(f.player, f.columns) for f in cast.report(tournament).findings] == [(3, (58, 68)), (4, (58, 68))]
    uploaded = upload_report(
        actor=cast.arbiter, tournament=cast.tournament(system="elsewhere"), data=trf(), filename="a"
    )
    assert [(f.player, f.line) for f in uploaded.findings if f.code == "fide-id-other-name"] == [(1, 8)]


def test_a_refresh_shows_its_changes_first_and_ends_with_round_one(cast, tmp_path):
    tournament = cast.tournament(2)
    list_for_start(tmp_path, tournament, ONE, TWO._replace(standard=2405, k=10, title="IM"))
    client, url = signed_in(cast.organiser), f"/tournaments/{tournament.pk}/players/refresh/"
    preview = client.get(url)
    assert "Rating 2280 → 2405" in preview.text
    assert table_of(tournament).players[0].rating == 2290
    with pytest.raises(Refused, match="changed meanwhile"):
        refresh.apply_updates(actor=cast.organiser, tournament=tournament, seen="other changes")
    client.post(url, {"seen": preview.context["seen"]})
    first = table_of(tournament).players[0]
    assert (first.name, first.rating, first.k_factor, first.title) == ("Player2, Pat", 2405, 10, "IM")
    card = client.get(f"/tournaments/{tournament.pk}/ratings/{tournament.entries.first().pk}/").text
    assert f"standard {tournament.start_date:%Y-%m}" in card
    cast.pair(tournament, 1)
    with pytest.raises(Refused, match="Round 1 is paired"):
        refresh.apply_updates(actor=cast.organiser, tournament=tournament, seen=refresh.digest_of([]))


def test_an_event_of_over_30_days_takes_each_month_s_list(cast, tmp_path):
    days = (date(2026, 10, 5), date(2026, 11, 5), date(2026, 12, 5))
    tournament = cast.tournament(
        4, system="round-robin", start_date=days[0], end_date=days[2], schedule=tuple(map(Slot, days))
    )
    cast.play(tournament, 1, 2, 3)
    imported(
        tmp_path,
        [ONE._replace(standard=2333), Listed(TWO.fide_id, "Stranger, Sam", standard=2600)],
        date(2026, 11, 1),
    )
    snapshot, lacking = rating_snapshot(tournament)
    assert [snapshot.table.players[0].listed_in(number).rating for number in (1, 2, 3)] == [2290, 2333, 2333]
    assert snapshot.table.players[1].later_lists == ()
    assert lacking == [date(2026, 12, 1)]


def test_the_readiness_list_is_the_same_for_all_and_links_to_where_it_is_mended(cast):
    tournament = cast.tournament(time_control=parse_time_control("15+10"))
    entry = cast.enter(tournament, replace(person(1), fide_id=None))
    apply(actor=cast.organiser, tournament=tournament)
    pages = [
        signed_in(user).get(tournament.get_absolute_url())
        for user in (cast.organiser, cast.arbiter, cast.officer)
    ]
    assert (
        len({tuple(str(each.message) for each in page.context["readiness"].findings) for page in pages}) == 1
    )
    assert f'href="{entry.get_absolute_url()}">Fix this' in pages[0].text
    assert "settings/#id_sections-0-time_control" in pages[1].text
    assert "Fix this<" not in pages[2].text


def test_only_federation_staff_record_an_approval_and_a_new_control_clears_it(cast):
    tournament = cast.tournament(time_control=parse_time_control("45+30"))
    apply(actor=cast.organiser, tournament=tournament)
    granted = {"tournament": tournament, "approvals": [Approval.FAST_CONTROL], "reason": "QC, 2026-11-02"}
    with pytest.raises(PermissionDenied):
        record_approvals(actor=cast.organiser, **granted)
    record_approvals(actor=cast.officer, **granted)
    assert table_of(tournament).details.approvals == {Approval.FAST_CONTROL}
    cast.change(tournament, time_control=parse_time_control("50+30"))
    assert tournament.approvals == []


def test_no_certificate_without_a_norm(cast):
    tournament = cast.finished(norms=True)
    url = f"/tournaments/{tournament.pk}/norms/{tournament.entries.first().pk}/IM/"
    client = signed_in(cast.arbiter)
    assert "has no IM norm here" in client.get(url, follow=True).text
    assert "Only 3 games count; 9 are needed" in client.get(f"/tournaments/{tournament.pk}/norms/").text
