"""Frozen dataclasses that are quick to define. Ordinary ones would be a third of our import."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(*, kw_only: bool = False) -> Callable[[type[T]], type[T]]:
    """``dataclass(frozen=True, slots=True)``, whose methods are written when first wanted."""
    define = dataclass(frozen=True, slots=True, kw_only=kw_only, init=False, eq=False, repr=False)

    def decorate(plain: type[T]) -> type[T]:
        kind = define(plain)
        for name in {"__init__", "__eq__", "__hash__", "__repr__"} - vars(kind).keys():
            setattr(kind, name, _Unwritten(kind, name))
        return kind

    return decorate


class _Unwritten:
    def __init__(self, kind: type, name: str) -> None:
        self.kind, self.name = kind, name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        method = getattr(_ordinary(self.kind), self.name)
        setattr(self.kind, self.name, method)
        return method.__get__(instance, owner)


@cache
def _ordinary(kind: Any) -> Any:
    """An ordinary dataclass with the same fields, for its methods."""
    members: dict[str, Any] = {each.name: copy(each) for each in fields(kind)}
    members["__annotations__"] = {each.name: each.type for each in fields(kind)}
    for name in filter(dir(kind).__contains__, ("__module__", "__doc__", "__post_init__")):
        members[name] = getattr(kind, name)
    return dataclass(frozen=True)(type(kind.__name__, (), members))
