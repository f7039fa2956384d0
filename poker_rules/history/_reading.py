"""Find a file's format from its content, and read its hands one at a time."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice

from .._util import as_text, quoted, text_stream
from . import _ohh_read, _phh_read, _stars_header, _stars_read, _toml
from ._draft import Draft
from ._errors import HistoryError, bad_argument, too_large
from ._record import History
from ._split import CHUNK, MAX_HAND, split

Plugins = Mapping[str, type] | None
OnError = Callable[[HistoryError], object] | None

_BATCH = 64

_PHH_FIELD = re.compile(
    r"""^[ \t]*+["']?(?:variant|antes|blinds_or_straddles|min_bet|(?:starting|finishing)_stacks"""
    r"""|actions|players|_\w++)["']?[ \t]*+=""",
    re.MULTILINE,
)
_TOML_LINE = re.compile(r"""^[ \t]*+(?:\[|["']?[\w-]++["']?[ \t]*+=)""", re.MULTILINE)
_MARKS = {"phh": _PHH_FIELD, "pokerstars": _stars_header.BOUNDARY, "ohh": _ohh_read.BOUNDARY}
_NOT_A_HISTORY = {
    "PK\x03\x04": "it is a zip archive; unpack it first",
    "\x1f\u2039": "it is compressed with gzip; unpack it first",
    "{\\rtf": "it is rich text; save it as plain text",
    "PokerStars Tournament #": "it is a tournament's summary, which holds no hands",
}


def read(
    path: str | os.PathLike[str],
    *,
    on_error: Callable[[HistoryError], object] | None = None,
    plugins: Mapping[str, type] | None = None,
) -> Iterator[History]:
    """Yield a file's hands, one at a time, whatever its size, format and encoding.

    :param on_error: is given the :class:`HistoryError` of each hand that cannot be read, and
        reading goes on. Without it the first such error is raised.
    :param plugins: the classes, by name, of plug-ins that a hand's recorded rules may name.
    :raises OSError: if the file cannot be read.
    """
    name = path_name(path)
    _check_options(on_error, plugins)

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
    _check_options(on_error, plugins)
    return _sift(_scan_text(io.StringIO(as_text(content)), None, plugins), on_error)


def path_name(path: object) -> str:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise bad_argument(f"{quoted(path)} is not a path")
    return os.fsdecode(path)


def _check_options(on_error: object, plugins: object) -> None:
    if on_error is not None and not callable(on_error):
        raise bad_argument(f"on_error must be a function, not {quoted(on_error)}")
    check_plugins(plugins)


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
    stream = text_stream(binary)
    try:
        # A few at a time: the reader and the engine each run faster while the other waits.
        found = _scan_text(stream, file, plugins)
        while batch := list(islice(found, _BATCH)):
            yield from batch
    finally:
        if not binary.closed:
            stream.detach()


def _scan_text(
    stream: io.TextIOBase, file: str | None, plugins: Plugins
) -> Iterator[History | HistoryError]:
    # Files that were joined end to end have byte-order marks in the middle, and Windows' copy
    # command ends them with Ctrl-Z.
    pieces = iter(lambda: stream.read(CHUNK), "")
    cleaned = (piece.replace("\ufeff", "").rstrip("\x1a") for piece in pieces)
    chunks: Iterator[str] = filter(None, cleaned)
    try:
        form, head, start = _detect(chunks)
    except HistoryError as error:
        error.file = file
        yield error
        return
    if re.search(r'\*\*\* SUMMARY|"rounds"\s*:', head[:start]):
        yield HistoryError(
            HistoryError.Code.MALFORMED,
            "the file starts in the middle of a hand",
            file=file,
            line=1,
        )
    line, head = 1 + head.count("\n", 0, start), head[start:]
    boundary = _MARKS[form]
    if form == "pokerstars":
        head, chunks = _plain_spaces(head), map(_plain_spaces, chunks)
    elif form == "phh":
        line, head = line - 1, "\n" + head
        boundary = _toml.BOUNDARY if _toml.HEADER.match(head) else _toml.BOUNDARY_AFTER_BARE_HAND
    for number, (first, text) in enumerate(split(chain([head], chunks), boundary, line), 1):
        draft = None if form == "phh" else Draft(form, file, first, str(number))
        try:
            if len(text) > MAX_HAND:
                raise too_large(f"the hand is longer than {MAX_HAND:,} characters")
            if draft is None:
                yield _phh_read.read_hand(text, file, first, plugins)
            else:
                yield from (_ohh_read if form == "ohh" else _stars_read).read_hand(text, draft)
        except HistoryError as error:
            error.file = file
            error.hand = error.hand or (draft.id if draft else _phh_read.key_of(text))
            error.line = error.line or (draft.line if draft else first + 1)
            yield error.with_traceback(None)


def _plain_spaces(text: str) -> str:
    """Text that came through a web page or an e-mail has no-break spaces."""
    return text.replace("\xa0", " ")


def _detect(chunks: Iterator[str]) -> tuple[str, str, int]:
    """The format, the text read so far, and where in it the first hand starts."""
    head = ""
    for chunk in chunks:
        head += chunk
        # The first mark decides, and it is nearly always at the top.
        for end in (500, len(head)):
            top = _plain_spaces(head[:end])
            found = [
                (match.start(), form)
                for form, mark in _MARKS.items()
                if (match := mark.search(top))
            ]
            if found:
                start, form = min(found)
                return form, head, _start_of_toml(head, start) if form == "phh" else start
        if len(head) > MAX_HAND:
            break
    causes = (cause for start, cause in _NOT_A_HISTORY.items() if head.startswith(start))
    usual = "no hand in PHH, PokerStars, GGPoker or Open Hand History form was found"
    reason = next(causes, usual if head.strip() else "it is empty")
    raise HistoryError(HistoryError.Code.UNKNOWN_FORMAT, f"not a hand history: {reason}")


def _start_of_toml(head: str, field: int) -> int:
    """Skip an e-mail's header, but none of the TOML above the first field that was recognised."""
    starts = [match.start() for match in _TOML_LINE.finditer(head, max(field - 10_000, 0), field)]
    for start in starts[-50:]:
        try:
            _toml.parse(head[start:field], 1)
        except HistoryError:
            continue
        return start
    return field
