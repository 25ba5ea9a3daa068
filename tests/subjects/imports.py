"""Reports that are imported at the desk."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from config.core.jobs import run_queued_jobs
from tests.hostile.text import ONE_LINE
from tests.samples import HEADERS, trf
from trf.imports import services
from trf.imports.models import Import

ALLOWED = {name: {"officer"} for name in ("report_imports", "report_import", "imported_file")}
EXEMPT = {
    *("imports.Import.lists", "imports.Import.encoding"),
    *(f"imports.ImportedFile.{name}" for name in ("sha256", "lists", "encoding", "target", "pairings")),
    *(f"imports.ImportedFile.{name}" for name in ("games_digest", "stamp", "before")),
}


def _dropped(cast, name):
    data = trf(headers=[f"012 {name}", *(line.replace("26/11", "19/03") for line in HEADERS[1:])])
    drop = services.start_import(
        actor=cast.officer,
        federation=cast.federation,
        dropped=[("old.trf", data)],
        lists="history",
        encoding="cp1252",
    )
    run_queued_jobs()
    return drop


def objects(cast, known):
    drop = _dropped(cast, "Old Open")
    return {"import_id": drop.pk, "imported_file_id": drop.files.get().pk}


def stages(cast, user):
    drop = _dropped(cast, "Older Open")
    pages = [drop.get_absolute_url(), drop.files.get().get_absolute_url()]
    yield cast.officer, [reverse("report_imports", args=[cast.federation.pk]), *pages]
    services.accept_files(actor=cast.officer, drop=drop, keys=[drop.files.get().pk])
    run_queued_jobs()
    yield cast.officer, pages[:1]


def fill(filling):
    from tests.hostile.filling import hostile_trf

    name, data = ONE_LINE.replace("/", "").replace("\\", ""), hostile_trf().replace(b"26/11", b"19/03")
    files = [SimpleUploadedFile(name, each) for each in (data, data, data + b"\r\n")]
    filling.post("report_imports", {"reports": files, "lists": "history"})
    drop = Import.objects.first()
    first, _copy, other = drop.files.all()
    filling.objects |= {"import_id": drop.pk, "imported_file_id": other.pk}
    filling.post("report_import", {"doubtful": first.pk})
    filling.post("imported_file", {"lists": "history", "name": ONE_LINE[:150]})
    stranger = data.replace(b"19/03", b"18/03").replace(b" 9000", b" 9100")
    filling.post("report_imports", {"reports": [SimpleUploadedFile(name, stranger)], "lists": "history"})
    filling.other_pages.append(Import.objects.first().get_absolute_url())
