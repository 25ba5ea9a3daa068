"""`touchmove backup`, `restore`, `export-event` and `import-event`."""

import signal
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from config.backups.reading import open_backup
from config.backups.restoring import restore_backup
from config.backups.writing import dated_path, write_backup
from config.commands import Problem
from config.commands.startup import explained_failures, start_django
from config.core.errors import Refused
from config.core.private_files import new_private_file
from config.core.text import _


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    # Stopped by the system, it clears up as after Ctrl-C.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with explained_failures():
            yield
    except Problem as failure:
        raise Problem(_("%(problem)s Nothing was changed.", problem=failure.args[0])) from None
    except OSError as error:
        raise Problem(_("%(problem)s. Nothing was changed.", problem=error)) from None
    finally:
        signal.signal(signal.SIGTERM, before)


def backup(options: Namespace) -> int:
    start_django()
    with _all_or_nothing():
        path = Path(options.file) if options.file else None
        if path is None or path.is_dir():
            path = dated_path("touchmove", path)
        rows = write_backup(path)
    print(_("Backed up %(rows)s rows to %(file)s", rows=f"{rows:,}", file=path))
    return 0


def restore(options: Namespace) -> int:
    start_django()
    with _all_or_nothing():
        found = open_backup(Path(options.file))
        safety_copy = restore_backup(found, replace=options.replace)
    if safety_copy:
        print(_("What was here before is kept in %(file)s", file=safety_copy))
    print(_("Restored the backup of %(moment)s. Everyone must sign in again.", moment=found.made_at))
    return 0


def export_event(options: Namespace) -> int:
    start_django(migrate=True)
    from tournaments.models import Event
    from tournaments.transfer.exporting import event_file

    with _all_or_nothing():
        event = Event.objects.filter(pk=options.event).first()
        if event is None:
            raise Refused(_("There is no event %(number)s.", number=options.event))
        with new_private_file(Path(options.file)) as file:
            file.write(event_file(event))
    print(_("Exported %(name)s to %(file)s", name=event, file=options.file))
    return 0


def import_event(options: Namespace) -> int:
    start_django(migrate=True)
    from config.core.models import User
    from tournaments.transfer import importing
    from tournaments.transfer.container import MAX_BYTES

    with _all_or_nothing():
        actor = User.objects.filter(email__iexact=options.owner, is_active=True, is_guest=False).first()
        if actor is None:
            raise Refused(_("No account has the address %(address)s.", address=options.owner))
        with Path(options.file).open("rb") as file:
            event, notes = importing.import_event(actor=actor, data=file.read(MAX_BYTES + 1))
    print(_("Imported %(name)s at %(path)s", name=event, path=event.get_absolute_url()), *notes, sep="\n")
    return 0
