"""The JSON Schema, worked out from the types."""

from __future__ import annotations

from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin

from . import _hand, _hand_events, _table, _table_events

#: Every public type, by name.
TYPES: dict[str, Any] = {
    name: kind
    for module in (_hand, _hand_events, _table, _table_events)
    for name, kind in vars(module).items()
    if name.endswith("Dict") and name != "TypedDict"
}
_TITLES = {kind: name.removesuffix("Dict") for name, kind in TYPES.items()}
_MESSAGES = "TableView", "View", "Event", "Action", "ActionRequest", "LegalActions", "PokerError"
_SCALARS = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "null"}


def json_schema() -> dict[str, Any]:
    """A JSON Schema, draft 2020-12, that any view, event, action or error satisfies.

    Each type is under ``"$defs"``, by its name without ``Dict``.

    >>> json_schema()["$defs"]["Mucked"]["required"]
    ['number', 'type', 'seat']
    """
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "PokerRulesMessage",
        "anyOf": [_reference(title) for title in (*_MESSAGES, "ClockReading")],
        "$defs": {title: {"title": title, **_definition(kind)} for kind, title in _TITLES.items()},
    }


def _reference(title: str) -> dict[str, Any]:
    return {"$ref": f"#/$defs/{title}"}


def _schema(kind: Any) -> dict[str, Any]:
    return _reference(_TITLES[kind]) if kind in _TITLES else _definition(kind)


def _definition(kind: Any) -> dict[str, Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return {}
    if kind in _SCALARS:
        return {"type": _SCALARS[kind]}
    if origin is NotRequired:
        return _schema(parts[0])
    if origin is Annotated:
        return {**_schema(parts[0]), "pattern": parts[1]}
    if origin is Literal:
        return {"type": "string", **({"enum": list(parts)} if parts[1:] else {"const": parts[0]})}
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(part) for part in parts]}
    if origin is list:
        return {"type": "array", "items": _schema(parts[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(parts[1])}
    return {
        **({"description": kind.__doc__.replace("``", "`")} if kind.__doc__ else {}),
        "type": "object",
        "properties": {key: _schema(each) for key, each in kind.__annotations__.items()},
        "required": [key for key in kind.__annotations__ if key in kind.__required_keys__],
        "additionalProperties": False,
    }
