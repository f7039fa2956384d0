"""Check one option's value by itself: its type, its range and its spelling."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import MISSING, fields, is_dataclass, replace
from numbers import Number
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from ..._util import quoted, whole
from .._errors import Conflict, RulesError, unknown_choice, wrong_type
from .._fields import Measure, choices_of, measure_of, type_of
from .._setup import is_account

Code = RulesError.Code
_COUNT = Measure()


def checked(
    path: str, value: Any, hint: Any, found: list[Conflict], measure: Measure = _COUNT
) -> Any:
    """The value in its plain form. What is wrong with it is added to ``found``."""
    choices = choices_of(hint)
    if type(value) in choices and (value is None or is_dataclass(value)):
        return value and checked_group(path, value, found)
    hint = choices[0] if choices[-1] is NoneType else choices[-1]
    if hint is int:
        return _whole_number(path, value, found, measure)
    if hint is float:
        return _share(path, value, found)
    if get_origin(hint) in (Sequence, tuple):
        return _items(path, value, hint, found, measure)
    if hint is str and isinstance(value, str):
        value = " ".join(value.split())  # pasted text brings hard spaces
    if get_origin(hint) is Literal:
        if not isinstance(value, str) or value not in get_args(hint):
            found.append(unknown_choice(path, value, get_args(hint)))
    elif not (is_account(value) if hint is str else type(value) is hint):
        wanted = {bool: "true or false", str: "a short line of text"}
        found.append(wrong_type(path, value, wanted.get(hint, f"{hint.__name__}(...)")))
    return value


def checked_group(path: str, group: Any, found: list[Conflict]) -> Any:
    """A built-in group of options, with each value checked and in its plain form.

    A faulty value gives way to its default, or to ``None``, so that the rest can be compared.
    """
    values = {}
    for field in fields(group):
        name, before = field.name, len(found)
        if (value := getattr(group, name)) is not field.default:
            hint = type_of(type(group), field)
            values[name] = checked(f"{path}.{name}", value, hint, found, measure_of(field))
        if len(found) > before:
            values[name] = None if field.default is MISSING else field.default
    return replace(group, **values) if values else group


def _items(path: str, value: Any, hint: Any, found: list[Conflict], measure: Measure) -> Any:
    is_pair = get_origin(hint) is tuple
    if not isinstance(value, list | tuple) or (is_pair and len(value) != 2):
        found.append(wrong_type(path, value, "a list of pairs" if is_pair else "a list"))
        return value
    return tuple(checked(path, item, get_args(hint)[0], found, measure) for item in value)


def _whole_number(path: str, value: object, found: list[Conflict], measure: Measure) -> object:
    number = whole(value)
    if number is None and type(value) is int:
        found.append(Conflict(path, Code.OUT_OF_RANGE, "it is enormous", "give 100 digits at most"))
        return value
    if number is None:
        cents = "; for money, count in cents" if isinstance(value, float) and value % 1 else ""
        found.append(wrong_type(path, value, f"a whole number{cents}"))
        return value
    least, most = measure.least, measure.most
    if number < least or (most is not None and number > most):
        wanted = f"{least} or more" if most is None else f"{least} to {most}"
        found.append(Conflict(path, Code.OUT_OF_RANGE, f"it is {number}", f"give {wanted}"))
    return number


def _share(path: str, value: Any, found: list[Conflict]) -> object:
    wanted = "a share from 0 to 1, such as 0.05 for 5%"
    if isinstance(value, bool | complex) or not isinstance(value, Number):
        found.append(wrong_type(path, value, wanted))
        return value
    try:
        share = float(value)  # type: ignore[arg-type]
    except (OverflowError, ValueError):
        share = float("nan")
    if not 0 <= share <= 1:
        found.append(Conflict(path, Code.OUT_OF_RANGE, f"it is {quoted(value)}", f"give {wanted}"))
    return share
