"""``poker-rules stats``: each player's results over hand histories."""

from __future__ import annotations

import argparse
import csv
import json
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from itertools import groupby

from .._util import printable, quoted
from ..errors import PluginError
from ..history import HistoryError, PlayerStats
from ..history._internal import Counted, Totals, count
from ._shared import Progress, UsageError, add_plugin_argument, chosen_plugins, styled, write_utf8
from ._shared._histories import Found, add_history_arguments, each_hand, files_in, warn

EXAMPLES = """\
poker-rules stats poker_now_log.csv
poker-rules stats histories/ export.zip --player Hero --jobs 0
poker-rules stats histories/ --csv
"""

_HEADINGS = "Player", "Hands", "Net", "bb/100", "EV net", "EV bb/100", "VPIP", "PFR", "3-bet"
#: Hands that are left out through no fault of the file's. They are counted, not listed.
_ORDINARY = {
    HistoryError.Code.UNFINISHED: "with no result",
    HistoryError.Code.UNSUPPORTED_GAME: "unsupported",
}
_FAULTY = "faulty"
_VALUE = re.compile(
    r"(?i)true|false|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., ]*\d[-/., \d]*"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument(
        "--player", metavar="NAME", action="append", help="list only this player; may be repeated"
    )
    add_plugin_argument(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one line of JSON for each player and unit")
    add("--csv", action="store_true", help="print a table for a spreadsheet")


def run(args: argparse.Namespace) -> int:
    totals, hands, left_out = Totals(), 0, Counter[str]()
    plugins, files = chosen_plugins(args), files_in(args.paths)
    with Progress("Counting") as progress:
        for result in each_hand(_count, files, progress, plugins, args.jobs):
            if isinstance(result, Counted):
                totals.add(result)
                hands += 1
                continue
            kind = _ORDINARY.get(HistoryError.Code(result.code), _FAULTY)
            left_out[kind] += 1
            if kind == _FAULTY:
                warn(str(result), progress)
    summary = f"{hands:,} hand{'s' * (hands != 1)}"
    if left_out:
        summary += f"; left out: {', '.join(f'{n:,} {kind}' for kind, n in left_out.items())}"
    if not hands:
        raise UsageError(f"there are no results: {summary}")
    rows = _chosen(totals.stats(), args.player)
    if args.csv:
        _write_csv(rows)
    elif args.json:
        print(*(json.dumps(row.to_dict()) for row in rows), sep="\n")
    else:
        print(*_tables(rows), summary, sep="\n")
    if left_out and (args.csv or args.json):
        warn(summary, progress)
    return 1 if left_out[_FAULTY] else 0


def _count(found: Found) -> Counted | HistoryError:
    if isinstance(found, HistoryError):
        return found
    try:
        return count(found)
    except PluginError as error:
        code = HistoryError.Code.MALFORMED
        return HistoryError(code, str(error), file=found.file, hand=found.id, line=found.line)
    except HistoryError as error:
        return error


def _chosen(rows: list[PlayerStats], names: list[str] | None) -> list[PlayerStats]:
    for name in names or ():
        if all(row.player != name for row in rows):
            raise UsageError(f"nobody named {quoted(name)} plays in these hands")
    return [row for row in rows if names is None or row.player in names]


def _tables(rows: list[PlayerStats]) -> Iterator[str]:
    for unit, players in groupby(rows, lambda row: row.unit):
        table = [_HEADINGS, *map(_cells, players)]
        widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
        yield styled(f"In {printable(unit)}", "bold")
        for name, *figures in table:
            columns = map(str.rjust, figures, widths[1:])
            yield "  ".join([name + " " * (widths[0] - _width(name)), *columns])
        yield ""


def _cells(row: PlayerStats) -> tuple[str, ...]:
    rates = ("-" if rate is None else f"{rate:.0%}" for rate in (row.vpip, row.pfr, row.three_bet))
    actual = f"{row.net:+,f}", f"{row.bb_per_100:+z,.1f}"
    expected = f"{row.ev_net:+,f}", f"{row.ev_bb_per_100:+z,.1f}"
    return printable(row.player), f"{row.hands:,}", *actual, *expected, *rates


def _width(text: str) -> int:
    """The columns that it takes on a terminal."""
    shown = (char for char in text if not unicodedata.combining(char))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in shown)


def _write_csv(rows: list[PlayerStats]) -> None:
    write_utf8()
    writer = csv.DictWriter(sys.stdout, [f.name for f in fields(PlayerStats)], lineterminator="\n")
    writer.writeheader()
    for row in rows:
        cells = {
            name: f"{value:z.4f}" if isinstance(value, float) else value
            for name, value in row.to_dict().items()
        }
        writer.writerow(cells | {"player": _as_text(row.player), "unit": _as_text(row.unit)})


def _as_text(name: str) -> str:
    """Keep a spreadsheet from taking a name for a formula, a number, a date or a truth value.

    One that splits rows at semicolons starts a new cell after each.
    """
    name = re.sub(r';(?=[\s"]*[-=+@])', ";'", printable(name))
    plain = name[:1].isalpha() and not _VALUE.fullmatch(name)
    return name if plain else f"'{name}"
