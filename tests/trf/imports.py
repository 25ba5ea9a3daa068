"""What the tests of the desk's imports share."""

import io
import zipfile
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from config.core.jobs import run_queued_jobs
from ratings.ledger.models import LedgerGame
from tests.builders import signed_in
from tests.samples import player, trf
from tests.writes.browsing import forms_in
from tournaments.events.plans import Slot
from trf.imports.models import Import

# A round robin of four: six games.
CELLS = (
    ("4 w 1", "2 w =", "3 b 1"),
    ("3 w 1", "1 b =", "4 w 0"),
    ("2 b 0", "4 b =", "1 w 0"),
    ("1 b 0", "3 w =", "2 b 1"),
)
CORRECTED = (("4 w =", *CELLS[0][1:]), *CELLS[1:3], ("1 b =", *CELLS[3][1:]))
NAMES = (
    *("Abbink", "Borger", "Claes", "Dupont"),
    *("Evers", "Fokker", "Goossen", "Hamer"),
    *("Immink", "Jacobs", "Kuiper", "Lemmen"),
)


def days(ago=10):
    return [timezone.localdate() - timedelta(days=ago - number) for number in range(3)]


def report(name="Lantern Weekend", ago=10, city="Ghent", group=0, cells=CELLS, clock="5400+30", **columns):
    """Each `group` has four players of its own."""
    played = days(ago)
    headers = [
        *(f"012 {name}", f"022 {city}", "032 BEL", f"042 {played[0]:%Y/%m/%d}", f"052 {played[-1]:%Y/%m/%d}"),
        *("102 IA Weigh, Wilma (90000900)", *([f"222 {clock}"] if clock else [])),
        "132" + " " * 88 + "  ".join(f"{day:%y/%m/%d}" for day in played),
    ]
    players = [
        player(n, *each, **{"name": f"{NAMES[who]}, Pat", "fide_id": 90_000_001 + who} | columns)
        for n, each in enumerate(cells, 1)
        for who in [4 * group + n - 1]
    ]
    return trf(headers=headers, players=players)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def registered(cast, name="Lantern Weekend", ago=10, city="Ghent", **settings):
    played = days(ago)
    dates = {"start_date": played[0], "end_date": played[-1], "schedule": tuple(map(Slot, played))}
    tournament = cast.tournament(
        event={"name": name, "city": city}, **{"system": "elsewhere"} | dates | settings
    )
    cast.approve(tournament, "In time")
    return tournament


def games():
    return LedgerGame.objects.filter(batch__replaced_by=None)


def codes(file):
    file.refresh_from_db()
    return [each.code.removeprefix("import-") for each in file.remarks]


class Desk:
    """An officer who uses the pages."""

    def __init__(self, cast):
        self.client, self.url = signed_in(cast.officer), reverse("report_imports", args=[cast.federation.pk])

    def send(self, files, lists="fide", **more):
        uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
        return self.client.post(self.url, {"reports": uploads, "lists": lists} | more)

    def drop(self, files, lists="fide", **more):
        answer = self.send(files if isinstance(files, dict) else {"report.trf": files}, lists, **more)
        assert answer.status_code == 302
        run_queued_jobs()
        return Import.objects.first()

    def page(self, thing):
        return self.client.get(thing.get_absolute_url())

    def post(self, thing, values):
        answer = self.client.post(thing.get_absolute_url(), values, follow=True)
        run_queued_jobs()
        return answer

    def accept(self, drop, **changes):
        """Presses the button, with what the page has selected."""
        form = next(each for each in forms_in(self.page(drop)) if "seen" in each.values)
        form.send({"accept": ""} | changes)
        run_queued_jobs()

    def accept_all(self, drop, **changes):
        self.accept(drop, doubtful=list(drop.files.values_list("pk", flat=True)), **changes)
