"""A club list with K = 20, as in `test_ledger`."""

from ratings.ledger import services
from ratings.ledger.people import merge_people
from tests.builders import signed_in
from tests.ratings.keeper import Keeper, ratings_in
from tests.trf.desk import at


def test_a_merge_is_taken_back_and_every_list_can_still_be_reproduced(cast, time_machine):
    time_machine.move_to(at("2027-11-10"))
    made = services.create_list(
        actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor"
    )
    club, people = Keeper(cast, made), cast.federation.people
    club.load("ID;Name;Rating\n1;Alpha, Ann;1500\n2;Beta, Bob;1500\n3;Alpha, Anna;1500")
    club.record("winter", "2027-01-20", (3, 2, 1))
    people.filter(national_id="3").update(fide_id=90_000_003)
    kept, other = people.get(national_id="1"), people.get(national_id="3")
    lists = [club.publish("2027-02-01")]
    merge_people(actor=cast.officer, kept=kept, duplicate=other)
    lists.append(club.publish("2027-03-01"))

    officer, url = signed_in(cast.officer), f"/federations/{cast.federation.pk}/people/{kept.pk}/"
    assert "Alpha, Anna" in officer.get(url).text
    for _twice in range(2):
        officer.post(url, {"separate": other.pk})
    lists.append(club.publish("2027-04-01"))
    apart = {1: 1500, 2: 1490, 3: 1510}
    assert list(map(ratings_in, lists)) == [apart, {1: 1510, 2: 1490}, apart]
    assert [club.reproduce(each).result["agrees"] for each in lists] == [True] * 3
    assert list(people.filter(fide_id=90_000_003)) == [other]
    assert officer.get(f"/desk/federations/{cast.federation.pk}/log/").text.count("Separated") == 1
