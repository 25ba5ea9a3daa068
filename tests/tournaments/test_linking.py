from dataclasses import replace

from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.module_loading import import_string

from ratings.federations.models import Federation
from ratings.ledger.models import Person as Member
from tests.builders import person
from tournaments.data.players import Entry
from tournaments.players.bulk import Addition, add_players
from tournaments.players.linking import link_entries
from tournaments.players.services import change_player, remove_player
from tournaments.transfer.exporting import event_file
from tournaments.transfer.importing import import_event


def changed(cast, entry, who):
    change_player(actor=cast.organiser, entry=entry, person=who)
    return Entry.objects.get(pk=entry.pk).person


def test_an_id_links_and_a_name_does_not(cast):
    member = cast.federation.people.create(name="Vos, Anna", national_id="B7", fide_id=77, club="Rook")
    Federation.objects.get(code="ISL").people.create(name="Player1, Pat", fide_id=90_000_001)
    one, other = cast.tournament(), cast.tournament()
    anna = person(9, family_name="Vos", given_name="Anna", fide_id=None, club="Pawn")
    assert cast.enter(one, replace(anna, national_id="b7")).person == member
    assert cast.enter(other, anna).person != member
    assert cast.enter(other, person(5, national_id="B7", federation="NED")).person.national_id == ""
    first, second = cast.enter(one, person(1)), cast.enter(other, person(1, national_id="C1"))
    assert first.person == second.person
    assert (second.person.federation, second.person.national_id) == (cast.federation, "C1")
    assert list(cast.federation.people.filter(is_registered=True).values_list("club")) == [("Rook",)]

    copy, _notes = import_event(actor=cast.arbiter, data=event_file(one.event))
    assert {each.person for each in copy.tournaments.get().entries.all()} == {member, first.person}


def test_a_link_follows_corrections_and_leaves_nobody_behind(cast):
    member = cast.federation.people.create(name="Player1, Pat", fide_id=77)
    newcomer = person(1, fide_id=None)
    entry = cast.enter(cast.tournament(), newcomer)
    own = entry.person
    issued = changed(cast, entry, replace(newcomer, fide_id=55, given_name="Patrick"))
    assert (issued, issued.fide_id, issued.name) == (own, 55, "Player1, Patrick")

    elsewhere = cast.enter(cast.tournament(), replace(newcomer, fide_id=55))
    assert changed(cast, entry, replace(newcomer, fide_id=77)) == member
    assert Member.objects.get(fide_id=55).name == "Player1, Pat"
    assert changed(cast, entry, newcomer) not in (member, own)
    for each in (entry, elsewhere):
        remove_player(actor=cast.organiser, entry=each)
    assert list(Member.objects.all()) == [member]


def test_many_entries_are_linked_in_few_queries(cast):
    tournament = cast.tournament()
    add_players(actor=cast.organiser, tournament=tournament, additions=[Addition(person(1))])
    entries = Entry.objects.bulk_create(
        person(n, rating=None).fill(Entry(tournament=tournament, start_number=n)) for n in range(2, 301)
    )
    with CaptureQueriesContext(connection) as queries:
        link_entries(entries)
    assert len(queries) < 25
    assert sorted(tournament.entries.values_list("person__fide_id", flat=True)) == [
        *range(90_000_001, 90_000_301)
    ]


def test_the_migration_links_by_id_only(cast):
    member = cast.federation.people.create(name="Player1, Pat", national_id="B7")
    people = [person(1, national_id="b7"), person(2), person(3, fide_id=None, national_id="n/a")]
    for tournament in (cast.tournament(), cast.tournament()):
        Entry.objects.bulk_create(
            each.fill(Entry(tournament=tournament, start_number=n)) for n, each in enumerate(people, 1)
        )
    import_string("tournaments.players.migrations.0005_link_entries.link_entries")(apps, None)
    links = [{each.person for each in Entry.objects.filter(start_number=n)} for n in (1, 2, 3)]
    assert (links[0], len(links[1]), len(links[2])) == ({member}, 1, 2)
    assert Member.objects.get(is_registered=True).fide_id is None
    assert Member.objects.count() == 4
