"""Callers' values, checked once at the edge."""

from __future__ import annotations

import math
import re
from functools import partial
from numbers import Number
from typing import Any

from .. import _util
from .._util import MOST_CHIPS, quoted
from ..rules import Rules
from ._errors import TableError

Code = TableError.Code

LONGEST_NAME = 100
# Low enough that what many players bring can all end up in one stack.
LARGEST_BUY_IN = MOST_CHIPS // 10**20
_LONGEST = 1e18


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip() or len(name) > LONGEST_NAME:
        message = f"a name is text of 1 to {LONGEST_NAME} characters, not {quoted(name)}"
        raise TableError(Code.BAD_NAME, message, longest=LONGEST_NAME)
    if re.search("[\ud800-\udfff]", name):
        # It could not be sent as UTF-8, and two halves would come back from a save as one.
        raise TableError(Code.BAD_NAME, f"the name {quoted(name)} holds half of a character")
    return str.__str__(name)


def checked_number(
    value: object, what: str, least: int, most: int | None = None, code: Code = Code.BAD_ARGUMENT
) -> int:
    refuse = partial(TableError, code, least=least, most=most)
    return _util.checked_count(value, what, refuse, least, most)


def checked_chips(value: object, what: str, least: int = 1) -> int:
    chips = checked_number(value, what, least, code=Code.BAD_CHIPS)
    if chips > LARGEST_BUY_IN:
        message = f"{what} must be at most {LARGEST_BUY_IN:.0e}"
        raise TableError(Code.BAD_CHIPS, message, least=least, most=LARGEST_BUY_IN)
    return chips


def checked_flag(value: object, what: str) -> bool:
    return _util.checked_flag(value, what, partial(TableError, Code.BAD_ARGUMENT))


def checked_rules(rules: object) -> Rules:
    if type(rules) is not Rules:
        raise TableError(Code.BAD_ARGUMENT, f"rules must be a Rules, not {quoted(rules)}")
    return rules


def checked_time(now: object) -> float:
    seconds = _finite(now)
    if seconds is None:
        message = f"now must be a time in seconds, such as time.time(), not {quoted(now)}"
        raise TableError(Code.BAD_TIME, message)
    return seconds


def refuse_milliseconds(now: float, earlier: float | None) -> None:
    """Since 2001 a Unix time has had ten digits in seconds, and thirteen in milliseconds."""
    if earlier is not None and 1e9 <= earlier < 1e10 and now >= 1e12:
        message = f"now is {now:.0f}, but was {earlier:.0f}: give seconds, not milliseconds"
        raise TableError(Code.BAD_TIME, message, now=now, earlier=earlier)


def checked_minutes(value: object, what: str) -> float:
    minutes = _finite(value)
    if minutes is None and isinstance(value, int | float) and value >= _LONGEST:
        raise TableError(Code.BAD_TIME, f"{what} is too large: {quoted(value)}")
    if minutes is None or minutes <= 0:
        raise TableError(Code.BAD_TIME, f"{what} must be a number above 0, not {quoted(value)}")
    return int(minutes) if minutes.is_integer() else minutes


def _finite(value: Any) -> float | None:
    """Any real number that leaves room for arithmetic; ``None`` for anything else."""
    real = isinstance(value, Number) and not isinstance(value, bool | complex)
    try:
        usable = real and math.fabs(value) < _LONGEST
    except (TypeError, ValueError, OverflowError):
        return None
    return float(value) if usable else None
