"""A PHH field as a line of TOML."""

from __future__ import annotations

import datetime
from decimal import Decimal

from .._util import quoted, toml_key, toml_scalar, toml_value
from ._errors import bad_argument
from ._money import MAX_DIGITS


def dump_field(key: str, value: object) -> str:
    return f"{toml_key(key, _scalar)} = {toml_value(value, _scalar)}"


def _scalar(value: object) -> str:
    match value:
        case str() if value.isprintable() and "'" not in value:
            return f"'{value}'"  # as the format's own files quote
        case str() if any(0xD800 <= ord(char) <= 0xDFFF for char in value):
            raise bad_argument(f"{quoted(value)} holds half of a surrogate pair, and is not text")
        case int() if value.bit_length() >= 4096:
            return hex(value)
        case Decimal() if not value.is_finite():
            return str(float(value))
        case Decimal() if abs(value.adjusted()) <= MAX_DIGITS:
            return f"{value:f}"
        case str() | int() | Decimal() | float():
            return toml_scalar(value)
        case datetime.date() | datetime.time():
            return value.isoformat()
    raise bad_argument(f"TOML cannot hold {quoted(value)}")
