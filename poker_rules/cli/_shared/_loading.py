"""The rules and the user's own code that a command line names."""

from __future__ import annotations

import argparse
import os
import sys
from functools import reduce
from importlib import import_module
from typing import Any

from ..._util import described, printable, quoted
from ...rules import Rules, RulesError
from ...rules._internal import NAMES
from ._arguments import UsageError

RULES_HELP = f"a rules file, or a preset: {', '.join(NAMES)}"


def add_plugin_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin",
        metavar="NAME=MODULE:CLASS",
        action="append",
        default=[],
        help="import the plug-in that the rules file calls NAME; may be repeated",
    )


def chosen_plugins(args: argparse.Namespace) -> dict[str, type]:
    """Without ``NAME=``, a plug-in goes by the name of its class, as it is saved."""
    options = (option.rpartition("=") for option in args.plugin)
    return {name or path.rpartition(":")[2]: imported(path) for name, _, path in options}


def is_preset(name: str) -> bool:
    return name in NAMES and not os.path.isfile(name)


def read_rules(name: str, plugins: dict[str, type]) -> Rules:
    if is_preset(name):
        return Rules.preset(name)
    if not os.path.exists(name) and "." not in name and not os.path.dirname(name):
        raise UsageError(f"{quoted(name)} is neither a file nor a preset: {', '.join(NAMES)}")
    return Rules.load(name, plugins=plugins)


def chosen_rules(name: str | None, plugins: dict[str, type]) -> Rules:
    """Rules to play by. Their conflicts are a mistake in the command, told with the file's name."""
    try:
        return Rules() if name is None else read_rules(name, plugins)
    except RulesError as error:
        raise UsageError("\n".join([f"{name}: {error}", *plugin_advice(error)])) from error


def plugin_advice(error: RulesError) -> list[str]:
    unknown = any(each.code is RulesError.Code.UNKNOWN_PLUGIN for each in error.conflicts)
    return ["Name a plug-in of your own with --plugin NAME=MODULE:CLASS."] * unknown


def imported(path: str) -> Any:
    """What ``module:name`` or ``folder/file.py:name`` names; it must be a function or a class."""
    place, _, name = path.rpartition(":")
    folder, module = os.path.split(place)
    if not module or not name:
        raise UsageError(f"{quoted(path)} cannot be imported: give it as MODULE:NAME")
    # Python looks in the working folder for `python -m`, but not for a command. The folder stays
    # on the path, for the workers of --jobs.
    if (folder := os.path.abspath(folder)) not in sys.path:
        sys.path.insert(0, folder)
    try:
        found = reduce(getattr, name.split("."), import_module(module.removesuffix(".py")))
    except (Exception, SystemExit) as error:  # a script's exit must not pass for a verdict
        raise failed(path, "cannot be imported", error) from error
    if not callable(found):
        raise UsageError(f"{quoted(path)} cannot be used: {quoted(found)} is not callable")
    return found


def failed(path: str, what: str, error: BaseException) -> UsageError:
    return UsageError(printable(f"{quoted(path)} {what}: {described(error)}"))
