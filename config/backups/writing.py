"""Makes a backup: a ZIP with a manifest, and for each table a line of JSON for each batch of rows."""

import json
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Model
from django.utils import timezone

from config import installation
from config.backups import tables
from config.backups.schema import SESSIONS, Schema
from config.core.columns import columns_of
from config.core.consistency import one_moment
from config.core.errors import Refused
from config.core.private_files import new_private_file
from config.core.text import _

FORMAT, VERSION = "touchmove-backup", 1
MANIFEST = "manifest.json"
MAX_LINE = 256 * 1024**2  # The longest row is a report of 32 MB with its findings.


def member_of(label: str) -> str:
    return f"tables/{label}.jsonl"


def backups_folder() -> Path:
    return installation.data_folder() / "backups"


def dated_path(occasion: str, folder: Path | None = None) -> Path:
    """A name that is still free, by default in the data folder."""
    if folder is None:
        folder = backups_folder()
        folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}"
    path, count = folder / f"{stem}.{FORMAT}", 1
    while path.exists():
        count += 1
        path = folder / f"{stem}-{count}.{FORMAT}"
    return path


def schema_in_use() -> Schema:
    schema = Schema.of_database()
    if schema.unknown:
        raise Refused(
            _(
                "A newer version of Touchmove has changed this database (%(migration)s). Install that "
                "version again, or restore an earlier backup into a new data folder or database.",
                migration=schema.unknown[0],
            )
        )
    return schema


def write_backup(path: Path) -> int:
    """Of the database as it is, migrated or not. Says how many rows it holds."""
    with (
        new_private_file(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive,
        one_moment(),
    ):
        schema, made_at = schema_in_use(), timezone.now()
        if not schema.migrations:
            raise Refused(_("This database has never been used. Check --data and DATABASE_URL."))
        written = {
            label: _write_table(archive, label, model)
            for label, model in schema.tables.items()
            if label != SESSIONS
        }
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "program": installation.program_name(),
            "made_at": made_at.isoformat(timespec="seconds"),
            "migrations": sorted(schema.migrations),
            "tables": written,
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return sum(table["rows"] for table in written.values())


def _line(batch: tables.Batch) -> bytes:
    return json.dumps(batch, separators=(",", ":")).encode() + b"\n"


def _write_table(archive: ZipFile, label: str, model: type[Model]) -> dict[str, Any]:
    rows = 0
    with archive.open(member_of(label), "w", force_zip64=True) as member:
        for batch in tables.batches_of(model):
            line = _line(batch)
            member.writelines([line] if len(line) < MAX_LINE else (_line([row]) for row in batch))
            rows += len(batch)
    columns = [column.attname for column in columns_of(model)]
    return {"columns": columns, "rows": rows, "last_id": tables.last_id(model)}


def back_up_before_migrating() -> Path | None:
    """None if there is nothing to migrate, or nothing to lose."""
    schema = schema_in_use()
    if not schema.migrations or schema.is_current or not schema.holds_data():
        return None
    path = dated_path("before-upgrade")
    write_backup(path)
    return path
