"""The effect of a change on a large list is worked out by a job. The club list of `test_ledger` stands in."""

import re

import pytest

from config.core.jobs import run_queued_jobs
from config.core.models import Job
from ratings.federations.models import Federation
from ratings.ledger import effects
from ratings.ledger.corrections import find_game
from tests.builders import signed_in
from tests.ratings.test_ledger import club, member, today, two_lists  # noqa: F401
from tests.ratings.test_merging import kndb, moves  # noqa: F401

# ruff: noqa: F811


@pytest.fixture(autouse=True)
def every_list_is_large(monkeypatch):
    monkeypatch.setattr(effects, "MOST_IN_A_REQUEST", 0)


def polled(page):
    return re.search(r'hx-get="([^"]*/effects/[^"]*)"', page.text)[1]


def merge_url(keeper):
    kept, duplicate = member(keeper, 1004), member(keeper, 9004)
    return f"/federations/{keeper.federation.pk}/people/merge/?person={kept.pk}&person={duplicate.pk}"


def test_a_correction_shows_progress_and_then_its_effect(club):
    list(two_lists(club))
    ann, bob, officer = member(club, 1), member(club, 2), signed_in(club.actor)
    url = f"/federations/{club.federation.pk}/games/{find_game('winter', ann.pk, bob.pk).pk}/"
    typed = {"white": ann.pk, "black": bob.pk, "result": "02", "reason": "The sheets say so."}
    page = officer.post(url, typed)
    assert "Nobody else" not in page.text
    assert polled(officer.post(url, typed)) == polled(page) == polled(officer.get(polled(page)))
    run_queued_jobs()
    for done in (officer.get(polled(page)), officer.post(url, typed)):
        assert moves(done) == {"1": (1500, 1480), "2": (1490, 1510)}
        assert "Calculating the effect" not in done.text
    assert polled(officer.post(url, typed | {"result": "11"})) != polled(page)


def test_a_merge_s_job_is_shown_to_its_own_federation_only(kndb):
    officer = signed_in(kndb.actor)
    url = polled(officer.get(merge_url(kndb)))
    run_queued_jobs()
    assert moves(officer.get(url)) == {"1004": (1356, 1356)}
    other = Federation.objects.exclude(pk=kndb.federation.pk).first()
    other.officers.create(user=kndb.actor)
    assert officer.get(url.replace(f"/{kndb.federation.pk}/", f"/{other.pk}/", 1)).status_code == 404


def test_a_preview_that_the_ledger_has_overtaken_is_dropped(kndb):
    officer = signed_in(kndb.actor)
    url = polled(officer.get(merge_url(kndb)))
    kndb.record("winter", "2026-10-20", (1004, 1, 1))
    run_queued_jobs()
    assert Job.objects.get(kind="preview-effect").state == Job.State.CANCELLED
    assert "Show the effect again" in officer.get(url).text
    assert polled(officer.get(merge_url(kndb))) != url
