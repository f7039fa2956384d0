"""The engine's values as data that survives a trip through JSON unchanged, and the way back."""

from __future__ import annotations

import typing
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar

from ..._util import quoted
from ...cards import Card, HandRank, Ranking, ShortDeck
from ...cards._internal import evaluator_for, low_rank
from ...errors import PokerError
from ...rules import Variant
from ...rules._internal import HandError
from .._action import Action
from .._legal import LegalActions

T = TypeVar("T")


_SCALARS = frozenset([int, float, bool, str, NoneType])


def plain(value: object) -> Any:
    if type(value) in _SCALARS:
        return value
    if isinstance(value, tuple | list):
        return [item if type(item) in _SCALARS else plain(item) for item in value]
    if isinstance(value, StrEnum | Card):
        return str(value)
    if isinstance(value, int | float | str):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, HandRank):
        return {
            "value": int(value),
            "category": value.category.name.lower(),
            "name": str(value),
            "card_ranks": list(value.card_ranks),
            "is_low": value.is_low,
        }
    if isinstance(value, Action | LegalActions):
        return value.to_dict()
    if isinstance(value, Variant):
        return {"name": value.name, **plain_fields(value)}
    return plain_fields(value)


def plain_fields(value: object) -> dict[str, Any]:
    """A dataclass's fields. One that is kept out of its ``repr`` is left out at its default."""
    data = {}
    for field in _fields_of(type(value)):
        item = getattr(value, field.name)
        if field.repr or item != field.default:
            data[field.name] = item if type(item) in _SCALARS else plain(item)
    return data


def from_plain_fields(kind: type[T], data: Mapping[str, Any], ranking: Ranking) -> T:
    """The dataclass whose :func:`plain_fields` these are. Keys that it lacks are passed over."""
    assert is_dataclass(kind)
    values = {}
    for field in fields(kind):
        if field.name not in data and field.default is not MISSING:
            continue
        try:
            values[field.name] = _read(_types_of(kind)[field.name], data[field.name], ranking)
        except (LookupError, TypeError, ValueError) as error:
            if isinstance(error, PokerError):
                raise
            found = quoted(data[field.name]) if field.name in data else "missing"
            message = f"the {field.name} of a {kind.__name__} cannot be {found}"
            raise HandError(HandError.Code.WRONG_TYPE, message) from None
    return kind(**values)


_fields_of: Callable[[Any], tuple[Field[Any], ...]] = cache(fields)
_types_of = cache(typing.get_type_hints)


def _read(kind: Any, value: Any, ranking: Ranking) -> Any:
    """The value of this type that ``plain`` turns into the data. Any error means there is none."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (UnionType, typing.Union):
        others = [part for part in parts if part is not NoneType]
        fitting = type(value) if type(value) in parts else others[0]
        return _read(fitting, value, ranking)
    if origin is Literal:
        return parts[parts.index(value)]
    if origin is tuple and isinstance(value, list | tuple):
        kinds = [parts[0]] * len(value) if parts[-1] is ... else parts
        return tuple(_read(*each, ranking) for each in zip(kinds, value, strict=True))
    if kind is HandRank:
        return _rank(value, ranking)
    if kind is Action:
        return Action.from_dict(value)
    if origin is None and issubclass(kind, StrEnum | Card) and isinstance(value, str):
        return kind(value)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, Mapping):
        return from_plain_fields(kind, value, ranking)
    if type(value) is kind or (kind is float and type(value) is int):
        return value
    raise TypeError


def _rank(data: Any, ranking: Ranking) -> HandRank:
    """A log may mix games, and one from release 1.0 has only a rank's value, category and name."""
    value = data["value"]
    for game in (ranking, None, ShortDeck()) if type(value) is int and value > 0 else ():
        with suppress(LookupError):
            rank = low_rank(value) if game is None else evaluator_for(game).ranks[value]
            known = plain(rank)
            if all(data.get(key, known[key]) == known[key] for key in known):
                return rank
    message = f"{quoted(data)} is no rank of this game; pass the game's ranking"
    raise HandError(HandError.Code.WRONG_TYPE, message)
