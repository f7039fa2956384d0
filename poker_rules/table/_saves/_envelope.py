"""What every save has around its game: a version, a kind and a checksum."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ...rules import Rules, RulesError
from .._errors import SaveError
from . import _format_1
from ._fields import SaveField, int_if_whole, parse

Code = SaveError.Code
Plugins = Mapping[str, type] | None
Data = dict[str, Any]

VERSION = 2
_READERS = {
    "table": "Table",
    "tournament": "Tournament",
    "multi_table_tournament": "MultiTableTournament",
}


def sealed(kind: str, content: Data) -> str:
    data = {"version": VERSION, "kind": kind, **content}
    return json.dumps({**data, "checksum": checksum(data)}, separators=(",", ":"))


@contextmanager
def opened(text: object, kind: str) -> Iterator[SaveField]:
    """The save in the latest format. The block must read every key, or the save is refused."""
    save = parse(text)
    version = save["version"].number(1)
    if version > VERSION:
        message = f"the save is format version {version}, and this release reads {VERSION}"
        raise SaveError(Code.NEWER_VERSION, f"{message}; upgrade poker-rules")
    if (found := save["kind"].choice(*_READERS)) != kind:
        what = found.replace("_table_", "-table ")
        message = f"this is a {what}'s save; {_READERS[found]}.from_json reads it"
        raise SaveError(Code.WRONG_KIND, message)
    try:
        intact = save["checksum"].text() == checksum(save.value)
    except RecursionError:
        intact = False
    if version == 1:
        _format_1.upgrade(save)
    yield save
    # Last of all, since the other checks can say more about what is wrong.
    save.refuse_unread()
    save["checksum"].require(intact, "does not match: the save has been altered")


def checksum(data: Data) -> str:
    """It survives whatever a JSON store does to spacing, the order of keys, and ``1.0``."""
    content = {key: value for key, value in data.items() if key != "checksum"}
    content = json.loads(json.dumps(content), parse_float=int_if_whole)
    return f"{zlib.crc32(json.dumps(content, sort_keys=True, separators=(',', ':')).encode()):08x}"


def read_rules(field: SaveField, plugins: Plugins) -> Rules:
    try:
        return Rules.from_dict(field.value, plugins=plugins)
    except RulesError as error:
        if any(each.code is RulesError.Code.UNKNOWN_PLUGIN for each in error.conflicts):
            raise  # the caller's to mend, and not the save's
        raise field.fault(f"cannot be played: {error}") from error
