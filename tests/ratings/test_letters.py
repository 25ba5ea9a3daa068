"""The letter after a French rating is explained wherever it stands."""

from django.urls import reverse

from ratings.ledger.models import Person, RatingList
from tests.builders import signed_in
from tests.ratings.keeper import Keeper
from tests.trf.desk import host


def test_every_page_with_a_letter_explains_it(cast):
    federation = host(cast, "FRA")
    keeper = Keeper(cast, RatingList.objects.get(code="ffe-rapid"))
    keeper.load("ID;Name;Rating;Letter\nK12345;Roux, Ana;1300;N")
    keeper.publish()
    key, officer = Person.objects.get().pk, signed_in(cast.officer)
    for name, *keys in (
        ("rating_list", "ffe-rapid"),
        ("booklet", "ffe-rapid"),
        ("rated_player", "ffe-rapid", key),
        ("rated_person", federation.pk, key),
        ("person_record", key),
    ):
        assert "N is a national rating" in officer.get(reverse(name, args=keys)).text, name
