"""A logged change is stored in English, and shown in the reader's language."""

from datetime import date

import pytest
from django.template.loader import render_to_string
from django.utils.translation import pgettext, pgettext_lazy

from config.core.changelog import differences, log
from config.core.languages import speaking
from config.core.models import LogEntry, User
from config.core.text import _, listed, p_
from config.manage.own_account import delete_account
from ratings.federations.models import Federation
from ratings.ledger.corrections import Change
from ratings.ledger.models import RatingList

pytestmark = pytest.mark.django_db


def shown(entry, language):
    with speaking(language):
        return render_to_string("core/log_entry.html", {"entry": entry})


def logged(changes):
    user = User.objects.create_user("pat@example.org", "Pat")
    log(user, user, _("Added the section"), changes=changes)
    return LogEntry.objects.first()


def test_the_reader_gets_labels_and_values_in_their_language(pseudo_languages):
    board = _("Board %(board)s", board=2)
    after = {board: listed(["Pat", _("yes")]), _("Day"): date(2026, 5, 1), _("Name"): "no"}
    with speaking("nl"):
        entry = logged(differences({board: _("no")}, after))
    assert entry.changes == [["Board 2", "no", "Pat, yes"], ["Day", "", "2026-05-01"], ["Name", "", "no"]]
    page = shown(entry, "tr")
    assert "⟦tr·Board 2⟧: ⟦tr·no⟧ → " in page
    assert "Pat" in page.partition("→")[2].partition("⟦tr·yes⟧")[0]
    assert "⟦tr·Day⟧: ⟦tr·01.05.2026⟧" in page
    assert "⟦tr·Name⟧: no<" in page


def test_contexts_are_kept():
    entry = logged(differences({}, {p_("deadline", "Due"): pgettext_lazy("deadline", "Due")}))
    with speaking("fr"):
        due = pgettext("deadline", "Due")
        assert due != "Due"
        assert [tuple(map(str, each)) for each in entry.shown_changes] == [(due, "", due)]


def test_an_older_line_displays_and_names_an_adjournment(pseudo_languages):
    entry = logged([("Result", "…", "1-0"), ("Name", "100%", "…")])
    assert "Result: Adjourned → 1-0" in shown(entry, "en-gb")
    assert "⟦da·Name⟧: 100% → …" in shown(entry, "da")


def test_a_deleted_account_is_not_named_in_its_owner_s_language(pseudo_languages):
    user = User.objects.create_user("pat@example.org", "Pat")
    with speaking("tr"):
        delete_account(actor=user)
    assert User.objects.get(pk=user.pk).name == f"Deleted account {user.pk}"


def test_a_single_game_is_named_in_the_reader_s_language(pseudo_languages):
    with speaking("tr"):
        batch = Change.adding(RatingList(federation=Federation()), date(2026, 5, 1), None).batch
    with speaking("da"):
        assert ">⟦da·Single game⟧<" in render_to_string("ratings/batch_link.html", {"batch": batch})
        batch.title = "<b>100% Open"
        assert "&lt;b&gt;100% Open" in render_to_string("ratings/batch_link.html", {"batch": batch})
