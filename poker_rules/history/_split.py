"""Cut a stream into one piece of text a hand, holding little more than one hand at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._util import MAX_NESTING
from ._errors import HistoryError, too_large

MAX_HAND = 1_000_000
CHUNK = 1 << 18
#: How far a boundary's pattern may look ahead.
_MARGIN = 1 << 16

_BRACKET = re.compile(r"[][{}]")


def split(chunks: Iterator[str], boundary: re.Pattern[str], line: int) -> Iterator[tuple[int, str]]:
    """Yield the text from each match of ``boundary`` to the next, with its first line's number.

    A match of the group ``skip`` is no boundary. Of a piece that is too long only the start is
    yielded, which is still longer than ``MAX_HAND``.
    """
    text, dropping, more = "", False, True
    while more:
        chunk = next(chunks, "")
        text, more, start = text + chunk, bool(chunk), 0
        sure = len(text) - _MARGIN if more else len(text)
        for match in boundary.finditer(text):
            cut = match.start()
            if cut > sure:
                break
            if match.lastgroup != "skip":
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


def check_nesting(bare: str) -> None:
    """Refuse TOML or JSON, here without its strings, that would exhaust a recursive parser."""
    depth = 0
    for bracket in _BRACKET.findall(bare):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            raise too_deep()


def too_deep() -> HistoryError:
    return too_large(f"the hand is nested more than {MAX_NESTING} levels deep")
