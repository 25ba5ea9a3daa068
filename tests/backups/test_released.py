"""What each released version stored must open whole. `tests.tools.release_fixtures` makes the files."""

import gzip
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.db.models import Q

from config.backups.reading import open_backup
from config.backups.restoring import restore_backup
from config.core.models import User
from ratings.ledger.models import Person
from tests.backups.facts import RELEASED, facts_of_event, facts_of_installation
from tests.builders import signed_in
from tests.servers import clean_environment
from tournaments.data.players import Entry
from tournaments.players.suggestions import Sight, suggestions_for
from tournaments.transfer.importing import import_event
from trf.reports.models import Report


@pytest.fixture(params=sorted(each.name for each in RELEASED.iterdir()))
def release(request):
    return RELEASED / request.param


def facts_in(release, which):
    return json.loads((release / "facts.json").read_text())[which]


def check_installation(release):
    """An older release stored fewer kinds of facts."""
    stored, found = facts_in(release, "installation"), facts_of_installation()
    assert {kind: found[kind] for kind in stored} == stored


def check_entries_are_linked():
    people = {}
    for entry in Entry.objects.select_related("person", "tournament__event"):
        federation = entry.tournament.event.federation_id
        assert entry.person.federation_id == federation
        if entry.fide_id:
            assert people.setdefault((federation, entry.fide_id), entry.person) == entry.person
        known = Person.objects.filter(federation=federation, is_registered=True, merged_into=None)
        ids = Q(fide_id=entry.fide_id or 0) | Q(national_id=entry.national_id or "none")
        assert list(known.filter(ids)) == ([entry.person] if entry.person.is_registered else [])
    assert people
    assert not Person.objects.filter(is_registered=False, entries=None).exists()


def stored_people_and_lists(query):
    columns = {
        "ledger_person WHERE id IN (SELECT person_id FROM ledger_row)": "id, name, national_id, fide_id",
        "ledger_edition": "id, rating_list_id, day, mark, digest, published_at",
        "ledger_row": "id, edition_id, person_id, name, national_id, club, rating, rank, games, lines",
    }
    return [sorted(query(f"SELECT {names} FROM {table}").fetchall()) for table, names in columns.items()]


@pytest.mark.long
def test_its_backup_restores(release, db):
    restore_backup(open_backup(release / "demo.touchmove-backup"))
    check_installation(release)
    check_entries_are_linked()
    administrator = signed_in(User.objects.get(is_superuser=True))
    assert administrator.get(Report.objects.first().get_absolute_url()).status_code == 200
    assert "Harbour Festival" in administrator.get("/desk/").text


def unpacked(release, folder):
    database = gzip.decompress((release / "touchmove.sqlite3.gz").read_bytes())
    (folder / "touchmove.sqlite3").write_bytes(database)
    return closing(sqlite3.connect(folder / "touchmove.sqlite3"))


def migrate_and_restore(folder):
    script = "from config.cli import main; exit(main(['migrate']) or main(['backup', 'migrated']))"
    environment = clean_environment(TOUCHMOVE_DATA=str(folder))
    subprocess.run([sys.executable, "-c", script], cwd=folder, env=environment, timeout=90, check=True)
    restore_backup(open_backup(folder / "migrated"))


@pytest.mark.process
@pytest.mark.long
def test_its_database_migrates(release, db, tmp_path):
    with unpacked(release, tmp_path) as old:
        lists = stored_people_and_lists(old.execute)
    migrate_and_restore(tmp_path)
    with closing(sqlite3.connect(tmp_path / "touchmove.sqlite3")) as new:
        assert stored_people_and_lists(new.execute) == lists
    check_entries_are_linked()
    check_installation(release)


@pytest.mark.process
@pytest.mark.long
def test_the_entries_of_release_1_are_linked_by_their_ids_alone(db, tmp_path):
    with unpacked(RELEASED / "1", tmp_path) as old:
        # The demo typed every member's ID, so take one away: this entry has only its name to go by.
        without_id, member = old.execute(
            "SELECT e.id, p.id FROM players_entry e JOIN ledger_person p ON p.national_id = e.national_id "
            "WHERE e.national_id != '' AND e.fide_id IS NULL AND p.name LIKE e.family_name || '%' "
            "ORDER BY e.id"
        ).fetchone()
        old.execute("UPDATE players_entry SET national_id = '' WHERE id = ?", [without_id])
        old.commit()
        [people] = old.execute("SELECT COUNT(*) FROM ledger_person").fetchone()
    migrate_and_restore(tmp_path)
    assert Person.objects.filter(is_registered=True).count() == people
    check_entries_are_linked()
    assert Entry.objects.filter(person__is_registered=True).exists()

    entry = Entry.objects.get(pk=without_id)
    assert not entry.person.is_registered
    [offered] = suggestions_for(
        Sight.of_officer(entry.person.federation), Entry.objects.filter(pk=without_id)
    )
    assert offered.best.known.person.pk == member


def test_its_event_file_imports(release, cast):
    data = (release / "canal-open.touchmove-event").read_bytes()
    event, _notes = import_event(actor=cast.arbiter, data=data)
    check_entries_are_linked()
    assert facts_of_event(event) == facts_in(release, "event")


@pytest.mark.long
@pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("*/more/*")), ids=lambda path: f"{path.parts[-3]}-{path.stem}"
)
def test_its_team_events_and_ladders_import(path, cast):
    event, _notes = import_event(actor=cast.arbiter, data=path.read_bytes())
    assert facts_of_event(event) == facts_in(path.parents[1], path.stem)
