"""What the terminal can show: colour, suit symbols, bars and progress."""

from __future__ import annotations

import io
import os
import shutil
import sys
import time
from collections.abc import Iterable
from typing import Literal, Self

from ...cards import Card

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_SUITS = str.maketrans("cdhs", "♣♦♥♠")


def can_encode(text: str) -> bool:
    if (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX"):
        return text.isascii()  # Python writes UTF-8 there, which the terminal has not promised
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True


def write_utf8() -> None:
    """Standard output is to hold a file, which has its own encoding whatever the terminal's."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def styled(text: str, style: Literal["bold", "dim", "red", "green", "yellow"]) -> str:
    """Colour the text, except in a pipe, on a dumb terminal or under ``NO_COLOR``."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def card_faces(cards: Iterable[Card]) -> str:
    """Cards with suit symbols on a terminal that has them, and with letters elsewhere."""
    symbols = _SUITS if sys.stdout.isatty() and can_encode("♠") else {}
    return " ".join(
        styled(text.translate(symbols), "red") if text[1] in "dh" else text.translate(symbols)
        for text in map(str, cards)
    )


def bar(fraction: float, width: int) -> str:
    full, empty = "█░" if sys.stdout.isatty() and can_encode("█░") else "#."
    filled = round(min(max(fraction, 0.0), 1.0) * width)
    return full * filled + empty * (width - filled)


class Progress:
    """A one-line progress bar on standard error, drawn only on a terminal and for a long job."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._due = time.monotonic() + 0.3 if sys.stderr.isatty() else float("inf")
        self._drawn = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.clear()

    def update(self, fraction: float, note: str = "") -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + 0.1
        line = f"{self._label} {bar(fraction, 30)} {fraction:4.0%} {note}"
        line = line[: shutil.get_terminal_size().columns - 1]
        print("\r" + line.ljust(self._drawn), end="", file=sys.stderr, flush=True)
        self._drawn = len(line)

    def clear(self) -> None:
        """Wipe the bar, before other output is printed."""
        if self._drawn:
            print("\r" + " " * self._drawn, end="\r", file=sys.stderr, flush=True)
            self._drawn = 0
