"""Choose a command, run it, and turn every failure into one line on standard error.

A command is a module or folder ``_<name>`` with ``EXAMPLES``, ``add_arguments(parser)`` and
``run(args) -> int``. Only the chosen one is imported.
"""

from __future__ import annotations

import argparse
import errno
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import NoReturn

from .. import BACKEND, COMPILED, __version__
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
    "stats": "add up each player's results over hand histories",
    "timer": "run a tournament's blind clock",
    "icm": "work out what tournament stacks are worth in prizes",
    "schema": "print the JSON Schema of views, events and actions",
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
    engine = "compiled" if COMPILED else "interpreted"
    version = f"poker-rules {__version__} ({BACKEND} back end), {engine} engine"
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


class _Stopped(KeyboardInterrupt):
    """The process was told to end. As after Ctrl-C, workers are ended and drafts removed."""


def _stop(number: int, frame: object) -> NoReturn:
    raise _Stopped(number)


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Raise ``_Stopped`` on SIGTERM and SIGHUP, unless ``nohup`` or the caller has other plans."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    in_charge = threading.current_thread() is threading.main_thread()
    taken = [each for each in numbers if in_charge and signal.getsignal(each) is signal.SIG_DFL]
    for number in taken:
        signal.signal(number, _stop)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _fail(message: str) -> int:
    print("poker-rules:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return 2


def _drop_output() -> None:
    """Python would try again at exit to write what is left, and complain."""
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or the process's own, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    # Python leaves None in place of a stream that the shell has closed.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(io.BytesIO()))
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot encode must not end the run.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parser(words[0] if words else None).parse_args(words)
        with _stopping_cleanly():
            status: int = args.run(args)
        sys.stdout.flush()
    except PokerError as error:
        return _fail(str(error))
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _drop_output()
        return 141
    except OSError as error:
        if error.filename is None and error.errno == errno.ENOSPC:
            _drop_output()
            return _fail(f"standard output: {error.strerror}")
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except _Stopped as stopped:
        return 128 + int(stopped.args[0])
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    return status
