"""What an officer does with an import. The job does the slow part."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone

from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import Job, User
from config.core.storage import require_room
from config.core.text import _
from ratings.federations.access import lock_federation, require_officer
from ratings.federations.models import Federation
from ratings.ledger.models import HISTORY
from ratings.rules.time_control import TimeControl
from trf.imports import accepting, remarks
from trf.imports.models import Import, ImportedFile, lists_choices
from trf.imports.tasks import FEW_FILES, import_reports
from trf.imports.unpacking import unpack

_State = ImportedFile.State
_FEW_BYTES = 500_000


def start_import(
    *, actor: User, federation: Federation, dropped: Sequence[tuple[str, bytes]], lists: str, encoding: str
) -> Import:
    """`dropped` has the name and the contents of each TRF or zip."""
    require_officer(actor, federation)
    _check_lists(federation, lists)
    files = unpack(dropped)
    title = dropped[0][0][:240] + (f" (+{len(dropped) - 1})" if len(dropped) > 1 else "")
    with transaction.atomic():
        require_room(actor, sum(len(file.data) for file in files))
        drop = Import.objects.create(
            federation=federation, title=title, lists=lists, encoding=encoding, created_by=actor
        )
        for file in files:
            file.drop, file.lists, file.encoding = drop, lists, encoding
        ImportedFile.objects.bulk_create(files, batch_size=100)
        log(actor, federation, _("Began the import of %(name)s", name=title))
        _start_job(actor, drop)
    return drop


def stamp_of(drop: Import) -> str:
    """Every change to an import starts a job."""
    job = import_reports.latest(drop)
    return str(job.pk) if job else ""


@transaction.atomic
def accept_files(
    *, actor: User, drop: Import, keys: Collection[int], confirms_names: bool = False, seen: str | None = None
) -> None:
    files = _selected(actor, drop, keys, seen).filter(state=_State.READY)
    if not files.update(state=_State.QUEUED, confirms_names=confirms_names):
        raise Refused(_("None of the selected files can be accepted yet."))
    _start_job(actor, drop)


@transaction.atomic
def leave_out(*, actor: User, drop: Import, keys: Collection[int], seen: str | None = None) -> None:
    _selected(actor, drop, keys, seen).update(
        state=_State.SKIPPED, data=b"", summary={}, stored_remarks=[remarks.LEFT_OUT().to_json()], period=None
    )
    _start_job(actor, drop)


@transaction.atomic
def check_again(
    *,
    actor: User,
    drop: Import,
    keys: Collection[int],
    choices: Mapping[str, object],
    time_control: TimeControl | None = None,
    seen: str | None = None,
) -> None:
    """`choices` has new values for any of `lists`, `encoding`, `target` and `given`."""
    files = _selected(actor, drop, keys, seen).exclude(sha256="")  # Those were never unpacked.
    if "lists" in choices:
        _check_lists(drop.federation, str(choices["lists"]))
    if time_control:
        timed = list(files.only("given"))
        for file in timed:
            file.given["time_control"] = time_control.notation
        ImportedFile.objects.bulk_update(timed, ["given"], batch_size=200)
    files.update(state=_State.WAITING, **choices)
    _start_job(actor, drop)


@transaction.atomic
def carry_on(*, actor: User, drop: Import) -> None:
    """After a job that failed."""
    _lock(actor, drop, None)
    _start_job(actor, drop)


@transaction.atomic
def undo_file(*, actor: User, file: ImportedFile) -> None:
    drop = file.drop
    _lock(actor, drop, None)
    done = drop.files.filter(pk=file.pk, state=_State.DONE).exclude(report=None, history=None).first()
    if done is None:
        raise Refused(_("The import of this file has been undone already."))
    accepting.undo(actor, done)
    Import.objects.filter(pk=drop.pk).update(created_at=timezone.now())  # The file is kept anew.
    log(actor, drop.federation, _("Undid the import of %(name)s", name=file.name))
    _start_job(actor, drop)


def usual_lists(federation: Federation) -> str:
    """Those of the last import that was for rating."""
    last = Import.objects.filter(federation=federation).exclude(lists=HISTORY).first()
    return last.lists if last else lists_choices(federation)[0][0]


def _check_lists(federation: Federation, lists: str) -> None:
    if lists not in dict(lists_choices(federation)):
        raise Refused(_("That list is not kept by %(federation)s.", federation=federation))


def _lock(actor: User, drop: Import, seen: str | None) -> None:
    lock_federation(actor, drop.federation)
    job = import_reports.latest(drop)
    if job and job.is_active:
        raise Refused(_("This import is still running. Wait until it has ended."))
    if seen not in (None, stamp_of(drop)):
        raise Refused(_("This import changed after you opened the page. Look at it again."))


def _selected(actor: User, drop: Import, keys: Collection[int], seen: str | None) -> QuerySet[ImportedFile]:
    _lock(actor, drop, seen)
    files = drop.files.filter(pk__in=keys, state__in=ImportedFile.OPEN)
    if not files.exists():
        raise Refused(_("Select at least one file that has not been accepted."))
    return files


def _start_job(actor: User, drop: Import) -> None:
    """A mailed file must not wait behind a rating list."""
    files = drop.files.filter(state__in=(_State.WAITING, _State.QUEUED, _State.READY))
    is_heavy = files.count() > FEW_FILES or (files.aggregate(n=Sum(Length("data")))["n"] or 0) > _FEW_BYTES
    kind = import_reports if is_heavy else replace(import_reports, queue=Job.Queue.QUICK)
    kind.start(actor, drop, import_id=drop.pk, is_heavy=is_heavy)
