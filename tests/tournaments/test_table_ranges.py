"""Each section has its own tables in the hall."""

import pytest
from django.urls import reverse

from config.core.roles import Role
from tests.builders import person, section, signed_in, spaced
from tournaments.data.rounds import Game
from tournaments.data.table_ranges import overlaps, table_ranges
from tournaments.events.services import create_event
from tournaments.models import Tournament
from tournaments.results import Result
from tournaments.rounds import manual
from tournaments.rounds.services import publish_all_rounds
from tournaments.rounds.tables import set_first_tables


def festival(cast, *sizes, **last):
    """Sections A, B and so on. `last` changes the settings of the last one."""
    plans = [section(name=name) for name in "ABC"[: len(sizes) - 1]]
    plans.append(section(name="ABC"[len(plans)], **last))
    event = create_event(actor=cast.organiser, plan=cast.plan(*plans))
    event.memberships.create(user=cast.arbiter, role=Role.ARBITER)
    sections = list(event.tournaments.all())
    for at, (each, size) in enumerate(zip(sections, sizes, strict=True)):
        for number in range(1, size + 1):
            cast.enter(each, person(30 * at + number))
    return event, *sections


def tables(tournament, number=1):
    games = Game.objects.filter(round__tournament=tournament, round__number=number)
    return list(games.values_list("board", flat=True))


def spans(event):
    return [str(each) for each in table_ranges(event)]


def test_sections_begin_at_the_next_ten_that_leaves_two_tables_free(cast):
    event, *_ = festival(cast, 18, 4, 0)
    assert spans(event) == ["1–9", "21–22", "31"]
    assert overlaps(table_ranges(event)) == []


def test_sections_on_other_days_use_the_same_tables(cast):
    event, *_ = festival(cast, 4, 4, days_ahead=70)
    assert spans(event) == ["1–2", "1–2"]
    assert overlaps(table_ranges(event)) == []


def test_every_page_shows_the_same_number(cast, client):
    _event, _a, b = festival(cast, 4, 4)
    cast.publish(b, 1)
    base = f"/tournaments/{b.pk}/"
    desk = signed_in(cast.arbiter).get(f"{base}rounds/1/").context["results_desk"]
    assert [each["number"] for each in desk["boards"]] == [11, 12]
    assert 'id="board-11"' in client.get(f"{base}rounds/1/").text
    assert "Round 1, board 12" in client.get(f"{base}hall/slips/").text
    assert "Board 11," in spaced(client.get(f"{base}my-board/").text)
    assert [row[0] for row in client.get(f"{base}hall/print/boards/").context["sheet"].rows] == [11, 12]
    assert client.get(f"{base}rounds/1/boards/11/").status_code == 200
    listed = client.get(f"/api/v1{base}rounds/1/pairings").json()["items"]
    assert [each["board"] for each in listed] == [11, 12]


def test_a_paired_section_stays_put_and_its_arbiter_is_warned_when_it_grows_into_the_next(cast):
    event, a, b = festival(cast, 4, 4)
    cast.play(a, 1)
    cast.play(b, 1)
    for number in range(5, 23):
        cast.enter(a, person(number))
    assert spans(event) == ["1–11", "11–12"]
    page = signed_in(cast.arbiter).get(reverse("round", args=[a.pk, 2])).text
    assert "A and B use the same table numbers: 11." in page


def test_a_section_that_was_paired_without_a_range_goes_on_from_table_1(cast):
    event, _a, b = festival(cast, 4, 4)
    set_first_tables(actor=cast.arbiter, event=event, firsts={b.pk: 1})
    cast.play(b, 1)
    Tournament.objects.update(first_table=None)  # As release 1 stored it.
    cast.publish(b, 2)
    assert tables(b, 2) == [1, 2]
    assert spans(event) == ["11–12", "1–2"]


def test_a_fixed_board_is_a_table_of_the_hall(cast):
    event, a, b = festival(cast, 4, 4)
    b.entries.filter(start_number=1).update(fixed_board=1)
    cast.pair(a, 1)
    cast.pair(b, 1)
    assert (tables(a), tables(b)) == ([2, 3], [1, 11])
    a.entries.filter(start_number=1).update(fixed_board=1)
    assert list(map(str, overlaps(table_ranges(event)))) == ["A and B use the same table numbers: 1."]


def test_pairing_by_hand_stays_in_the_range(cast):
    _event, _a, b = festival(cast, 4, 4)
    manual.start_by_hand(actor=cast.arbiter, tournament=b, number=1)
    white, black = b.entries.all()[:2]
    manual.pair_by_hand(manual.Change(cast.arbiter, b, 1), white.pk, black.pk)
    assert tables(b) == [11]


def test_the_form_moves_a_draft_and_warns_of_an_overlap(cast):
    event, a, b = festival(cast, 6, 4)
    cast.pair(b, 1)
    url = reverse("table_numbers", args=[event.pk])
    page = signed_in(cast.arbiter).post(url, {f"first_{a.pk}": 1, f"first_{b.pk}": 3}, follow=True)
    assert tables(b) == [3, 4]
    assert "A and B use the same table numbers: 3." in page.text


@pytest.mark.parametrize("typed", ["0", "5001", "x", ""])
def test_a_number_that_is_no_table_is_refused(cast, typed):
    event, _a, b = festival(cast, 2, 4)
    cast.pair(b, 1)
    page = signed_in(cast.arbiter).post(reverse("table_numbers", args=[event.pk]), {f"first_{b.pk}": typed})
    assert list(page.context["form"].errors) == [f"first_{b.pk}"]
    assert tables(b) == [11, 12]


def test_published_rounds_move_only_if_asked_and_not_once_begun(cast, client):
    event, _a, b = festival(cast, 2, 4, system="round-robin")
    publish_all_rounds(actor=cast.arbiter, tournament=b, number=1)
    cast.score(Game.objects.filter(round__number=1).first(), Result.DRAW)
    set_first_tables(actor=cast.arbiter, event=event, firsts={b.pk: 12})
    assert 'id="board-13"' not in client.get(reverse("round", args=[b.pk, 2])).text
    set_first_tables(actor=cast.arbiter, event=event, firsts={b.pk: 12}, moves_published=True)
    assert [tables(b, number) for number in (1, 2, 3)] == [[11, 12], [12, 13], [12, 13]]
    assert 'id="board-13"' in client.get(reverse("round", args=[b.pk, 2])).text
