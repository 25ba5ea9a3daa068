"""Opens a list as FIDE publishes it, or as people then save it."""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import IO, Any

from config.core.archives import unpacks_in_steps
from config.core.decoding import decode
from config.core.errors import Refused
from config.core.text import _
from ratings.lists.text_format import TextList
from ratings.lists.xml_format import XmlList
from ratings.rules.time_control import FideList

MAX_UNPACKED_GIGABYTES = 3  # The combined XML has under one.


@dataclass(frozen=True)
class ListFile:
    reader: TextList | XmlList
    inner_name: str
    packed_on: date | None
    fraction_read: Callable[[], float]


class _AsUtf8(io.RawIOBase):
    """Notepad's "Unicode" is UTF-16."""

    def __init__(self, stream: IO[bytes], encoding: str) -> None:
        self._text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._text.read(max(len(buffer) // 4, 1)).encode()
        buffer[: len(data)] = data
        return len(data)


def list_named_in(*filenames: str) -> FideList | None:
    named = {each for each in FideList for name in filenames if each in name.lower()}
    return named.pop() if len(named) == 1 else None


@contextmanager
def open_list(path: Path) -> Iterator[ListFile]:
    try:
        with ExitStack() as stack:
            file = stack.enter_context(path.open("rb"))
            size = unpacked = path.stat().st_size
            stream: IO[bytes] = file
            name, packed_on = "", None
            if file.peek(2).startswith(b"PK"):
                archive = stack.enter_context(zipfile.ZipFile(file))
                member = _only_list_in(archive)
                stream = stack.enter_context(archive.open(member))
                name, unpacked, packed_on = member.filename, member.file_size, _day_of(member)
            if unpacked > MAX_UNPACKED_GIGABYTES * 2**30:
                raise Refused(
                    _("The list is larger than the limit of %(limit)s GB.", limit=MAX_UNPACKED_GIGABYTES)
                )
            yield ListFile(_reader(stream), name, packed_on, lambda: file.tell() / max(size, 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise Refused(_("The ZIP archive is damaged or incomplete. Download it again.")) from None
    except OSError as error:
        raise Refused(
            _("The list could not be read or stored: %(reason)s.", reason=error.strerror or error)
        ) from None


def _day_of(member: zipfile.ZipInfo) -> date | None:
    try:
        return date(*member.date_time[:3])
    except ValueError:
        return None


def _only_list_in(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    """By extension, since FIDE has changed the inner name before. macOS adds files that begin with a dot."""
    members = [
        each for each in archive.infolist() if re.search(r"(^|/)[^./][^/]*\.(txt|xml)$", each.filename, re.I)
    ]
    if len(members) != 1 or members[0].flag_bits & 1:
        raise Refused(_("The archive should hold one TXT or XML file, without a password."))
    if not unpacks_in_steps(members[0]):
        raise Refused(
            _("The archive is packed in an unusual way. Use FIDE's original archive, or the unpacked file.")
        )
    return members[0]


def _reader(stream: Any) -> TextList | XmlList:
    buffered = io.BufferedReader(stream, 1024 * 1024)
    if (encoding := decode(buffered.peek(1)[:4096]).encoding).startswith("utf-16"):
        buffered = io.BufferedReader(_AsUtf8(buffered, encoding), 1024 * 1024)
    if buffered.peek(100).removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"<"):
        return XmlList(buffered)
    return TextList(buffered)
