from dataclasses import replace
from datetime import time

import pytest
from django.urls import reverse

from config.core.errors import Refused
from ratings.rules.time_control import parse_time_control
from tests.builders import person, section, signed_in, spaced
from tests.tournaments.test_entries import opened, sign_up
from tournaments.entries import services
from tournaments.events.services import create_event


def sections(cast, *plans):
    return list(create_event(actor=cast.organiser, plan=cast.plan(*plans)).tournaments.all())


def at(hour, **changes):
    plan = section(**changes)
    return replace(plan, schedule=tuple(slot._replace(hour=time(hour)) for slot in plan.schedule))


def counts(*tournaments):
    return [each.entries.count() for each in tournaments]


@pytest.mark.parametrize("days_ahead", [60, 70])
def test_a_sheet_does_not_enter_moved_players_again(cast, days_ahead):
    a, b = sections(cast, section(name="A"), section(name="B", days_ahead=days_ahead))
    client, url = signed_in(cast.organiser), reverse("import_entries", args=[a.event_id])
    sheet = "Name;FIDE ID\nVos, Anna;501\nBerg, Jan;\nSmit, Kim;"
    cast.import_sheet(client, url, sheet)
    moving = a.entries.exclude(family_name="Smit").values_list("pk", flat=True)
    services.move(actor=cast.organiser, to=b, entry_ids=list(moving))
    cast.import_sheet(client, url, sheet + "\nNew, Nia;")
    assert counts(a, b) == [2, 2]


def test_nobody_enters_two_sections_that_play_at_the_same_time(cast):
    evening = at(20, name="Blitz", rating_list="fide-blitz", time_control=parse_time_control("3+2"))
    a, b, blitz = (opened(cast, each) for each in sections(cast, at(14, name="A"), at(15, name="B"), evening))
    cast.enter(a, person(1))
    sign_up(a, 2)
    in_blitz = cast.enter(blitz, person(1))
    sign_up(blitz, 2)
    for attempt in (
        lambda: cast.enter(b, person(1)),
        lambda: sign_up(b, 1),
        lambda: sign_up(b, 2),
        lambda: services.move(actor=cast.organiser, to=b, entry_ids=[in_blitz.pk]),
    ):
        with pytest.raises(Refused, match="in A, which plays at the same time"):
            attempt()
    rows = ["Player1, Pat;90000001;B", "Vos, Anna;;A", "Vos, Anna;;B", "Vos, Anna;;Blitz"]
    url = reverse("import_entries", args=[a.event_id])
    cast.import_sheet(signed_in(cast.organiser), url, "\n".join(["Name;FIDE ID;Section", *rows]))
    assert counts(a, b, blitz) == [2, 0, 2]
    a.entries.update(withdrawn_from=1)
    cast.enter(b, person(1))


def test_every_way_in_warns_of_the_terms_of_entry(cast):
    top, minor = sections(cast, section(name="Open"), section(name="Minor"))
    signup = sign_up(opened(cast, minor), 3, rating=2300)
    opened(cast, minor, rating_to=1799, capacity=2)
    client = signed_in(cast.organiser)

    def warning(name):
        return f"Minor is for players rated 0–1799, and {name} is rated 2300."

    confirmed = services.confirm(actor=cast.organiser, event=top.event, signup_ids=[signup.pk])
    assert list(map(str, confirmed)) == [warning("Player3, Pat")]
    strong, weak = cast.enter(top, person(1, rating=2300)), cast.enter(top, person(2, rating=1799))
    moved = services.move(actor=cast.organiser, to=minor, entry_ids=[strong.pk, weak.pk])
    assert list(map(str, moved)) == [
        warning("Player1, Pat"),
        "That makes 3 players in Minor, and its limit is 2.",
    ]
    sheet = {"pasted": "Name;Rating;Section\nVos, Anna;2300;Minor"}
    assert warning("Vos, Anna") in client.post(reverse("import_entries", args=[top.event_id]), sheet).text
    typed = client.post(
        reverse("players", args=[minor.pk]), {"family_name": "Berg", "rating": 2300}, follow=True
    )
    assert warning("Berg") in typed.text
    assert spaced(client.get(reverse("entries", args=[top.event_id])).text).count("is rated 2300.") == 3
