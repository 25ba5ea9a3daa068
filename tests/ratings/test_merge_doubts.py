"""The merge page says what speaks against one person."""

import pytest

from config.core.errors import Refused
from config.core.models import LogEntry, User
from ratings.ledger.models import Merge
from ratings.ledger.people import merge_people
from tests.builders import person, signed_in, spaced
from tournaments.people.records import profile_or_404


def address(*pair):
    return f"/federations/{pair[0].federation_id}/people/merge/?person={pair[0].pk}&person={pair[1].pk}"


def merge(client, url, **more):
    page = client.get(url)
    answers = {field.name: field.value() for field in page.context["form"]}
    return client.post(url, answers | {"seen": page.context["seen"], "merge": ""} | more)


def test_different_people_are_merged_only_after_a_warning(cast):
    people, officer = cast.federation.people, signed_in(cast.officer)
    one = people.create(name="Alpha, Ann", national_id="1", fide_id=90_000_001, birth_year=2010, sex="w")
    other = people.create(name="Beta, Bob", national_id="2", fide_id=90_000_002, birth_year=1960, sex="m")
    parent = User.objects.create_user("parent@example.org", "Parent")
    parent.claims.create(person=other, relation="child", state="confirmed")
    page = spaced(officer.get(url := address(one, other)).text)
    for each in ("different names", "different FIDE IDs", "different national IDs", "different years"):
        assert each in page
    assert "the other is female" in page
    assert "The account of Parent has a confirmed claim on Beta, Bob" in page
    assert "Nothing is merged yet. Read the warning" in merge(officer, url).text
    assert not Merge.objects.exists()
    assert merge(officer, url, is_sure="on").status_code == 302
    assert "different names" in LogEntry.objects.order_by("pk").last().reason


def test_a_plain_duplicate_needs_no_confirmation_unless_a_doubt_came_since(cast):
    people, officer = cast.federation.people, signed_in(cast.officer)
    one, other = people.create(name="Alpha, Ann", national_id="1"), people.create(name="Ann Alpha")
    page = officer.get(url := address(one, other))
    assert "is_sure" not in page.text
    people.filter(pk=other.pk).update(national_id="2")
    merge(officer, url, seen=page.context["seen"], is_sure="on")
    assert not Merge.objects.exists()
    people.filter(pk=other.pk).update(national_id="")
    assert merge(officer, url).status_code == 302


def test_games_that_are_not_reported_yet_count_too(cast):
    tournament, officer = cast.tournament(system="round-robin"), signed_in(cast.officer)
    entries = [cast.enter(tournament, person(number)) for number in range(1, 5)]
    url = address(entries[0].person, entries[1].person)
    assert str(tournament) not in officer.get(url).text  # It is still private.
    cast.approve(tournament)
    assert f"Both are players of {tournament}." in officer.get(url).text
    first, second = cast.play(tournament, 1)
    with pytest.raises(Refused, match="played each other"):
        merge_people(actor=cast.officer, kept=first.white.person, duplicate=first.black.person)
    page = officer.get(address(first.white.person, second.white.person), follow=True)
    assert f"They are not one person. Both played a game in round 1 of {tournament}." in page.text


def test_the_public_record_has_the_club_and_id_that_were_kept(cast):
    people = []
    for number, club in ((1, "Rook"), (2, "Pawn")):
        tournament = cast.tournament(days_ahead=60 * number)
        cast.approve(tournament)
        people.append(cast.enter(tournament, person(number, club=club)).person)
    merge_people(actor=cast.officer, kept=people[0], duplicate=people[1])
    profile = profile_or_404(people[0].pk)
    assert (profile.club, profile.fide_id) == ("Rook", 90_000_001)
