"""The little of TOML that ``tomllib`` leaves to us: writing it, and bounding its cost."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

MAX_NESTING = 32
BARE_KEY = re.compile("[A-Za-z0-9_-]+")


class NestingError(ValueError):
    """A key or a value is nested too deeply to be read quickly."""


def parse_toml(text: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """``tomllib.loads``, which here fails only with ``ValueError``, and quickly."""
    import tomllib  # most programs never read a file

    # tomllib's time and memory grow with the square of a dotted key's length.
    part = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
    if re.search(rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{part}){{{MAX_NESTING}}}", text):
        raise NestingError("a key is nested too deeply")
    try:
        return tomllib.loads(text, parse_float=parse_float)
    except RecursionError:
        raise NestingError("a value is nested too deeply") from None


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
