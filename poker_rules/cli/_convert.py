"""``poker-rules convert``: write hand histories in another format."""

from __future__ import annotations

import argparse
import sys
from contextlib import nullcontext
from functools import partial
from typing import TextIO

from .._util import quoted, replacing
from ..history import HistoryError
from ..history._internal import WRITERS, Plugins, format_for
from ._shared import Progress, UsageError, add_plugin_argument, chosen_plugins, write_utf8
from ._shared._histories import (
    File,
    Found,
    add_history_arguments,
    each_hand,
    files_in,
    warn,
    written_to,
)

EXAMPLES = """\
poker-rules convert histories/ --output all.phhs
poker-rules convert session.phhs --to pokerstars
poker-rules convert session.phhs --seen-by Hero --output mine.txt
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    add = parser.add_argument
    add("--output", "-o", metavar="FILE", help="where to write; by default, standard output")
    add(
        "--to",
        choices=WRITERS,
        help="the format; by default the output's suffix says, or else it is phhs",
    )
    add("--seen-by", metavar="NAME", help="leave out the cards that this player did not see")
    add_plugin_argument(parser)


def run(args: argparse.Namespace) -> int:
    form = format_for(args.output, args.to) if args.output else args.to or "phhs"
    files = files_in(args.paths)
    if source := written_to(files, args.output):
        name = "standard input" if source == "-" else source
        raise UsageError(f"{name} is one of the files to be read; write to another")
    write_utf8()
    with replacing(args.output) if args.output else nullcontext(sys.stdout) as output:
        written, skipped = _convert(args, files, form, output)
        if not written:
            raise UsageError("no hand was converted")
    if args.output or skipped:
        left = f"; {skipped:,} left out" if skipped else ""
        print(f"{written:,} hand{'s' * (written != 1)} written{left}", file=sys.stderr)
    return 1 if skipped else 0


def _convert(
    args: argparse.Namespace, files: list[File], form: str, output: TextIO
) -> tuple[int, int]:
    written = skipped = 0
    seen, plugins = args.seen_by is None, chosen_plugins(args)
    work = partial(_text, form, args.seen_by, plugins)
    with Progress("Converting") as progress:
        for text, present in each_hand(work, files, progress, plugins, args.jobs):
            seen |= present
            if isinstance(text, HistoryError):
                warn(str(text), progress)
                skipped += 1
            else:
                progress.clear()
                written += 1
                output.write(WRITERS[form].heading(written) + text)
    if written and not seen:
        raise UsageError(f"nobody named {quoted(args.seen_by)} plays in these hands")
    return written, skipped


def _text(
    form: str, viewer: str | None, plugins: Plugins, found: Found
) -> tuple[str | HistoryError, bool]:
    """The hand in this format, or why it cannot be; and whether the viewer is in it."""
    if isinstance(found, HistoryError):
        return found, False
    present = viewer in found.players
    try:
        if viewer is not None:
            # In a hand that they sat out they saw what any spectator did.
            found = found.seen_by(viewer if present else None)
        return WRITERS[form].text(found, plugins), present
    except HistoryError as error:
        return error, present
