"""Choose a command, run it, and turn every failure into one line on standard error.

A command is a module ``_<name>`` with ``EXAMPLES``, ``add_arguments(parser)`` and
``run(args) -> int``. Only the chosen one is imported.
"""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from .. import BACKEND, __version__
from .._util import printable
from ..errors import PokerError

COMMANDS = {
    "simulate": "play hands between bots",
    "play": "play a cash game or a tournament against bots",
    "rank": "name the best five-card hand among some cards",
    "odds": "work out each hand's or range's chance of winning",
    "check": "describe a house-rules file and search it for faults",
    "audit": "replay hand histories and report what breaks the rules",
    "replay": "show one recorded hand street by street",
    "convert": "write hand histories in another format",
    "timer": "run a tournament's blind clock",
}

EXAMPLES = """\
poker-rules simulate --hands 1000 --seed 7
poker-rules odds AhKh QQ+ --board 2c7d9h
poker-rules audit histories/ --rules house.toml
poker-rules COMMAND --help
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse repeats a bad argument as it was typed, control characters included.
        super().error(printable(message))


def _epilog(examples: str) -> str:
    return "examples:\n" + "".join(f"  {line}\n" for line in examples.splitlines())


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog="poker-rules",
        description="Play, check and audit Texas hold'em.",
        epilog=_epilog(EXAMPLES),
        formatter_class=layout,
    )
    version = f"poker-rules {__version__} ({BACKEND} back end)"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, formatter_class=layout
        )
        if name == chosen:
            module = import_module(f"._{name}", __package__)
            command.epilog = _epilog(module.EXAMPLES)
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    return parser


def _fail(message: str) -> int:
    print("poker-rules:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return 2


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or the process's own, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    # Python leaves None in place of a stream that the shell has closed.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot encode must not end the run.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parser(words[0] if words else None).parse_args(words)
        status: int = args.run(args)
        sys.stdout.flush()
    except PokerError as error:
        return _fail(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    return status
