"""``poker-rules convert``: write hand histories in another format."""

from __future__ import annotations

import argparse
import io
import os
import sys
from contextlib import nullcontext
from typing import TextIO

from .._util import replacing
from ..history import History, HistoryError
from ..history._internal import bad_argument, entry, format_for
from ._histories import hands_in, warn
from ._shared import Progress, add_plugin_argument, chosen_plugins

EXAMPLES = """\
poker-rules convert histories/ --output all.phhs
poker-rules convert session.phhs --to pokerstars
poker-rules convert session.phhs --seen-by Hero --output mine.txt
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="files and folders; - is standard input")
    add("--output", "-o", metavar="FILE", help="where to write; by default, standard output")
    add(
        "--to",
        choices=("phh", "phhs", "pokerstars"),
        help="the format; by default the output's suffix says, or else it is phhs",
    )
    add("--seen-by", metavar="NAME", help="leave out the cards that this player did not see")
    add_plugin_argument(parser)


def run(args: argparse.Namespace) -> int:
    form = format_for(args.output, args.to) if args.output else args.to or "phhs"
    if args.output and any(_holds(path, args.output) for path in args.paths):
        raise bad_argument(f"{args.output} is one of the files to be read; write to another")
    if not args.output and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A file's encoding, whatever the terminal's.
    with replacing(args.output) if args.output else nullcontext(sys.stdout) as output:
        written, skipped = _convert(args, form, output)
        if not written:
            raise bad_argument("no hand was converted")
    if args.output or skipped:
        left = f"; {skipped:,} left out" if skipped else ""
        print(f"{written:,} hand{'s' * (written != 1)} written{left}", file=sys.stderr)
    return 1 if skipped else 0


def _holds(path: str, output: str) -> bool:
    source, target = os.path.realpath(path), os.path.realpath(output)
    return os.path.isfile(target) and (target == source or target.startswith(source + os.sep))


def _convert(args: argparse.Namespace, form: str, output: TextIO) -> tuple[int, int]:
    written = skipped = 0
    seen, plugins = args.seen_by is None, chosen_plugins(args)
    with Progress("Converting") as progress:
        for found in hands_in(args.paths, progress, plugins):
            try:
                if not isinstance(found, History):
                    raise found
                if args.seen_by is not None:
                    # In a hand that he sat out he saw what any spectator did.
                    present = args.seen_by in found.players
                    found, seen = found.seen_by(args.seen_by if present else None), seen or present
                text = entry(found, form, written + 1, plugins)
            except HistoryError as error:
                if error.code is HistoryError.Code.BAD_ARGUMENT and form == "phh" and written:
                    raise
                warn(str(error), progress)
                skipped += 1
            else:
                progress.clear()
                output.write(text)
                written += 1
    if written and not seen:
        raise bad_argument(f"nobody named {args.seen_by!r} plays in these hands")
    return written, skipped
