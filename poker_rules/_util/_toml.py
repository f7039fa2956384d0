"""The little of TOML that ``tomllib`` leaves to us: writing it, and bounding its cost."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from ._checks import Refuse
from ._text import quoted

if TYPE_CHECKING:
    from decimal import Decimal

MAX_NESTING = 32
BARE_KEY = re.compile("[A-Za-z0-9_-]+")
#: A decimal that is larger or smaller than this many digits is written with an exponent.
_PLAIN_DIGITS = 30


class NestingError(ValueError):
    """A key or a value is nested too deeply to be read quickly."""


def parse_toml(text: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """``tomllib.loads``, which here fails only with ``ValueError``, and quickly."""
    import tomllib  # most programs never read a file

    # tomllib's time and memory grow with the square of a dotted key's length.
    part = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
    dotted = text.count(".") >= MAX_NESTING
    if dotted and re.search(rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{part}){{{MAX_NESTING}}}", text):
        raise NestingError("a key is nested too deeply")
    try:
        return tomllib.loads(text, parse_float=parse_float)
    except RecursionError:
        raise NestingError("a value is nested too deeply") from None


def toml_line(key: str, value: object, refuse: Refuse, *, single_quotes: bool = False) -> str:
    """``key = value``, with lists and inline tables to any depth.

    :param single_quotes: quote text as PHH files do, wherever it needs no escape.
    """
    import datetime  # most programs never write a file
    from decimal import Decimal

    def pair(key: str, value: object) -> str:
        return f"{key if BARE_KEY.fullmatch(key) else written(key)} = {written(value)}"

    def written(value: object) -> str:
        match value:
            case str() if single_quotes and value.isprintable() and "'" not in value:
                return f"'{value}'"
            case str():
                return _escaped(value, refuse)
            case bool():
                return str(value).lower()
            case int() | float() | Decimal():
                return _number(value)
            case list() | tuple():
                return f"[{', '.join(map(written, value))}]"
            case Mapping():
                return f"{{{', '.join(pair(*item) for item in value.items())}}}"
            case datetime.date() | datetime.time():
                return value.isoformat()
        raise refuse(f"TOML cannot hold {quoted(value)}")

    return pair(key, value)


def _escaped(text: str, refuse: Refuse) -> str:
    if any(0xD800 <= ord(char) <= 0xDFFF for char in text):
        raise refuse(f"{quoted(text)} holds half of a surrogate pair, and is not text")
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in text) + '"'


def _number(value: float | Decimal) -> str:
    if isinstance(value, int) and value.bit_length() >= 4096:
        return hex(value)  # Python refuses to write so long a number in decimal
    if isinstance(value, int | float):
        return str(value)
    if not value.is_finite():
        return str(float(value))
    return f"{value:f}" if abs(value.adjusted()) <= _PLAIN_DIGITS else str(value)


def toml_scalar(value: object) -> str:
    """A boolean, number or string, as TOML."""
    if not isinstance(value, str):
        return str(value).lower() if isinstance(value, bool) else str(value)
    escaped = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in escaped) + '"'


def toml_key(key: str, scalar: Callable[[object], str] = toml_scalar) -> str:
    return key if BARE_KEY.fullmatch(key) else scalar(key)


def toml_value(value: object, scalar: Callable[[object], str] = toml_scalar) -> str:
    """Lists and inline tables to any depth, with ``scalar`` writing what they hold."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(toml_value(item, scalar) for item in value)}]"
    if isinstance(value, Mapping):
        pairs = (f"{toml_key(k, scalar)} = {toml_value(item, scalar)}" for k, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    return scalar(value)
