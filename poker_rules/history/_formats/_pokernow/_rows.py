"""A log's rows in the order in which they happened, whatever a spreadsheet did to them."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._errors import malformed, too_large
from ._words import END, STACKS, START

#: The whole log is held, since its first hand comes last. This is about 25,000 hands.
MAX_LOG = 50_000_000

_HEADER = re.compile(
    r'^(?=[^\n]{0,200}\b(?:at|order)\b)(?:[\w" :]{0,30}([,;\t|])){0,9}?'
    r' ?"?entry"? ?(?:([,;\t|])|$)',
    re.IGNORECASE | re.MULTILINE,
)
_HAND = re.compile(r'^"?-- (?:starting|ending) hand #', re.MULTILINE)
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\.\d{3}")
_FAILED_FORMULA = re.compile(r"#NAME\?|#ERROR!|#VALUE!|Err:\d+|=-- .*")
_AGAIN = "download the log again, and read it as it comes"


class Row(NamedTuple):
    line: int
    entry: str
    at: str
    order: str


def find(head: str) -> int | None:
    # Searching for the word first spares other formats a slow search for the header.
    found = ("entry" in head.lower() and _HEADER.search(head)) or _HAND.search(head)
    return found.start() if found else None


def logs(chunks: Iterator[str], line: int) -> Iterator[list[Row]]:
    """The rows of each log, oldest first. Files that were joined end to end hold several."""
    text = _whole(chunks)
    if not (header := _HEADER.match(text)):
        raise malformed(f"the log does not start with its header, entry,at,order; {_AGAIN}", line)
    delimiter, first = header[1] or header[2], line
    lines = (match[0] for match in re.finditer(".*\n|.+", text))  # without a copy of it all
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    names: list[str] = []
    short = 0
    try:
        for cells in reader:
            if "entry" in (words := [cell.strip().lower() for cell in cells]):
                if rows:
                    yield _oldest_first(rows)
                rows, names, short = [], words, 0
            elif any(words) and short:
                raise malformed(f"the row has lost some of its columns; {_AGAIN}", short)
            elif any(words) and len(cells) < len(names):
                short = line  # which is no fault in the last row: a download can stop there
            elif any(words):
                rows.append(_row(line, dict(zip(names, cells, strict=False))))
            line = first + reader.line_num
    except csv.Error as error:
        raise malformed(f"not valid CSV: {error}", line) from None
    yield _oldest_first(rows)


def _whole(chunks: Iterator[str]) -> str:
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        if (size := size + len(chunk)) > MAX_LOG:
            raise too_large(f"a PokerNow log may have at most {MAX_LOG:,} characters")
    return "".join(parts)


def _row(line: int, cells: dict[str, str]) -> Row:
    # A spreadsheet marks text that looks like a formula with an apostrophe.
    entry = " ".join(cells.get("entry", "").strip().removeprefix("'").splitlines())
    entry = entry.replace("\xa0", " ")
    if _FAILED_FORMULA.fullmatch(entry):
        raise malformed(f"a spreadsheet took this row for a formula, and lost it; {_AGAIN}", line)
    return Row(line, entry, cells.get("at", "").strip(), cells.get("order", "").strip())


def _oldest_first(rows: list[Row]) -> list[Row]:
    """Turn the log round if it needs it, and sort it if that is not enough."""
    orders = {row.order for row in rows if row.order.isascii() and row.order.isdigit()}
    exact = len(orders) == len(rows)
    for turned in rows[::-1], rows:
        if _is_coherent(turned, exact):
            return turned
    if exact:
        return sorted(rows, key=_place)
    # Rows of one millisecond keep their places through a sort, whichever way they then run.
    for turned in (rows[::-1], rows) if all(_MOMENT.match(row.at) for row in rows) else ():
        if _is_coherent(by_time := sorted(turned, key=lambda row: row.at), exact):
            return by_time
    raise malformed(
        "rows are missing or out of order, and the column order has lost the digits that "
        f"would tell which; {_AGAIN}",
        rows[0].line,
    )


def _place(row: Row) -> tuple[int, str]:
    return len(row.order), row.order


def _is_coherent(rows: list[Row], exact: bool) -> bool:
    """Whether each hand starts, lists its stacks and ends in turn, in one piece."""
    previous, number, playing, seated = None, -1, False, True
    for row in rows:
        if playing and exact and previous and _place(row) < _place(previous):
            return False
        if start := START.match(row.entry):
            if not seated or int(start[1]) == number:
                return False
            number, playing, seated = int(start[1]), True, False
        elif end := END.match(row.entry):
            if number >= 0 and not (playing and int(end[1]) == number):
                return False
            number, playing = int(end[1]), False
        elif STACKS.match(row.entry):
            if seated and number >= 0:
                return False
            seated = True
        elif '" posts a' in row.entry and number >= 0 and not (playing and seated):
            return False
        previous = row
    return True
