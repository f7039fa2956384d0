"""Whose a field is. Those that start with an underscore belong to the file's author."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import fields
from decimal import Decimal
from functools import lru_cache
from typing import Any

from ...._util import toml_line
from ....rules import Rules
from ..._errors import HistoryError, bad_argument
from ._toml import frozen, parse

#: Fields that a writer fills in from the record itself.
_RESERVED = re.compile(
    "variant|antes|blinds_or_straddles|(min|small|big)_bet|(starting|finishing)_stacks|_?actions"
    "|players|ante_trimming_status|currency(_symbol)?|_rules|_setup|_rake|_decimals|_tournament"
)
OURS = frozenset(("_tournament", "_decimals", "_rake", "_actions", "_rules"))


def is_ours(key: str, value: Any) -> bool:
    """Whether a field has the name and the form of one that this library writes."""
    match key, value:
        case "_tournament", bool():
            return True
        case "_decimals" | "_rake", bool():
            return False
        case "_decimals", int():
            return True
        case "_rake", int() | Decimal():
            return Decimal(value).is_finite() and value >= 0
        case "_actions", [_, *_]:
            pairs = (isinstance(x, list | tuple) and [*map(type, x)] == [int, str] for x in value)
            return all(pairs)
        case "_rules", str():
            return _is_rules_file(value)
    return False


@lru_cache(maxsize=16)
def _is_rules_file(text: str) -> bool:
    try:
        keys = parse(text, 1)
    except HistoryError:
        return False
    return any(field.name in keys for field in fields(Rules))


def written(fields: Mapping[str, Any]) -> str:
    lines = (toml_line(*field, bad_argument, single_quotes=True) for field in fields.items())
    return "".join(f"{line}\n" for line in lines)


def plain_details(details: Mapping[str, Any]) -> dict[str, Any]:
    """A caller's details as a file would give them back: a frozen copy, of plain values."""
    if taken := list(filter(_RESERVED.fullmatch, details)):
        raise bad_argument(f"{taken[0]} comes from the hand, and cannot be a detail")
    copy: dict[str, Any] = frozen(parse(written(details), 1))
    return copy
