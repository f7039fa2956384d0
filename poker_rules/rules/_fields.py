"""What a field of the rules may hold: its type, its range, and whether it is chips."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from functools import lru_cache
from types import SimpleNamespace, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints


class Measure(NamedTuple):
    """The range of a whole number, and what it counts."""

    least: int = 1
    most: int | None = None
    is_chips: bool = False
    #: Whether the chips change hands, so that the smallest chip must make them.
    is_paid: bool = False


def within(least: int, most: int | None = None) -> Mapping[str, Measure]:
    """A field's metadata, for a count. A number with no metadata is a count from 1."""
    return {"measure": Measure(least, most)}


PAID = {"measure": Measure(1, is_chips=True, is_paid=True)}
PAID_OR_ZERO = {"measure": Measure(0, is_chips=True, is_paid=True)}
#: Chips that are only compared with, such as the size of a pot.
THRESHOLD = {"measure": Measure(1, is_chips=True)}


def measure_of(field: Field[Any]) -> Measure:
    measure: Measure = field.metadata.get("measure", Measure())
    return measure


def default_of(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def changed(group: Any) -> dict[str, Any]:
    """The fields that are not at their defaults."""
    values = ((field, getattr(group, field.name)) for field in fields(group))
    return {field.name: value for field, value in values if value != default_of(field)}


def type_of(kind: type, field: Field[Any]) -> Any:
    return _resolved(field, kind.__mro__)


@lru_cache(maxsize=1024)
def _resolved(field: Field[Any], bases: tuple[type, ...]) -> Any:
    module = next(each for each in reversed(bases) if field in _fields_of(each)).__module__
    alone = SimpleNamespace(__annotations__={field.name: field.type})
    try:
        return get_type_hints(alone, vars(sys.modules[module]))[field.name]
    except Exception:  # a user's class may name a type that exists only for the type checker
        return object if field.default is not None else object | None


def _fields_of(kind: type) -> tuple[Field[Any], ...]:
    return fields(kind) if is_dataclass(kind) else ()


def choices_of(hint: Any) -> tuple[Any, ...]:
    """The members of a union, or else the one type."""
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def group_in(hint: Any) -> type | None:
    """The group of options that a type allows, as ``Rake | None`` allows a ``Rake``."""
    groups = (each for each in choices_of(hint) if isinstance(each, type) and is_dataclass(each))
    return next(groups, None)


def amounts_paid(group: Any, prefix: str = "") -> Iterator[tuple[str, int]]:
    """Every amount that changes hands, at any depth, with its path as in a rules file."""
    for field in _fields_with_chips(type(group)):
        value = getattr(group, field.name)
        for each in value if type(value) is tuple else [value]:
            if not measure_of(field).is_chips:
                yield from amounts_paid(each, f"{prefix}{field.name}.")
            elif each and measure_of(field).is_paid:
                yield prefix + field.name, each[1] if isinstance(each, tuple) else each


def with_amounts(group: Any, convert: Callable[[int], int], **others: Any) -> Any:
    """The group with each amount of chips converted, at any depth. A user's plug-in has none."""

    def converted(value: Any, is_chips: bool) -> Any:
        if type(value) is tuple:  # of plug-ins, of amounts, or of counts each with an amount
            return tuple(
                (each[0], convert(each[1])) if type(each) is tuple else converted(each, is_chips)
                for each in value
            )
        return value and convert(value) if is_chips else with_amounts(value, convert)

    changes = {
        field.name: converted(getattr(group, field.name), measure_of(field).is_chips)
        for field in _fields_with_chips(type(group))
    }
    return replace(group, **changes | others) if changes else group


def _fields_with_chips(kind: type) -> tuple[Field[Any], ...]:
    """All the fields of a group that holds chips, since others of them may be groups."""
    found = _fields_of(kind)
    return found if any(measure_of(field).is_chips for field in found) else ()
