import re

import pytest
from django.urls import reverse

from config.core.errors import Refused
from config.core.models import User
from ratings.ledger.models import Person as Member
from tests.builders import person, section, signed_in, spaced
from tests.config.test_permissions import published_list
from tests.tournaments.test_entries import opened
from tournaments.crosstable import Birth
from tournaments.data.player_matches import MatchDecision
from tournaments.data.players import Entry
from tournaments.entries import services, signups
from tournaments.events.services import create_event, make_public
from tournaments.players.linking import decided_people
from tournaments.players.matching import decide_matches, undo_decision
from tournaments.players.services import add_player


def named(name, year=1990, **changes):
    family_name, given_name = name.split(", ")
    return person(
        1, family_name=family_name, given_name=given_name, birth=Birth(year), **{"fide_id": None} | changes
    )


def offers(page):
    return sorted(re.findall(r"This may be the same player as <b>(.*?)</b>", spaced(page.text)))


def person_of(entry):
    return Entry.objects.get(pk=entry.pk).person


def test_an_organiser_is_offered_only_what_is_public_or_their_own(cast):
    published_list(cast)  # It has Alpha, Ann.
    cast.federation.people.create(name="Member, Mia", name_key="member mia", birth_year=1990)
    stranger = User.objects.create_user("stranger@example.org", "Stranger")
    shown, private = (create_event(actor=stranger, plan=cast.plan(section())).tournaments.get() for _ in "12")
    make_public(actor=stranger, event=shown.event)
    for tournament, name in ((shown, "Müller, Paul"), (shown, "Shy, Sam"), (private, "Secret, Sue")):
        add_player(actor=stranger, tournament=tournament, person=named(name, 1957))
    Member.objects.filter(name="Shy, Sam").update(is_searchable=False)
    earlier, now = cast.tournament(), cast.tournament()
    cast.enter(earlier, named("Own, Olga"))
    cast.enter(earlier, named("Elder, Ed", 1950))
    names = "Alpha, Ann; Member, Mia; Mueller, Paul; Shy, Sam; Secret, Sue; Own, Olga; Elder, Ed; Own, Olga"
    entries = {name: cast.enter(now, named(name)) for name in names.split("; ")}
    client, url = signed_in(cast.organiser), reverse("entry_matches", args=[now.event_id])

    page = client.get(url)
    # Paul's year of birth is not public, so it must neither be shown nor change the answer.
    assert offers(page) == ["Alpha, Ann", "Müller, Paul", "Own, Olga", "Own, Olga"]
    assert "1957" not in page.text
    for hidden in ("Member, Mia", "Secret, Sue"):
        pair = (entries[hidden].person_id, Member.objects.filter(name=hidden).earliest("pk").pk)
        with pytest.raises(Refused, match="changed meanwhile"):
            decide_matches(actor=cast.organiser, scope=now.event, answers={pair: True})
    everything = dict.fromkeys(re.findall(r"match-\d+-\d+", page.text), "same")
    assert "cannot be the same person" in client.post(url, everything, follow=True).text
    assert not MatchDecision.objects.exists()


def test_a_decision_is_remembered_moves_along_and_can_be_undone(cast):
    known = cast.enter(cast.tournament(), named("Vos, Anna")).person
    event = create_event(actor=cast.organiser, plan=cast.plan(section(name="A"), section(name="B")))
    first, second = event.tournaments.all()
    client, url = signed_in(cast.organiser), reverse("entry_matches", args=[event.pk])
    typed = client.post(
        reverse("players", args=[first.pk]), {"family_name": "Vos", "given_name": "Anna"}, follow=True
    )
    assert "This may be the same player as Vos, Anna" in typed.text
    field = f"match-{first.entries.get().person_id}-{known.pk}"

    assert offers(client.post(url, {field: "different"}, follow=True)) == []
    assert offers(client.post(url, {"undo": MatchDecision.objects.get().pk}, follow=True)) == ["Vos, Anna"]
    client.post(url, {field: "same"})
    services.move(actor=cast.organiser, to=second, entry_ids=[first.entries.get().pk])
    entry = second.entries.get()
    assert (entry.person, decided_people([entry])) == (known, {entry.pk: known})
    assert list(Member.objects.all()) == [known]
    assert offers(client.post(url, {"undo": MatchDecision.objects.get().pk}, follow=True)) == ["Vos, Anna"]
    assert person_of(entry) not in (None, known)


def test_the_officer_confirms_matches_together(cast):
    def register(name, number):
        key = name.lower().replace(",", "")
        return cast.federation.people.create(name=name, name_key=key, national_id=number, birth_year=1990)

    anna, jan = register("Vos, Anna", "1"), register("Berg, Jan", "2")
    for number in "34":
        register("Smit, Kim", number)
    tournament, draft = cast.tournament(), cast.tournament()
    names = ("Vos, Anna", "Berg, Jan", "Smit, Kim")
    entries = [cast.enter(tournament, named(name, fide_id=n)) for n, name in enumerate(names, 500)]
    unseen = cast.enter(draft, named("Vos, Anna", fide_id=500))
    cast.approve(tournament)
    client, url = signed_in(cast.officer), reverse("suggested_matches", args=[cast.federation.pk])

    page = spaced(client.get(url).text)
    assert "1 other player matches equally well." in page
    client.post(url, dict.fromkeys(re.findall(r'(match-\d+-\d+)" value="same" checked', page), "same"))
    assert [person_of(each) for each in (*entries, unseen)] == [anna, jan, entries[2].person, unseen.person]
    assert Member.objects.get(pk=anna.pk).fide_id is None
    decision = MatchDecision.objects.get(entry=entries[0])
    with pytest.raises(Refused, match="Ask its rating officer"):
        undo_decision(actor=cast.organiser, scope=tournament.event, decision_id=decision.pk)
    client.post(url, {"undo": decision.pk})
    assert person_of(entries[0]) == unseen.person


def test_a_player_who_enters_through_their_record_keeps_it(cast):
    known, tournament = cast.enter(cast.tournament(), named("Vos, Anna")).person, opened(cast)
    signup = signups.sign_up(
        tournament=tournament, person=named("Vos, Anna", email="a@example.org"), record=known
    )
    services.confirm(actor=cast.organiser, event=tournament.event, signup_ids=[signup.pk])
    assert list(Member.objects.all()) == [tournament.entries.get().person] == [known]
