"""One PHH hand's TOML: found in a stream, and read.

``tomllib`` has the last word on syntax, but takes longer over a hand than the engine does. Nearly
every real hand is a list of ``key = value`` lines with plain values, and those are read here.
"""

from __future__ import annotations

import datetime
import json
import re
import tomllib
from decimal import Decimal
from functools import lru_cache
from typing import Any

from .._util import BARE_KEY, NestingError, parse_toml, quoted
from ._errors import malformed, too_large
from ._money import MAX_DIGITS
from ._split import check_nesting, too_deep

NO_COMMAS = "a number in TOML has no thousands separator and no decimal comma"

_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_STRING = r'''"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"""|''' + r"""'''(?:[^']|'(?!''))*+'''"""
_HEADER = rf"[ \t]*+\[[ \t]*+({_KEY})[ \t]*+\][ \t]*+(?:#[^\n]*+)?(?![^\n])"

#: A table's header, even a damaged one, but not a line of a long string or a nested array's row.
BOUNDARY = re.compile(
    rf"\n(?:{_HEADER}(?!\s*+[],])|\[[^\n]*+(?=\nvariant =)"
    rf"|(?P<skip>[ \t]*+[\w-]++ *+= *+(?:{_LONG_STRING})))"
)
#: After a hand that has no header, a table whose name starts with an underscore is the user's.
BOUNDARY_AFTER_BARE_HAND = re.compile(rf"(?!\n[ \t]*+\[_){BOUNDARY.pattern}")
HEADER = re.compile(rf"\n{_HEADER}")

#: A string or a comment. An unclosed one runs on to the end of its line, or of the text.
_STRING = re.compile(
    rf"""{_LONG_STRING}|"{{3}}[\s\S]*|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+"""
)
_INT = r"-?(?:0|[1-9][0-9]{0,17}+)"
_NUMBER = rf"(?:{_INT}(?:\.[0-9]{{1,8}}+)?|inf)"
_INTS = re.compile(rf"\[{_INT}(?:, {_INT})*+\]")
_NUMBERS = re.compile(rf"\[{_NUMBER}(?:, {_NUMBER})*+\]")
_SCALAR = re.compile(rf"({_NUMBER})|'([^']*+)'|((?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9])")
#: A string whose escapes mean the same in JSON.
_ESCAPED = re.compile(r'''"(?:[^"\\]|\\[n"\\])*+"''')
_WHERE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
#: Longer lines are read afresh, which bounds the cache's memory.
_CACHED_LENGTH = 140


def _number(text: str) -> int | Decimal:
    return Decimal(text) if "." in text or text == "inf" else int(text)


def _plain_value(text: str) -> object:
    """The value, or ``None`` if it takes a full parser."""
    quote = text[1:2]
    if quote in ("'", '"') and text[0] == "[" and text.endswith(quote + "]"):
        items = text[2:-2].split(f"{quote}, {quote}")
        plain = text.count(quote) == 2 * len(items) and "\\" not in text
        return tuple(items) if plain else None
    if _INTS.fullmatch(text):
        return tuple(map(int, text[1:-1].split(", ")))
    if _NUMBERS.fullmatch(text):
        return tuple(map(_number, text[1:-1].split(", ")))
    if match := _SCALAR.fullmatch(text):
        if match[3]:
            return datetime.time.fromisoformat(text)
        return _number(text) if match[1] else match[2]
    if _ESCAPED.fullmatch(text):
        return json.loads(text)
    return {"true": True, "false": False}.get(text)


def _plain_line(line: str) -> tuple[str, object]:
    key, _, text = line.partition(" = ")
    value = _plain_value(text.rstrip(" "))
    if value is None or not BARE_KEY.fullmatch(key) or not line.isprintable():
        raise ValueError(line)
    return key, value


_cached_line = lru_cache(maxsize=4096)(_plain_line)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def parse(text: str, line: int) -> dict[str, Any]:
    """A TOML document that starts on this line, with floats as decimals and arrays as tuples."""
    check_nesting(_STRING.sub("", text))
    try:
        document: dict[str, Any] = _frozen(parse_toml(text, Decimal))
    except tomllib.TOMLDecodeError as error:
        where = _WHERE.search(str(error))
        row = int(where[1]) - 1 if where and where[1] else text.rstrip().count("\n")
        reason = f"not valid TOML: {_WHERE.sub('', str(error))[:200]}"
        written = text.split("\n")[row]
        # The culprit may look like something else: a no-break space, or a curly quote.
        if where and where[2] and (rest := written[int(where[2]) - 1 :]):
            reason += f" at {quoted(rest)}"
        if re.search(r"\d,\d", written):
            reason += f"; {NO_COMMAS}"
        raise malformed(reason, line + row) from None
    except NestingError:
        raise too_deep() from None
    except (ValueError, ArithmeticError):
        raise too_large(f"a number has more than {MAX_DIGITS} digits") from None
    return document


def key_of(header: re.Match[str]) -> str:
    key = header[1]
    if key[0] not in "'\"":
        return key
    try:
        return next(iter(parse_toml(f"{key} = 0")))
    except tomllib.TOMLDecodeError:
        return key


def fields_of(text: str, header: re.Match[str] | None, line: int) -> tuple[dict[str, Any], bool]:
    """The fields of one table or a whole document, and whether all were plain lines."""
    rows = text[header.end() if header else 0 :].split("\n")
    try:
        pairs = [
            _cached_line(row) if len(row) < _CACHED_LENGTH else _plain_line(row)
            for row in rows
            if row
        ]
    except ValueError:
        pass
    else:
        if len(fields := dict(pairs)) == len(pairs):
            return fields, True
    document = parse(text, line)
    if not header:
        return document, False
    fields = document.pop(key_of(header))
    if document:
        raise malformed(f"the table {quoted(next(iter(document)))} is not a hand of its own")
    return fields, False


def line_of(field: str, text: str, line: int) -> int:
    """Where a field is set; or, if it is not, where the text starts."""
    found = text.find(f"\n{field} = ")
    if found < 0:
        match = re.search(rf"""\n[ \t]*+["']?{field}["']?[ \t]*+=""", text)
        found = match.start() if match else 0
    return line + 1 + text.count("\n", 0, found)


def lines_of(field: str, count: int, text: str, line: int) -> tuple[int, ...]:
    """The line of each string in a field's array."""
    first = line_of(field, text, line)
    rest = text.split("\n", first - line)[-1]
    lines, seen = [], rest.find("=") + 1
    for match in _STRING.finditer(rest, seen):
        first += rest.count("\n", seen, match.start())
        seen = match.start()
        if match[0][0] != "#":
            lines.append(first)
    return (*lines, *[first] * count)[:count]
