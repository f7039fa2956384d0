"""Plumbing that every package may use: argument checks, dataclasses, text, files and TOML."""

from ._checks import MOST_CHIPS, Refuse, checked_count, checked_flag, checked_list, whole
from ._compiled import compiled_folder
from ._files import replacing
from ._frozen import frozen
from ._text import as_text, described, paragraph, printable, quoted, text_stream
from ._toml import (
    BARE_KEY,
    MAX_NESTING,
    NestingError,
    parse_toml,
    toml_key,
    toml_line,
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
    "compiled_folder",
    "described",
    "frozen",
    "paragraph",
    "parse_toml",
    "printable",
    "quoted",
    "replacing",
    "text_stream",
    "toml_key",
    "toml_line",
    "toml_scalar",
    "toml_value",
    "whole",
]
