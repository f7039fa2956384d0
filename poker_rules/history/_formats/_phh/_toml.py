"""Finding the hands in a TOML file, and the lines in a hand. ``tomllib`` does all the reading."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from ...._util import NestingError, parse_toml, quoted
from ..._errors import HistoryError, malformed, too_large
from ..._money import MAX_DIGITS
from .._format import check_nesting, split, too_deep

NO_COMMAS = "a number in TOML has no thousands separator and no decimal comma"

_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_FIELD = (
    r"""["']?(?:variant|antes|blinds_or_straddles|min_bet|(?:starting|finishing)_stacks"""
    r"""|actions|players|_\w++)["']?[ \t]*+="""
)
_LONG_STRING = r'''"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}|''' + r"""'''(?:[^']|'(?!''))*+'{3,5}"""
#: A string or a comment. One that is not closed runs on to the end of its line.
_STRING = re.compile(rf"""{_LONG_STRING}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+""")

_TABLE = rf"\[[ \t]*+({_KEY})[ \t]*+\][ \t]*+(?:#[^\n]*+)?(?![^\n])"
_INLINE_TABLE = rf"({_KEY})[ \t]*+=[ \t]*+\{{(?=[^\n]*?\bstarting_stacks\b)"
#: Where a hand starts: a table that is no row of an array, and not the author's own.
_START = re.compile(
    rf"""\n[ \t]*+(?:(?!\[[ \t]*+["']?_){_TABLE}(?!(?:\s|#[^\n]*+)*+[],])"""
    rf"|\[(?![^\n]*\.)[^\n]*+(?=\nvariant =)|{_INLINE_TABLE})"
)
_START_OR_STRING = re.compile(f"{_START.pattern}|{_STRING.pattern}")
_HEADER = re.compile(rf"\n[ \t]*+(?:{_TABLE}|{_INLINE_TABLE})")
_FIRST_FIELD = re.compile(
    rf"^[ \t]*+(?:(?:{_KEY}[ \t]*+\.[ \t]*+)?{_FIELD}|{_INLINE_TABLE})", re.MULTILINE
)
_STATEMENT = re.compile(rf"^[ \t]*+(?:\[|{_KEY}[ \t]*+[=.])", re.MULTILINE)
_PLAIN_TABLE = re.compile(r"\[([A-Za-z0-9_-]+)\]")
_LONGEST_KEPT = 3000
_WHERE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")


def find(head: str) -> int | None:
    """Skip an e-mail's header, but none of the TOML above the first field that is recognised."""
    first = _FIRST_FIELD.search(head)
    if not first:
        return None
    field = first.start()
    starts = [match.start() for match in _STATEMENT.finditer(head, max(field - 10_000, 0), field)]
    for start in starts[-50:]:
        try:
            parse(head[start:field], 1)
        except HistoryError:
            continue
        return start
    return field


def cut(chunks: Iterator[str], line: int) -> Iterator[tuple[int, str]]:
    """Each piece starts with the newline that ends the line before it."""
    for before, text in split(chain(["\n"], chunks), line - 1, _starts):
        yield before + 1, text


def _starts(text: str) -> Iterator[int]:
    # Only a long string can hold a line that looks like a table, and few files have one.
    pattern = _START_OR_STRING if "'''" in text or '"""' in text else _START
    return (match.start() for match in pattern.finditer(text) if match[0][0] == "\n")


def parse(text: str, line: int) -> dict[str, Any]:
    """A TOML document that starts on this line, with floats as decimals."""
    check_nesting(text, _STRING)
    try:
        return parse_toml(text, Decimal)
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


def parse_hand(text: str, line: int) -> dict[str, Any]:
    """The same as :func:`parse`, for a hand with a field to a line. Many lines come again."""
    header, *rows = (
        filter(None, text.split("\n")) if text.strip() and len(text) < _LONGEST_KEPT else [""]
    )
    if key := _PLAIN_TABLE.fullmatch(header):
        with suppress(HistoryError, ValueError):
            fields = dict([_field(row) for row in rows])
            if len(fields) == len(rows):
                return {key[1]: fields}
    return parse(text, line)


@lru_cache(maxsize=4096)
def _field(row: str) -> tuple[str, Any]:
    ((key, value),) = parse(row, 1).items()
    if type(value) is dict or "{" in row or row.lstrip().startswith("["):
        raise ValueError("a table may go on in other lines")
    return key, value


def frozen(value: Any) -> Any:
    """The value with its arrays as tuples."""
    if type(value) is dict:
        return {key: frozen(item) for key, item in value.items()}
    return tuple(map(frozen, value)) if type(value) is list else value


def first_key(text: str) -> str | None:
    """The key of the table that a piece starts with, even if the rest cannot be read."""
    header = _HEADER.match(text)
    return (header[1] or header[2]).strip("'\"") if header else None


class Place(NamedTuple):
    """A hand's text. Its lines are looked for only when there is something to report."""

    #: It starts with a newline, and then comes ``line``.
    text: str
    line: int

    def of_table(self, key: str) -> Place:
        """The part from where this table is first named."""
        named = re.search(
            rf"""\n[ \t]*+\[?[ \t]*+["']?{re.escape(key)}["']?[ \t]*+[].=]""", self.text
        )
        start = named.start() if named else 0
        return Place(self.text[start:], self.line + self.text.count("\n", 0, start))

    def _value(self, field: str) -> int | None:
        found = re.search(rf"""(?:\n[ \t]*+|[.,{{][ \t]*+)["']?{field}["']?[ \t]*+=""", self.text)
        return found.end() if found else None

    def line_of(self, field: str) -> int:
        """Where a field is set; or, if it is not, where the hand starts."""
        return self.line + self.text.count("\n", 1, self._value(field) or 1)

    def line_of_action(self, index: int) -> int:
        strings = _STRING.finditer(self.text, self._value("actions") or len(self.text))
        starts = [match.start() for match in strings if match[0][0] != "#"][: index + 1]
        return self.line + self.text.count("\n", 1, starts[-1] if starts else 1)


@dataclass(slots=True)
class ActionLines:
    """The lines of a hand's steps."""

    place: Place
    #: The indexes of the steps that come from ``_actions``.
    own: tuple[int, ...]

    def __getitem__(self, at: int) -> int:
        if at < 0:
            stated = "finishing_stacks" in self.place.text
            return self.place.line_of("finishing_stacks" if stated else "actions")
        return self.place.line_of_action(max(at - sum(own <= at for own in self.own), 0))
