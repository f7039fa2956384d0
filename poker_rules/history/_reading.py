"""Find a file's format from its content, and read its hands one at a time."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain

from .._util import as_text, quoted, text_stream
from ._errors import HistoryError, bad_argument
from ._formats import (
    FORMATS,
    MAX_HAND,
    READABLE,
    SUMMARY,
    Format,
    Piece,
    Plugins,
    Skipped,
    why_no_history,
)
from ._record import History

OnError = Callable[[HistoryError], object] | None
Cut = Piece | HistoryError | Skipped

CHUNK = 1 << 18
#: The most hands, and about the most characters, that are read before any is yielded.
_BATCH, _BATCH_TEXT = 512, 500_000

#: Among others, a file with any other suffix counts only if its content is a hand history.
_SUFFIXES = tuple(suffix for form in FORMATS.values() for suffix in form.suffixes)
_ZIP = b"PK\x03\x04", b"PK\x05\x06"


def read(
    path: str | os.PathLike[str],
    *,
    on_error: Callable[[HistoryError], object] | None = None,
    plugins: Mapping[str, type] | None = None,
) -> Iterator[History]:
    """Yield a file's hands, one at a time, whatever its format and encoding.

    A zip archive yields the hands of its files, in the order of their names.

    :param on_error: is given the :class:`HistoryError` of each hand that cannot be read, and
        reading goes on. Without it the first such error is raised.
    :param plugins: the classes, by name, of plug-ins that a hand's recorded rules may name.
    :raises OSError: if the file cannot be read.
    """
    name = path_name(path)
    check_on_error(on_error)
    check_plugins(plugins)

    def hands() -> Iterator[History]:
        with open(name, "rb") as binary:
            yield from _sift(scan(binary, name, plugins), on_error)

    return hands()


def parse(
    content: str | bytes,
    *,
    on_error: Callable[[HistoryError], object] | None = None,
    plugins: Mapping[str, type] | None = None,
) -> Iterator[History]:
    """Yield the hands in a file's content. In all else this is :func:`read`."""
    if not isinstance(content, str | bytes):
        raise bad_argument(f"parse takes a file's content, not {quoted(content)}; see read")
    check_on_error(on_error)
    check_plugins(plugins)
    if isinstance(content, bytes):
        pieces = cut(io.BufferedReader(io.BytesIO(content)), None)
    else:
        pieces = _cut_text(io.StringIO(as_text(content)), None)
    return _sift((found for piece in pieces for found in hands_of(piece, plugins)), on_error)


def path_name(path: object) -> str:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise bad_argument(f"{quoted(path)} is not a path")
    return os.fsdecode(path)


def check_on_error(on_error: object) -> None:
    if on_error is not None and not callable(on_error):
        raise bad_argument(f"on_error must be a function, not {quoted(on_error)}")


def check_plugins(plugins: object) -> None:
    if plugins is not None and not isinstance(plugins, Mapping):
        raise bad_argument(f"plugins must map names to classes, not be {quoted(plugins)}")


def _sift(results: Iterator[History | HistoryError], on_error: OnError) -> Iterator[History]:
    for result in results:
        if isinstance(result, History):
            yield result
        elif on_error is None:
            raise result
        else:
            on_error(result)


def scan(
    binary: io.BufferedReader, file: str, plugins: Plugins = None
) -> Iterator[History | HistoryError]:
    """Yield each hand of an open file, or the reason why it cannot be read."""
    # A batch at a time: the reader and the engine each run faster while the other waits.
    batch: list[History | HistoryError] = []
    held = 0
    for piece in cut(binary, file):
        batch += hands_of(piece, plugins)
        held += len(piece.content) if isinstance(piece, Piece) else 0
        if len(batch) >= _BATCH or held > _BATCH_TEXT:
            yield from batch
            batch, held = [], 0
    yield from batch


def cut(binary: io.BufferedReader, file: str | None) -> Iterator[Cut]:
    """Yield each hand of an open file, not yet read; or what is wrong with the file as a whole."""
    return (_cut_archive if binary.peek(4).startswith(_ZIP) else _cut_file)(binary, file)


def passed_over(found: Cut, named: bool) -> Cut:
    """Skip a tournament's summary; and, unless it was named, a file that is of another kind."""
    if not isinstance(found, HistoryError) or found.code is not HistoryError.Code.UNKNOWN_FORMAT:
        return found
    expected = named or str(found.file).lower().endswith(_SUFFIXES)
    return found if expected and found.reason != SUMMARY else Skipped(found.reason, found.file)


def _cut_archive(binary: io.BufferedReader, file: str | None) -> Iterator[Cut]:
    from ._archives import each_file  # zipfile is slow to import

    empty = True
    try:
        for each in each_file(binary, file, _cut_file):
            yield (found := passed_over(each, named=False))
            empty &= isinstance(found, Skipped)
        if empty:
            reason = "not a hand history: it is a zip archive with none that can be read"
            raise HistoryError(HistoryError.Code.UNKNOWN_FORMAT, reason)
    except HistoryError as error:
        error.file = file
        yield error


def _cut_file(binary: io.BufferedReader, file: str | None) -> Iterator[Cut]:
    stream = text_stream(binary)
    try:
        yield from _cut_text(stream, file)
    finally:
        if not binary.closed:
            stream.detach()


def hands_of(piece: Cut, plugins: Plugins) -> list[History | HistoryError]:
    """Read what :func:`cut` yielded. It is nearly always one hand."""
    if not isinstance(piece, Piece):
        return [] if isinstance(piece, Skipped) else [piece]
    found: list[History | HistoryError] = []
    try:
        found.extend(FORMATS[piece.format].read(piece, plugins))
    except HistoryError as error:
        found.append(error)
    for each in found:
        if isinstance(each, HistoryError):
            each.file, each.line = piece.file, each.line or piece.line
            each.with_traceback(None)
    return found


def _cut_text(stream: io.TextIOBase, file: str | None) -> Iterator[Cut]:
    # Files that were joined end to end have byte-order marks in the middle, and Windows' copy
    # command ends them with Ctrl-Z.
    raw = iter(lambda: stream.read(CHUNK), "")
    chunks = filter(None, (chunk.replace("\ufeff", "").rstrip("\x1a") for chunk in raw))
    try:
        form, head, start = _detect(chunks)
        if form.inside_a_hand and re.search(form.inside_a_hand, head[:start]):
            reason = "the file starts in the middle of a hand"
            yield HistoryError(HistoryError.Code.MALFORMED, reason, file=file, line=1)
        hands = form.cut(chain([head[start:]], chunks), 1 + head.count("\n", 0, start))
        for number, (line, content) in enumerate(hands, 1):
            if isinstance(content, Skipped):
                yield Skipped(content.reason, file)
            else:
                yield Piece(form.name, file, number, line, content)
    except HistoryError as error:
        error.file = file
        yield error


def _detect(chunks: Iterator[str]) -> tuple[Format, str, int]:
    """The format, the text read so far, and where in it the first hand starts."""
    head = ""
    for chunk in chunks:
        head += chunk
        # The first hand decides, and it is nearly always at the top.
        for top in head[:300], head:
            starts = {name: form.find(top) for name, form in FORMATS.items()}
            if found := [(start, name) for name, start in starts.items() if start is not None]:
                start, name = min(found)
                return FORMATS[name], head, start
        if len(head) > MAX_HAND:
            break
    raise HistoryError(HistoryError.Code.UNKNOWN_FORMAT, why_no_history(head, READABLE))
