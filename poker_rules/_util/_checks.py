"""Checks of a caller's arguments. Each package passes in the error that it refuses with."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from typing import Any, TypeAlias

from ._text import quoted

#: Builds the error to raise from its message, such as ``partial(HandError, Code.WRONG_TYPE)``.
Refuse: TypeAlias = Callable[[str], Exception]

#: Far above any game, and low enough that every amount can be printed and saved.
MOST_CHIPS = 10**100


def whole(value: Any) -> int | None:
    """The plain ``int`` of anything with ``__index__``; ``None`` for a bool or a float."""
    if type(value) is not int:
        if isinstance(value, bool):
            return None
        try:
            value = int(operator.index(value))
        except TypeError:
            return None
    return value if -MOST_CHIPS <= value <= MOST_CHIPS else None


def checked_count(
    value: object, what: str, refuse: Refuse, least: int = 0, most: int | None = None
) -> int:
    """A whole number within these bounds."""
    number = whole(value)
    if number is None or number < least or (most is not None and number > most):
        bounds = f", {least} or more" if most is None else f" from {least} to {most}"
        raise refuse(f"{what} must be a whole number{bounds}, not {quoted(value)}")
    return number


def checked_flag(value: object, what: str, refuse: Refuse) -> bool:
    if not isinstance(value, bool):
        raise refuse(f"{what} is True or False, not {quoted(value)}")
    return value


def checked_list(values: Any, what: str, refuse: Refuse) -> list[Any]:
    """The items of an ordered collection. Text, sets and mappings would be misread as one."""
    if type(values) is list or type(values) is tuple:
        return list(values)
    with suppress(TypeError):
        if not isinstance(values, str | bytes | Mapping | Set):
            return list(values)
    raise refuse(f"{what} must be a list, not a {type(values).__name__}")
