"""Plumbing that every package may use: argument checks, text, and TOML."""

from ._checks import MOST_CHIPS, Refuse, checked_count, checked_flag, checked_list, whole
from ._text import as_text, printable, quoted, text_stream
from ._toml import (
    BARE_KEY,
    MAX_NESTING,
    NestingError,
    parse_toml,
    toml_key,
    toml_scalar,
    toml_value,
)

__all__ = [
    "BARE_KEY",
    "MAX_NESTING",
    "MOST_CHIPS",
    "NestingError",
    "Refuse",
    "as_text",
    "checked_count",
    "checked_flag",
    "checked_list",
    "parse_toml",
    "printable",
    "quoted",
    "text_stream",
    "toml_key",
    "toml_scalar",
    "toml_value",
    "whole",
]
