"""Each mishap strikes a running site, and asserts that nothing is lost or doubled. It says what it saw."""

import json
import random
import re
import signal
import time
from functools import partial
from urllib.error import HTTPError

import pytest

from tests.crashes.halls import Hall, entering_results
from tests.crashes.lists import Upload
from tests.servers import at_once, wait_for


def _restart(site, queue):
    site.kill(site.worker_of(queue))
    site.start(site.worker_of(queue))


def _tally(desks):
    confirmed, repeated = sum(len(desk.confirmed) for desk in desks), sum(desk.repeated for desk in desks)
    return f"{confirmed} results confirmed, {repeated} sends repeated"


def server_killed_during_result_entry(site):
    hall, kills = Hall(site, boards=2 if site.is_hurried else 6), 1 if site.is_hurried else 8
    with entering_results(hall, hall.begin()) as (desks, go_on):
        for kill in range(kills):
            time.sleep(0 if site.is_hurried else random.random())
            site.kill("web", with_children=kill % 2 == 0)
            site.start("web")
            go_on()
    assert all(desk.repeated for desk in desks)
    return f"{kills} kills, {_tally(desks)}"


def worker_killed_during_an_export(site):
    hall = Hall(site)
    with site.gate("export") as arrival:
        job = hall.export()
        arrival()
        site.kill(site.worker_of("quick"))
    assert hall.reports() == []
    site.start(site.worker_of("quick"))
    assert site.end_of(job, cut_off_in=1) == ("done", 2)
    assert (len(hall.reports()), hall.times_logged("Made version")) == (1, 1)


def worker_killed_during_a_pairing(site):
    hall = Hall(site, boards=2)
    with site.gate("pairing") as arrival:
        job = hall.pair()
        engine = site.child(site.worker_of("quick"), arrival())
        site.kill(site.worker_of("quick"))
        assert not engine.is_alive
    site.start(site.worker_of("quick"))
    assert site.end_of(job, cut_off_in=1) == ("done", 2)
    hall.assert_paired_once()


def worker_killed_during_a_list_import(site):
    with site.gate("import") as arrival:
        upload = Upload(site)
        arrival()
        site.kill(site.worker_of("long"))
    upload.assert_invisible()
    site.start(site.worker_of("long"))
    assert site.end_of(upload.job, cut_off_in=1) == ("done", 2)
    upload.assert_imported_once()


def worker_killed_in_every_attempt(site):
    hall = Hall(site)
    with site.gate("pairing") as arrival:
        job = hall.pair()
        for _attempt in range(3):
            arrival()
            _restart(site, "quick")
        assert site.end_of(job, cut_off_in=3) == ("failed", 3)
    assert "The worker stopped 3 times" in hall.get("rounds/1/")
    hall.begin()


def engine_killed(site):
    hall = Hall(site)
    with site.gate("pairing") as arrival:
        job = hall.pair()
        site.child(site.worker_of("quick"), arrival()).kill()
    assert site.end_of(job) == ("failed", 1)
    assert "short of memory" in hall.get("rounds/1/")
    hall.begin()


def importing_child_killed(site):
    with site.gate("import") as arrival:
        upload = Upload(site)
        site.child("web", arrival()).kill()
    upload.assert_invisible()
    assert site.end_of(upload.job, cut_off_in=1) == ("done", 2)
    upload.assert_imported_once()


def pairing_cancelled(site):
    hall = Hall(site)
    with site.gate("pairing") as arrival:
        cancelled = hall.pair()
        engine = site.child(site.worker_of("quick"), arrival())
        asked = time.monotonic()
        assert "Pair round 1" in hall.post("rounds/1/pair/cancel/")
        wait_for(lambda: not engine.is_alive, "the engine to end")
        seconds = time.monotonic() - asked
    assert site.end_of(hall.pair()) == ("done", 1)
    assert site.end_of(cancelled) == ("cancelled", 1)
    hall.assert_paired_once()
    return f"the engine ended {seconds:.1f} s after the click"


def _health(site):
    try:
        return json.loads(site.visitor.get("/health/"))["checks"]
    except HTTPError as failing:
        return json.load(failing)["checks"]


def _wait_for_health(site):
    if not site.is_hurried:  # The workers show life only in answer to beat.
        wait_for(lambda: set(_health(site).values()) == {"ok"}, "every check of /health/ to pass")


