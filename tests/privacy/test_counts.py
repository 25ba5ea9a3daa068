"""The page counts games, although the ledger has one row for each list and each version."""

import re

from ratings.ledger.corrections import Change, correct_game
from ratings.ledger.models import LedgerGame, Person
from ratings.ledger.people import merge_people, separate_people
from tests.builders import signed_in, spaced
from tests.privacy.test_requests import club, exported, url_of  # noqa: F401


def test_a_game_counts_once_whatever_became_of_its_report(cast, club):  # noqa: F811
    def counted(person):
        page = spaced(signed_in(cast.officer).get(url_of(cast.federation, person)).text)
        return int(re.search(r"Games recorded for rating</strong> <span class=\"tag\">(\d+)", page)[1])

    club.record("spring", "2026-04-01", (2, 4, 1))
    club.record("autumn", "2026-09-01", (3, 4, 1))
    kept, other = (Person.objects.get(national_id=number) for number in "23")
    merge_people(actor=cast.officer, kept=kept, duplicate=other)
    club.record("spring", "2026-04-01", (2, 4, 0))
    assert counted(kept) == 2
    separate_people(actor=cast.officer, duplicate=other)
    change = Change.of_result(LedgerGame.objects.get(batch__source="autumn"), 1, 1)
    correct_game(actor=cast.officer, federation=cast.federation, change=change, reason="See the sheets.")
    assert (counted(kept), counted(other)) == (1, 1)
    assert len(exported(cast.officer, cast.federation, kept)["Games recorded for rating"]) == 2
