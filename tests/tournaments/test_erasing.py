"""A deleted event leaves nobody's name or birth date behind."""

from config.core.changelog import key_of
from config.core.models import Job, LogEntry
from tests.builders import person, signed_in
from tests.manage.steps import tables_with
from tournaments.crosstable import Birth
from tournaments.entries import signups
from tournaments.entries.models import EntryTerms
from tournaments.events.services import make_public


def used_event(cast, name, year):
    tournament = cast.tournament(3)
    event = tournament.event
    make_public(actor=cast.organiser, event=event)
    EntryTerms.objects.create(tournament=tournament, is_open=True)
    cast.enter(tournament, person(7, family_name=name, birth=Birth(year, 3, 4)))
    signups.withdraw(
        signup=signups.sign_up(tournament=tournament, person=person(8, family_name=f"{name}son"))
    )
    sheet = f"Name;Birth\n{name}dottir, Kim;{year}-03-04"
    signed_in(cast.organiser).post(f"/events/{event.pk}/entries/import/", {"pasted": sheet})
    Job.objects.filter(pk=cast.pair(tournament, 1).pk).update(result={"player": name})
    return event


def test_deleting_an_event_leaves_no_names_or_birth_dates(cast):
    deleted, _kept = used_event(cast, "Quagmire", 2013), used_event(cast, "Stayer", 2014)
    places = {"core.LogEntry", "core.Notice", "core.Job", "core.KeptSheet"}
    assert tables_with("Quagmire") > places
    assert "core.LogEntry" in tables_with("2013-03-04")
    signed_in(cast.organiser).post(f"/events/{deleted.pk}/delete/")
    assert tables_with("Quagmire", "2013-03-04") == set()
    assert tables_with("Stayer") > places
    last = LogEntry.objects.get(scope=key_of(deleted))
    assert (last.actor, str(last.text)) == (cast.organiser, "Deleted the event Lantern Weekend")
