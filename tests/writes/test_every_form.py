"""Sends every form of every page twice, and from an outdated page. A new route must be named here."""

from contextlib import contextmanager
from copy import deepcopy
from datetime import date, timedelta
from string import digits
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.urls import resolve
from django.utils import timezone

from config.core.models import KeptSheet, MailLanguage
from config.core.writes import once
from tests.builders import signed_in
from tests.config.test_permissions import URLS
from tests.fide_lists import Listed, combined_text
from tests.samples import trf
from tests.subjects import all_of, merged
from tests.writes.browsing import forms_in
from tests.writes.stages import administrator, stages
from tournaments.models import Event
from tournaments.transfer.exporting import event_file

_WRITE_NOTHING = """
    about booklet calculate_change calculate_control calculate_first certificate change_log check_event
    check_new_event checker compare_reports crosstable deadline_feed desk disputes download_report
    download_sheet event event_calendar event_file exchange_file export_entries export_newcomers
    federation_log find_board hall home licences logo manage manage_accounts manage_events manage_log norms
    pgn planner player_card poster printout privacy prizes projector rated_player rating_card rating_list
    rating_lists ratings report reports round round_state rounds search_list search_players slips standings
    summary tournament why_paired
"""
# They take no form of a page, and have tests of their own.
OTHER_WRITES = {
    "quick_result": "The results desk sends a receipt and a version with each result.",
    "setup": "It works only while there is no account.",
    **merged("OTHER_WRITES"),
}
PREVIEWS = {"import_club_members", "import_entries", "import_licences", "load_ratings"}
SHEET = "Name;National ID;Rating;Class\nSheet, Sam;K12345;1500;A"
# Some forms mark none as required.
NEEDED = ("reason", "time_control", "_date", "city", "federation", *all_of("NEEDED"))
# What to type where a number, a day or a word would be refused.
TYPED = {
    "time_control": "90+30",
    "fide_id": "90000777",
    "birth": "2001-02-03",
    "amounts": "100",
    "norm_federation": "BEL",
    "numbers": "1, 2",
    "address": "someone@example.org",
    "email": "someone@example.org",
    **merged("TYPED"),
}


def route_of(url):
    return resolve(urlsplit(url).path).url_name


def stored():
    """Every row. In plain SQL, since it is read hundreds of times.

    A preview keeps its sheet, and even a refused form shows which language its sender reads.
    """
    found = {}
    with connection.cursor() as cursor:
        for model in set(apps.get_models(include_auto_created=True)) - {Session, KeptSheet, MailLanguage}:
            key = ", ".join(f'"{each.column}"' for each in model._meta.pk_fields)
            cursor.execute(f'SELECT * FROM "{model._meta.db_table}" ORDER BY {key}')
            found[model] = cursor.fetchall()
    return found


@contextmanager
def undone(client):
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


def file_for(route):
    if route == "import_event":
        return event_file(Event.objects.first())
    return combined_text([Listed(90_000_002, "Listed, Lea")]).encode() if route == "lists" else trf()


def other_value(form, name):
    """Something else that the field could hold."""
    kind, [now, *_more] = form.controls[name], form.values[name] or [""]
    if kind in ("select", "radio", "checkbox"):
        return [each for each in form.options[name] if each and each not in form.values[name]][
            : 2 if kind == "checkbox" else 1
        ]
    if kind == "date":
        return [
            str(date.fromisoformat(now or str(timezone.localdate() + timedelta(days=70))) + timedelta(days=1))
        ]
    if kind == "number":
        return [str(int(float(now or 0)) + 1)]
    typed = TYPED.get(name.split("-")[-1], "10:30" if kind == "time" else f"{now}1")
    return [typed]


