"""From what was dropped to single files. A zip is read in memory, and its names are never used as paths."""

import hashlib
import zlib
from collections.abc import Iterator, Sequence
from io import BytesIO
from zipfile import BadZipFile, ZipFile, ZipInfo

from config.core.archives import unpacks_in_steps
from config.core.controls import one_line
from config.core.errors import Refused
from config.core.text import _
from ratings.rules.findings import Finding
from trf.format.decoding import MAX_BYTES, MAX_MEGABYTES
from trf.imports import remarks
from trf.imports.models import ImportedFile

MAX_FILES = 2000
MAX_UNPACKED_MEGABYTES = 100

_OTHER_KINDS = (
    *(".pdf", ".pgn", ".jpg", ".jpeg", ".png", ".gif", ".heic", ".htm", ".html", ".eml"),
    *(".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods", ".csv"),
)
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", ".ds_store")
_UNREADABLE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
_TOO_MUCH = _(
    "One import takes %(files)s files and %(size)s MB at most, once it is unpacked. Nothing was imported. "
    "Split it into smaller ones.",
    files=MAX_FILES,
    size=MAX_UNPACKED_MEGABYTES,
)


def unpack(dropped: Sequence[tuple[str, bytes]]) -> list[ImportedFile]:
    """Takes names and contents. The files are not saved, and those that need no check have their remark."""
    files, names, size = list[ImportedFile](), dict[str, str](), 0
    for name, contents in (each for pair in dropped for each in _files_in(*pair)):
        file = ImportedFile(name=one_line(name)[-255:])
        files.append(file)
        if isinstance(contents, bytes):
            file.data, file.sha256 = contents, hashlib.sha256(contents).hexdigest()
            size += len(contents)
            if file.sha256 in names:
                file.skip(remarks.COPY(name=names[file.sha256]))
            names.setdefault(file.sha256, file.name)
        elif contents.code == remarks.NOT_A_REPORT.code:
            file.skip(contents)
        else:
            file.block(contents)
        if len(files) > MAX_FILES or size > MAX_UNPACKED_MEGABYTES * 1024**2:
            raise Refused(_TOO_MUCH)
    if not files:
        raise Refused(_("The zip has no files in it."))
    return files


def _files_in(name: str, data: bytes) -> Iterator[tuple[str, bytes | Finding]]:
    if name.lower().endswith(_OTHER_KINDS):
        yield name, remarks.NOT_A_REPORT()
    elif data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield from _members_of(name, data)
    else:
        yield name, data


def _members_of(name: str, data: bytes) -> Iterator[tuple[str, bytes | Finding]]:
    try:
        archive = ZipFile(BytesIO(data))
    except _UNREADABLE:
        yield name, remarks.DAMAGED()
        return
    members = [(each, _obstacle(each)) for each in archive.infolist() if not _is_clutter(each)]
    # zipfile gives no more of a member than its stated size.
    size = sum(member.file_size for member, obstacle in members if not obstacle)
    if len(members) > MAX_FILES or size > MAX_UNPACKED_MEGABYTES * 1024**2:
        raise Refused(_TOO_MUCH)
    for member, obstacle in members:
        yield member.filename.replace("\\", "/"), obstacle or _read(archive, member)


def _is_clutter(member: ZipInfo) -> bool:
    *folders, name = member.filename.replace("\\", "/").lower().split("/")
    return not name or "__macosx" in folders or name.startswith("._") or name in _SYSTEM_FILES


def _obstacle(member: ZipInfo) -> Finding | None:
    name = member.filename.lower()
    if name.endswith(_OTHER_KINDS):
        return remarks.NOT_A_REPORT()
    if name.endswith(".zip"):
        return remarks.ZIP_IN_ZIP()
    if member.file_size > MAX_BYTES:
        return remarks.TOO_LARGE(limit=MAX_MEGABYTES)
    return None if unpacks_in_steps(member) else remarks.ODD_PACKING()


def _read(archive: ZipFile, member: ZipInfo) -> bytes | Finding:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # Without a size, it would unpack a gigabyte at a time.
    except _UNREADABLE:
        return remarks.DAMAGED()
