"""What an arbiter does to a running site, over HTTP, and what its database then holds."""

import json
import re
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from urllib.error import HTTPError

from tests.servers import wait_for

RESULTS = ("1-0", "0-1", "1/2-1/2")


class Hall:
    """A new tournament of one round, unless an existing one is named."""

    def __init__(self, site, boards=1, existing=None, round_number=1):
        self.site, self.boards, self.round_number = site, boards, round_number
        names = [f"Player{chr(ord('a') + number)}" for number in range(2 * boards)]
        self.id = existing or site.visitor.create_event(names)

    def get(self, path):
        return self.site.visitor.get(f"/tournaments/{self.id}/{path}")

    def post(self, path, **fields):
        return self.site.visitor.post(f"/tournaments/{self.id}/{path}", **fields)

    def pair(self):
        self.post("rounds/1/pair/")
        return self.site.last_job()

    def publish(self):
        """Gives the games' IDs."""
        self.post("rounds/1/publish/", basis=re.search(r'"basis" value="(\w+)', self.get("rounds/1/"))[1])
        return [game["id"] for game in self.games()]

    def begin(self):
        assert self.site.end_of(self.pair()) == ("done", 1)
        return self.publish()

    def games(self):
        return json.loads(self.get(f"rounds/{self.round_number}/state/"))["games"]

    def enter(self, game, result, seen_version, receipt=""):
        fields = {"result": result, "seen_version": seen_version, "receipt": receipt}
        answer = json.loads(self.post(f"games/{game}/result/", **fields))
        assert not answer["problem"], answer
        return answer["game"]

    def export(self):
        self.post("reports/generate/", version="trf26")
        return self.site.last_job()

    def reports(self):
        """Each one's text, and whether it counts as current."""
        rows = self.site.sql(
            "select r.data, r.revision = t.revision from reports_report r join tournaments_tournament t "
            f"on t.id = r.tournament_id where t.id = {self.id} order by r.id"
        )
        return [(bytes(data).decode(), bool(is_current)) for data, is_current in rows]

    def times_logged(self, words):
        rows = self.site.sql(f"select summary from core_logentry where part = 'tournament:{self.id}'")
        return sum(words in str(summary) for [summary] in rows)

    def assert_paired_once(self):
        assert self.times_logged("as a draft") == 1
        assert len(self.publish()) == self.boards


class Desk:
    """Changes one board's result again and again. Like `unsent.js`, it repeats an entry until confirmed."""

    def __init__(self, hall, game):
        self.hall, self.game, self.confirmed, self.repeated = hall, game, [], 0

    def work(self, closing):
        receipt = uuid.uuid4().hex
        while not closing.is_set():
            version, result = len(self.confirmed) + 1, RESULTS[len(self.confirmed) % 3]
            try:
                game = self.hall.enter(self.game, result, version, receipt)
            except (OSError, HTTPException) as error:
                if isinstance(error, HTTPError) and error.code != 503:
                    raise
                self.repeated += 1
                time.sleep(0.1)
            else:  # One that was lost or doubled would put the versions out of step.
                assert (game["result"], game["version"]) == (result, version + 1), (game, result, version)
                self.confirmed.append(result)
                receipt = uuid.uuid4().hex


@contextmanager
def entering_results(hall, games):
    """Yields the desks, and a function that waits until each has had more entries confirmed."""
    desks, closing = [Desk(hall, game) for game in games], threading.Event()
    with ThreadPoolExecutor(len(desks)) as pool:
        working = [pool.submit(desk.work, closing) for desk in desks]

        def go_on(entries=2):
            goals = [(desk, len(desk.confirmed) + entries) for desk in desks]

            def are_reached():
                for each in working:
                    if each.done():
                        each.result()
                return all(len(desk.confirmed) >= goal for desk, goal in goals)

            wait_for(are_reached, "results to be confirmed")

        try:
            go_on()
            yield desks, go_on
            go_on()
        finally:
            closing.set()
    for each in working:
        each.result()
    stored = {game["id"]: (game["result"], game["version"], game["disputed_result"]) for game in hall.games()}
    assert stored == {desk.game: (desk.confirmed[-1], len(desk.confirmed) + 1, "") for desk in desks}
    assert hall.times_logged("board %(board)s") == sum(len(desk.confirmed) for desk in desks)
