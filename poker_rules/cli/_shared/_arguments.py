"""Arguments as people type them, and the error for one that cannot be used."""

from __future__ import annotations

import argparse
import re
from enum import StrEnum, auto

from ..._util import quoted
from ...errors import PokerError


class UsageError(PokerError):
    """The command line names something that cannot be had. It never leaves ``main``."""

    class Code(StrEnum):
        USAGE = auto()

    def __init__(self, message: str) -> None:
        super().__init__(self.Code.USAGE, message)


def number(text: str) -> int:
    """A whole number, which may be written ``10,000`` or ``1e6``."""
    if re.fullmatch("[0-9]{1,3}(,[0-9]{3})+", text):
        text = text.replace(",", "")
    elif power := re.fullmatch("([0-9]+)[eE]([0-9]{1,2})", text):
        text = power[1] + "0" * int(power[2])
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number") from None


def fraction(text: str) -> float:
    """A fraction, which may be written as a percentage."""
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)
