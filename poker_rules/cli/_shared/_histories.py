"""The hands in the files and folders that a command is given, worked on in order."""

from __future__ import annotations

import argparse
import io
import os
import stat
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain, islice
from typing import TextIO, TypeVar, cast

from ..._util import checked_count, printable
from ...history import History, HistoryError
from ...history._internal import Cut, Plugins, Skipped, cut, hands_of, passed_over
from ._arguments import UsageError, number
from ._terminal import Progress

T = TypeVar("T")
U = TypeVar("U")
Found = History | HistoryError
#: A file's name, and whether it was named and not merely found in a folder.
File = tuple[str, bool]

#: Hands go to a worker so many at a time, and each worker has a few such batches in waiting.
_BATCH, _AHEAD = 256, 2


def add_history_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="files, folders and zips; - is standard input")
    add(
        "--jobs",
        "-j",
        type=number,
        default=1,
        metavar="N",
        help="processes to use, for the same output; 0 is one a core (default: 1)",
    )


def hands_in(paths: Sequence[str], progress: Progress, plugins: Plugins) -> Iterator[Found]:
    """Each hand in order, or the reason why it, or its whole file, cannot be read."""
    return each_hand(lambda found: found, files_in(paths), progress, plugins)


def each_hand(
    work: Callable[[Found], T],
    files: list[File],
    progress: Progress,
    plugins: Plugins,
    jobs: int = 1,
) -> Iterator[T]:
    """What ``work`` makes of each hand, in order, however many processes do it."""
    pieces = _pieces(files, progress)
    batches = iter(lambda: list(islice(pieces, _BATCH)), [])
    done = _map(
        partial(_work_on, work, plugins), batches, checked_count(jobs, "--jobs", UsageError)
    )
    for result in chain.from_iterable(done):
        if isinstance(result, Skipped):
            warn(f"skipped {result.file}: {result.reason}", progress)
        else:
            yield result


def _work_on(work: Callable[[Found], T], plugins: Plugins, batch: list[Cut]) -> list[T | Skipped]:
    # All the reading, then all the work: each runs faster while the other waits.
    hands = [[each] if isinstance(each, Skipped) else hands_of(each, plugins) for each in batch]
    return [each if isinstance(each, Skipped) else work(each) for found in hands for each in found]


def _map(function: Callable[[T], U], items: Iterator[T], jobs: int) -> Iterator[U]:
    """An executor's own ``map`` would take in all the items at once."""
    if jobs == 1:
        yield from map(function, items)
        return
    from ._workers import Workers

    with Workers(jobs) as workers:
        futures = (workers.submit(function, item) for item in items)
        waiting = deque(islice(futures, _AHEAD * workers.count))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(islice(futures, 1))


def _pieces(files: list[File], progress: Progress) -> Iterator[Cut]:
    total, done, count = sum(_size(name) for name, _ in files) or 1, 0, 0
    for name, named in files:
        size = _size(name)
        try:
            with _open(name) as binary:
                for piece in cut(binary, name):
                    yield passed_over(piece, named)
                    count += 1
                    if not count % _BATCH:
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


def files_in(paths: Sequence[str]) -> list[File]:
    return [file for path in paths for file in _files(path)]


def _files(path: str) -> list[File]:
    if path == "-" or not os.path.isdir(path):
        return [(path, True)]
    found: list[File] = []
    for folder, folders, names in os.walk(path, onerror=lambda e: found.append((e.filename, True))):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            file = os.path.join(folder, name)
            # A pipe would block; a broken link is kept, to be reported.
            if not name.startswith(".") and (os.path.isfile(file) or not os.path.exists(file)):
                found.append((file, False))
    return found or [(path, True)]


def written_to(files: list[File], output: str | None) -> str | None:
    """The input, if any, that is the same file as this one or standard output, by any name."""
    target = _identity(output or sys.stdout)
    sources = (name for name, _ in files if _identity(sys.stdin if name == "-" else name) == target)
    return next(sources, None) if target else None


def _identity(file: str | TextIO) -> tuple[int, int] | None:
    """What tells one ordinary file from another. A terminal may well be both read and written."""
    try:
        status = os.stat(file if isinstance(file, str) else file.fileno())
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