def redis_killed(site):
    playing, waiting = Hall(site, boards=2), Hall(site)
    with entering_results(playing, playing.begin()) as (desks, go_on):
        site.redis.kill()
        try:
            asked = time.monotonic()
            job = waiting.pair()
            seconds = time.monotonic() - asked
            assert "Waiting for a worker" in waiting.get("rounds/1/")
            site.stay_down()
            go_on()
        finally:
            site.redis.start()
    assert not any(desk.repeated for desk in desks)
    assert site.end_of(job, cut_off_in=0) == ("done", 1)
    waiting.assert_paired_once()
    _wait_for_health(site)
    return f"{_tally(desks)}; Pair answered in {seconds:.1f} s"


def redis_frozen(site):
    """As when its host is cut off: connections stay open, and nothing answers."""
    hall = Hall(site)
    site.redis.process.send_signal(signal.SIGSTOP)
    try:
        asked = time.monotonic()
        job = hall.pair()
        seconds = time.monotonic() - asked
        site.stay_down()
    finally:
        site.redis.process.send_signal(signal.SIGCONT)
    assert site.end_of(job, cut_off_in=0) == ("done", 1)
    hall.assert_paired_once()
    _wait_for_health(site)
    return f"Pair answered in {seconds:.1f} s"


def postgres_killed(site):
    """During result entry, an export, a pairing and a list import, all at once."""
    playing, exporting, pairing = Hall(site, boards=2), Hall(site), Hall(site)
    with entering_results(playing, playing.begin()) as (desks, _go_on):
        with site.gate("import") as imports, site.gate("pairing") as pairs, site.gate("export") as exports:
            upload = Upload(site)
            jobs = [upload.job, pairing.pair(), exporting.export()]
            for arrival in (imports, pairs, exports):
                arrival()
            site.postgres.kill()
        try:
            with pytest.raises(HTTPError, match="503"):
                playing.get("rounds/1/")
            assert _health(site)["database"] == "unreachable"
            for job in jobs:
                wait_for(lambda job=job: _has_given_up(site, job), "the jobs to meet the outage")
            site.stay_down()
        finally:
            site.postgres.start()
    assert [site.end_of(job, cut_off_in=1) for job in jobs] == [("done", 2)] * 3
    upload.assert_imported_once()
    pairing.assert_paired_once()
    assert len(exporting.reports()) == 1
    _wait_for_health(site)
    return _tally(desks)


def _has_given_up(site, job):
    return any(re.search(rf"Job {job} .* after \S+ s", log.read_text()) for log in site.logs)


def two_results_for_one_board(site):
    hall = Hall(site, boards=1 if site.is_hurried else 10)
    for game in hall.begin():
        at_once(*(partial(hall.enter, game, result, 1) for result in ("1-0", "0-1")))
    kept = [{game["result"], game["disputed_result"]} for game in hall.games()]
    assert kept == [{"1-0", "0-1"}] * hall.boards
    return f"{hall.boards} races"


def two_clicks_on_pair(site):
    races = 1 if site.is_hurried else 10
    for _race in range(races):
        hall = Hall(site)
        with site.gate("pairing"):
            first, second = at_once(hall.pair, hall.pair)
        assert (first, site.end_of(first)) == (second, ("done", 1))
        hall.assert_paired_once()
    return f"{races} races"


def a_result_against_a_report(site):
    """The report either holds the result, or is marked out of date."""
    hall = Hall(site, boards=1 if site.is_hurried else 12)
    outdated = 0

    def enter_soon(game):
        time.sleep(random.random() / 10)
        hall.enter(game, "1/2-1/2", 1)

    for count, game in enumerate(hall.begin(), 1):
        job, _entered = at_once(hall.export, partial(enter_soon, game))
        assert site.end_of(job) == ("done", 1)
        reports = hall.reports()
        assert len(reports) == count
        text, is_current = reports[-1]
        assert len(re.findall(r" w =", text)) == (count if is_current else count - 1)
        outdated += not is_current
    return f"{hall.boards} races, {outdated} reports marked out of date"


RACES = (two_results_for_one_board, two_clicks_on_pair, a_result_against_a_report)
KILLS = (
    server_killed_during_result_entry,
    worker_killed_during_an_export,
    worker_killed_during_a_pairing,
    worker_killed_during_a_list_import,
)
_BOTH = (*RACES, pairing_cancelled, engine_killed, *KILLS, worker_killed_in_every_attempt)
MISHAPS = {
    "embedded": (*_BOTH, importing_child_killed),
    "server": (*_BOTH, redis_killed, redis_frozen, postgres_killed),
}
