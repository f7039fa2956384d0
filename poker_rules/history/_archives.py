"""The files in a zip archive. They are read where they are: nothing is unpacked to disk."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import TypeVar, cast

from ._errors import HistoryError, too_large

T = TypeVar("T")

#: Bytes, for all the files together. This is about a million hands of room text.
MAX_UNPACKED = 1_000_000_000
MAX_FILES = 100_000
#: Bytes. An archive's index is at its end, so one from a pipe must be held whole.
MAX_PIPED = 100_000_000

_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError
#: Only these are unpacked a little at a time, and so within the size that the archive states.
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
_ENCRYPTED = 1
_DOCUMENT_PARTS = frozenset(("[Content_Types].xml", "mimetype"))


def each_file(
    binary: io.BufferedReader,
    archive_name: str | None,
    read: Callable[[io.BufferedReader, str], Iterator[T]],
) -> Iterator[T | HistoryError]:
    """What ``read`` yields for each file, by name, as in a folder. Hidden files are left out."""
    with _opened(binary) as archive:
        for member in _members(archive):
            name = f"{archive_name}/{member.filename}" if archive_name else member.filename
            if member.flag_bits & _ENCRYPTED:
                reason = "it is protected by a password; unpack it first"
            elif member.compress_type not in _METHODS:
                reason = "it is not compressed by the usual method, deflate; unpack it first"
            else:
                try:
                    with archive.open(member) as file:
                        yield from read(cast(io.BufferedReader, file), name)
                    continue
                except _DAMAGE as error:
                    reason = f"it is damaged in the zip archive: {str(error) or 'it is cut off'}"
            yield HistoryError(HistoryError.Code.MALFORMED, reason, file=name)


def _opened(binary: io.BufferedReader) -> zipfile.ZipFile:
    source = binary if binary.seekable() else _held(binary)
    try:
        return zipfile.ZipFile(source)
    except _DAMAGE:
        reason = "not a hand history: it is a zip archive that is damaged or cut off"
        raise HistoryError(HistoryError.Code.UNKNOWN_FORMAT, reason) from None


def _held(pipe: io.BufferedReader) -> io.BytesIO:
    if len(content := pipe.read(MAX_PIPED + 1)) > MAX_PIPED:
        raise too_large(f"a zip archive from a pipe may have at most {MAX_PIPED:,} bytes")
    return io.BytesIO(content)


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    members = archive.infolist()
    if len(members) > MAX_FILES:
        raise too_large(f"the zip archive holds more than {MAX_FILES:,} files; unpack it first")
    if not _DOCUMENT_PARTS.isdisjoint(archive.namelist()):
        reason = "not a hand history: it is a workbook or a document; save it as CSV or plain text"
        raise HistoryError(HistoryError.Code.UNKNOWN_FORMAT, reason)
    if sum(member.file_size for member in members) > MAX_UNPACKED:
        raise too_large(
            f"the zip archive unpacks to more than {MAX_UNPACKED:,} bytes; unpack it first"
        )
    return sorted(filter(_is_visible, members), key=lambda member: member.filename)


def _is_visible(member: zipfile.ZipInfo) -> bool:
    *folders, name = member.filename.split("/")
    hidden = (part.startswith(".") and part.strip(".") for part in (*folders, name))
    return bool(name) and "__MACOSX" not in folders and not any(hidden)
