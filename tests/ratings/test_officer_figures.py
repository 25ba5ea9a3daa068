"""The figures on an officer's pages agree with the public list, or say why they differ."""

import pytest
from django.urls import reverse

from ratings.ledger.services import create_list
from ratings.rules.national.method import Listing
from tests.builders import signed_in, spaced
from tests.ratings.keeper import Keeper


@pytest.fixture
def keeper(cast):
    made = create_list(actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor")
    keeper = Keeper(cast, made)
    keeper.load("ID;Name;Rating\n1;Abbink, Pat;1500\n2;Borger, Pat;1600", usual_games=179)
    return keeper


def test_games_from_a_starting_sheet_are_named(cast, keeper):
    officer, keys = signed_in(cast.officer), [each.pk for each in cast.federation.people.all()]
    page = spaced(officer.get(reverse("rated_person", args=[cast.federation.pk, keys[0]])).text)
    assert "The starting sheet gave 179 earlier games." in page
    merging = officer.get(reverse("merge_people", args=[cast.federation.pk]), {"person": keys})
    assert dict(merging.context["facts"])["Earlier games on Club, from a starting sheet"] == [179, 179]


def test_a_preview_counts_its_ranking_and_warns_once(cast, keeper):
    preview, officer = keeper.preview(), signed_in(cast.officer)
    preview.rows.filter(national_id="1").update(listing=Listing.ALPHABETICAL, rank=None)
    assert "1 of these players is not in the ranking" in spaced(officer.get(keeper.url("keep_list")).text)
    keeper.load("ID;Name;Rating\n3;Claes, Pat;1700")
    url = keeper.url("keep_list")
    page = officer.post(url, {"publish": preview.pk}, follow=True, headers={"referer": url}).text
    assert page.count("have changed since this preview") == 1
    assert "The list was not published." in page
    assert not keeper.rating_list.published.exists()
