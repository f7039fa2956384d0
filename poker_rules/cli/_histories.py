"""The hands in the files and folders that a command is given."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import cast

from .._util import printable
from ..history import History, HistoryError
from ..history._internal import Plugins, scan
from ._shared import Progress

#: In a folder, a file with any other suffix counts only if its content is a hand history.
_SUFFIXES = (".phh", ".phhs", ".ohh", ".txt")


def hands_in(
    paths: Sequence[str], progress: Progress, plugins: Plugins
) -> Iterator[History | HistoryError]:
    """Each hand in order, or the reason why it, or its whole file, cannot be read."""
    files = [file for path in paths for file in _files(path)]
    total, done, count = sum(_size(name) for name, _ in files) or 1, 0, 0
    for name, expected in files:
        size = _size(name)
        try:
            with _open(name) as binary:
                for found in scan(binary, name, plugins):
                    count += 1
                    if not expected and getattr(found, "code", None) == "unknown_format":
                        warn(f"skipped {name}: not a hand history", progress)
                        break
                    yield found
                    if not count % 64:
                        read = done + (binary.tell() if size else 0)
                        progress.update(read / total, f"{count:,} hands")
        except OSError as error:
            empty = isinstance(error, IsADirectoryError)
            reason = "the folder holds no hand histories" if empty else error.strerror or str(error)
            yield HistoryError(HistoryError.Code.UNKNOWN_FORMAT, reason, file=name)
        done += size


def warn(message: str, progress: Progress) -> None:
    progress.clear()
    print("poker-rules:", printable(message), file=sys.stderr)


def _open(name: str) -> AbstractContextManager[io.BufferedReader]:
    if name == "-":
        return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))
    return open(name, "rb")


def _size(name: str) -> int:
    return os.path.getsize(name) if name != "-" and os.path.isfile(name) else 0


def _files(path: str) -> list[tuple[str, bool]]:
    """The files under a path, each with whether it must be a hand history."""
    if path == "-" or not os.path.isdir(path):
        return [(path, True)]
    found: list[tuple[str, bool]] = []
    for folder, folders, names in os.walk(path, onerror=lambda e: found.append((e.filename, True))):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            file = os.path.join(folder, name)
            # A pipe would block; a broken link is kept, to be reported.
            if not name.startswith(".") and (os.path.isfile(file) or not os.path.exists(file)):
                found.append((file, name.lower().endswith(_SUFFIXES)))
    return found or [(path, True)]