def ways_to_fill(form, route):
    """As it is shown, with its gaps filled in, and with each field changed in turn."""
    fields = [name for name, kind in form.controls.items() if kind != "file"]
    gaps = {name: other_value(form, name) for name in fields if not any(form.values[name])}
    needed = {name: gaps[name] for name in gaps if name in form.required or name.endswith(NEEDED)}
    for changes in (needed, gaps, *(needed | {name: other_value(form, name)} for name in fields[:5])):
        files = {
            name: file_for(route)
            for name, kind in form.controls.items()
            if kind == "file" and name not in ("logo", "pdf")
        }
        yield changes, files


def send(form, action, changes, files):
    uploads = {name: SimpleUploadedFile("players_list_foa.txt", data) for name, data in files.items()}
    return form.send(changes | uploads, action=action)


def is_saved_once(form, action, pressed):
    """False if no way of filling it in was saved."""
    before = stored()
    for changes, files in ways_to_fill(form, route_of(action)):
        with undone(form.client):
            first = send(form, action, changes | pressed, files)
            if (after := stored()) != before:
                second = send(form, action, changes | pressed, files)
                assert (second.status_code, second.get("Location")) == (
                    first.status_code,
                    first.get("Location"),
                )
                assert stored() == after, f"{action} {pressed} acted twice"
                return True
    return False


def shown_again(form, page, position):
    forms = forms_in(form.client.get(page))
    return forms[position] if position < len(forms) and forms[position].action == form.action else None


def fields_kept(form, page, position):
    """Someone changes a field. If the page then shows the change, the earlier page must not undo it."""
    action, pressed = form.buttons[0] if form.buttons else (form.action, {})
    kept = []
    for count, name in enumerate(name for name, kind in form.controls.items() if kind != "file"):
        if len(kept) == 6 or (count == 4 and not kept):  # Enough, or the form makes something new.
            break
        with undone(form.client):
            theirs = {name: other_value(form, name), once.FIELD: "another page"} | pressed
            if form.send(theirs, action=action).status_code != 302:
                continue
            changed = shown_again(form, page, position)
            if not changed or changed.values.get(name, form.values[name]) == form.values[name]:
                continue
            form.send(pressed, action=action)
            assert shown_again(form, page, position).values[name] == changed.values[name], (
                f"{page} lost {name}"
            )
            kept.append(name)
    return kept


@pytest.mark.long
def test_every_form_acts_once_and_undoes_nothing(cast, settings, tmp_path):
    settings.EMAIL_URL, settings.ACCOUNT_RATE_LIMITS = (
        "memorymail://",
        dict.fromkeys(settings.ACCOUNT_RATE_LIMITS),
    )
    saved, tried, kept = set(), set(), set()
    for user, pages in stages(cast, administrator(), tmp_path):
        client = signed_in(user)
        for page in pages:
            is_preview = route_of(page) in PREVIEWS
            answer = client.post(page, {"pasted": SHEET}) if is_preview else client.get(page)
            is_page = answer.status_code == 200 and answer["Content-Type"].startswith("text/html")
            for position, form in enumerate(forms_in(answer) if is_page else ()):
                for action, pressed in form.buttons or [(form.action, {})]:
                    button = (
                        route_of(action),
                        *(f"{name}={value}".rstrip(digits) for name, value in pressed.items()),
                    )
                    is_new = button[0] in URLS and button not in saved
                    if is_new and is_saved_once(form, action, pressed):
                        saved.add(button)
                shape = (route_of(form.action), *list(form.controls)[:3])
                if shape not in tried and not is_preview:
                    tried.add(shape)
                    kept |= {route_of(page) for _name in fields_kept(form, page, position)}
    never_saved = set(URLS) - {route for route, *_pressed in saved} - set(OTHER_WRITES)
    assert " ".join(never_saved ^ {*_WRITE_NOTHING.split(), *all_of("WRITE_NOTHING")}) == ""
    assert kept >= {"edit_event", "edit_page", "edit_prizes", "entry_terms", "event_codes", "list_terms"}
    assert kept >= {"manage_settings", "own_entry", "player", "policy", "rated_person", "registered_arbiter"}
