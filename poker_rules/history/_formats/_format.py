"""What a format's folder supplies, and the cutting of a stream into hands."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..._util import MAX_NESTING
from .._errors import HistoryError, too_large
from .._record import History

Plugins = Mapping[str, type] | None

MAX_HAND = 1_000_000
#: How far the search for a hand's start may look ahead.
_MARGIN = 1 << 16
_BRACKET = re.compile(r"[][{}]")


class Piece(NamedTuple):
    """One hand, cut from its file and not yet read. It can be sent to another process."""

    #: The name of its format.
    format: str
    file: str | None
    #: Its place in the file, from 1.
    number: int
    #: The line on which it starts.
    line: int
    #: What the format's ``cut`` yielded: text, or anything else that has a length.
    content: Any


class Skipped(NamedTuple):
    """A file, or part of one, that holds no hand and is no fault. The command mentions it."""

    reason: str
    file: str | None = None


class Writer(NamedTuple):
    """One way to write a file."""

    #: The value of ``format=``.
    name: str
    suffix: str
    #: The text of a hand.
    text: Callable[[History, Plugins], str]
    #: What comes before a file's hand, given its number from 1.
    heading: Callable[[int], str] = lambda number: ""


@dataclass(frozen=True, kw_only=True)
class Format:
    name: str
    #: What people call it.
    title: str
    #: Given the top of a file, where its first hand starts; ``None`` if it is not in this format.
    find: Callable[[str], int | None]
    #: Given the text from there on, in chunks, and its first line's number: each hand's line and
    #: content, or a ``Skipped``. It should do little, since only the reading can run in parallel.
    cut: Callable[[Iterator[str], int], Iterator[tuple[int, Any]]]
    #: The hands in a piece. A fault is raised, or yielded if other hands may follow it.
    read: Callable[[Piece, Plugins], Iterator[History | HistoryError]]
    writers: tuple[Writer, ...] = ()
    #: In a folder, a file with such a name must be a history.
    suffixes: tuple[str, ...] = ()
    #: A pattern for text that only comes inside a hand. Above the first, it is a hand cut off.
    inside_a_hand: str | None = None


def split(
    chunks: Iterator[str], line: int, starts: Callable[[str], Iterable[int]]
) -> Iterator[tuple[int, str]]:
    """Yield the text from each start of a hand to the next, with its first line's number.

    Little more than one hand is held at a time. Of a piece that is too long only the beginning is
    yielded, which is still longer than ``MAX_HAND``.
    """
    text, dropping, more = "", False, True
    while more:
        chunk = next(chunks, "")
        text, more, start = text + chunk, bool(chunk), 0
        sure = len(text) - _MARGIN if more else len(text)
        for cut in starts(text) if sure > 0 else ():
            if cut > sure:
                break
            if cut > start and not dropping:
                yield line, text[start:cut]
            line += text.count("\n", start, cut)
            start, dropping = cut, False
        if sure > start and (dropping or not more or sure - start > MAX_HAND):
            if not dropping:
                yield line, text[start:sure]
            line += text.count("\n", start, sure)
            start, dropping = sure, True
        text = text[start:]


def check_length(text: str) -> None:
    if len(text) > MAX_HAND:
        raise too_large(f"the hand is longer than {MAX_HAND:,} characters")


def check_nesting(text: str, strings: re.Pattern[str]) -> None:
    """Refuse TOML or JSON that would exhaust a recursive parser."""
    if text.count("[") + text.count("{") <= MAX_NESTING:
        return
    depth = 0
    for bracket in _BRACKET.findall(strings.sub("", text)):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            raise too_deep()


def too_deep() -> HistoryError:
    return too_large(f"the hand is nested more than {MAX_NESTING} levels deep")
