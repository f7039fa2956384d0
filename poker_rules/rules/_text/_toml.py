"""Rules files."""

from __future__ import annotations

import os
from typing import Any

from ..._util import as_text, parse_toml, toml_line
from .._errors import Conflict, RulesError, wrong_type

Code = RulesError.Code

LARGEST_FILE = 100_000
_TYPOGRAPHY = str.maketrans("\u00a0\u202f\u201c\u201d\u2018\u2019", "  \"\"''")


def read_file(path: object) -> bytes:
    # open() would take a number for a file descriptor.
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise RulesError([wrong_type("path", path, "the path of a rules file")])
    with open(path, "rb") as file:
        return file.read(LARGEST_FILE + 1)


def read_toml(content: object) -> dict[str, Any]:
    if not isinstance(content, str | bytes):
        raise RulesError([wrong_type("file", content, "TOML text, or a path to Rules.load")])
    try:
        if len(content) > LARGEST_FILE:
            raise ValueError(f"it is over {LARGEST_FILE:,} bytes")
        if not (data := _parse_as_typed(as_text(content))):
            raise ValueError("it states no option")
        return data
    except ValueError as error:
        remedy = 'write one option a line, such as big_blind = 2 or limit = "pot_limit"'
        conflict = Conflict("file", Code.UNREADABLE, f"this is not a rules file: {error}", remedy)
        raise RulesError([conflict]) from None


def _parse_as_typed(text: str) -> dict[str, Any]:
    """Mail and word processors put in hard spaces and curly quotes, which TOML refuses."""
    try:
        return parse_toml(text)
    except ValueError:
        return parse_toml(text.translate(_TYPOGRAPHY))


def _unsavable(message: str) -> RulesError:
    return RulesError([Conflict("file", Code.UNSAVABLE_PLUGIN, message, "use plain values")])


def write_toml(data: dict[str, Any]) -> str:
    def lines(table: dict[str, Any]) -> str:
        return "".join(
            toml_line(key, False if value is None else value, _unsavable) + "\n"
            for key, value in table.items()
        )

    text = lines({key: value for key, value in data.items() if not isinstance(value, dict | list)})
    for key, value in data.items():
        if isinstance(value, dict):
            text += f"\n[{key}]\n{lines(value)}"
        elif isinstance(value, list):
            text += "".join(f"\n[[{key}]]\n{lines(table)}" for table in value)
    return text
