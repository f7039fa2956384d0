"""Amounts as files write them, and as whole chips.

A reader first takes every amount to *fine* units of a hundred-millionth. Once it has seen them
all, it knows the hand's smallest unit, and divides down to chips.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import repeat

from .._util import quoted
from ._errors import HistoryError, malformed, too_large

MAX_DIGITS = 30
MAX_DECIMALS = 8
FINE: int = 10**MAX_DECIMALS
TOO_MANY: int = 10**MAX_DIGITS
CENTS = 2

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥"}

_NUMBER = re.compile(
    r"(?P<whole>\d*|[1-9]\d{0,2}(?P<group>[^\d])\d{3}(?:(?P=group)\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})"
    r"(?:(?P<point>[.,])(?P<fraction>\d+))?",
    re.ASCII,
)
_PLAIN = re.compile(rf"[0-9]{{1,{MAX_DIGITS}}}(?:\.[0-9][0-9]?)?")
_THREE_AFTER_A_MARK = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def _oversized(value: object) -> HistoryError:
    return too_large(
        f"the amount {quoted(value)} has more than {MAX_DIGITS} digits, "
        f"or more than {MAX_DECIMALS} decimals"
    )


def from_number(value: object, what: str) -> int:
    """A TOML or JSON number, in fine units."""
    if type(value) is int:
        if abs(value) >= TOO_MANY:
            raise _oversized(value)
        return value * FINE
    if not isinstance(value, Decimal) or not value.is_finite():
        shown = value if isinstance(value, Decimal) else quoted(value)
        raise malformed(f"{what} must be an amount, not {shown}")
    if len(value.as_tuple().digits) > 2 * MAX_DIGITS or abs(value.adjusted()) >= MAX_DIGITS:
        raise _oversized(str(value))
    top, bottom = value.as_integer_ratio()
    if FINE % bottom == 0:
        return top * (FINE // bottom)
    exact = Fraction(top * FINE, bottom)
    # A program that adds floats writes 0.30000000000000004, or 5.709999999999999, for whole cents.
    cent = FINE // 10**CENTS
    nearest: int = round(exact / cent) * cent
    if abs(exact - nearest) * 10**12 > max(abs(nearest), FINE):
        raise _oversized(str(value))
    return nearest


@lru_cache(maxsize=1 << 14)
def from_text(text: str, thousands: str = ",") -> int:
    """A written amount, in fine units.

    ``thousands`` holds the marks that can only group digits in this hand. It settles what
    ``1,500`` and ``1.500`` are; every other spelling speaks for itself.
    """
    if _PLAIN.fullmatch(text):
        whole, _, cents = text.partition(".")
        return int(whole + cents.ljust(MAX_DECIMALS, "0"))
    if len(text) > 2 * MAX_DIGITS:
        raise _oversized(text)
    if _THREE_AFTER_A_MARK.fullmatch(text):
        if text[-4] not in thousands:
            raise HistoryError(
                HistoryError.Code.AMBIGUOUS_AMOUNT,
                f"the mark in {text} could be a decimal point or a thousands separator; "
                "write the amount without a separator, or with two decimals",
            )
        return int(text[:-4] + text[-3:]) * FINE
    match = _NUMBER.fullmatch(text)
    if not text or not match or (match["group"] and match["group"] == match["point"]):
        raise malformed(f"{quoted(text)} is not an amount")
    whole = re.sub(r"\D", "", match["whole"])
    return from_number(Decimal(f"0{whole}.{match['fraction'] or 0}"), "an amount")


def decimals_of(amounts: Iterable[int], least: int = 0) -> int:
    """How many decimals it takes to write all these fine amounts."""
    common, places = math.gcd(FINE, *amounts), least
    while common * 10**places % FINE:
        places += 1
    return places


def to_text(chips: int, decimals: int) -> str:
    """Chips in the file's own units, with every decimal: ``-2.50``."""
    if not decimals:
        return str(chips)
    whole, fraction = divmod(abs(chips), 10**decimals)
    return f"{'-' if chips < 0 else ''}{whole}.{fraction:0{decimals}}"


@lru_cache(maxsize=4096)
def to_decimal(chips: int, decimals: int) -> Decimal:
    # Built from text or an int, so that the caller's decimal context cannot round it.
    return Decimal(f"{chips}e-{decimals}" if decimals else chips)


def to_decimals(amounts: Iterable[int], decimals: int) -> tuple[Decimal, ...]:
    return tuple(map(to_decimal, amounts, repeat(decimals)))
