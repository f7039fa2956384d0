"""``poker-rules check``: read a rules file, describe it, and search it for faults."""

from __future__ import annotations

import argparse

from .._util import printable, quoted
from ..rules import Rules, RulesError
from ..validation import check_rules
from ._shared import (
    RULES_HELP,
    Progress,
    UsageError,
    add_plugin_argument,
    chosen_plugins,
    chosen_rules,
    imported,
    is_preset,
    number,
    plugin_advice,
    read_rules,
    styled,
)

EXAMPLES = """\
poker-rules check house.toml
poker-rules check house.toml --compare cash_room
poker-rules check house.toml --strict --waive house_takes_all
poker-rules check house.toml --hands 20000 --seed 7
poker-rules check house.toml --plugin half_pot=my_rules:HalfPot
poker-rules check house.toml --predicate my_rules:nobody_loses_over_100
"""

# Faults that say nothing of the rules, since they could not be read at all.
_UNREAD = RulesError.Code.UNREADABLE, RulesError.Code.NEWER_FORMAT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("rules", metavar="RULES", help=RULES_HELP)
    add("--compare", metavar="OTHER", help="also say what differs from this file or preset")
    add("--hands", metavar="N", type=number, default=1000, help="hands to search (default: 1000)")
    add("--seed", metavar="N", type=number, default=0, help="which hands to search (default: 0)")
    add("--max-stack", metavar="N", type=number, help="the most that a player starts a hand with")
    add("--strict", action="store_true", help="fail on a warning, or a rule never exercised, too")
    for flag, value, words in (
        ("--waive", "CHECK", "leave this check out of the verdict"),
        ("--deal", "CARDS", 'deal these again and again, as in "AsAh KdKc / Kh 9s 7d"'),
        ("--name", "PLAYER", "seat this player, whom a rule names"),
    ):
        add(flag, metavar=value, action="append", default=[], help=f"{words}; may be repeated")
    add_plugin_argument(parser)
    add(
        "--predicate",
        metavar="MODULE:FUNCTION",
        action="append",
        default=[],
        help="import a function that must be true of every hand or table; may be repeated",
    )


def run(args: argparse.Namespace) -> int:
    try:
        return _check(args)
    except SystemExit as error:  # its status could pass for a verdict
        raise UsageError(f"a plug-in ended the check by raising {quoted(error)}") from error


def _check(args: argparse.Namespace) -> int:
    plugins = chosen_plugins(args)
    predicates = {path: imported(path) for path in args.predicate}
    try:
        rules = read_rules(args.rules, plugins)
    except RulesError as error:
        if error.code in _UNREAD:
            raise
        return _report_conflicts(args.rules, error)
    sections = [rules.describe()]
    if args.compare:
        other = _to_compare(args.compare, plugins, rules)
        sections += [f"Compared with {printable(args.compare)}:", rules.describe(compared_to=other)]
    with Progress("Searching") as progress:
        report = check_rules(
            rules,
            predicates=predicates,
            hands=args.hands,
            max_stack=args.max_stack,
            rng=args.seed,
            strict=args.strict,
            waive=args.waive,
            deals=args.deal,
            names=args.name,
            progress=lambda done: progress.update(done, f"{done * args.hands:,.0f} hands"),
        )
    body, _, verdict = str(report).rpartition("\n")
    print("\n\n".join([*sections, body]), styled(verdict, "green" if report else "red"), sep="\n")
    return 0 if report.sound else 1


def _to_compare(name: str, plugins: dict[str, type], rules: Rules) -> Rules:
    other = chosen_rules(name, plugins)
    # A preset has no stakes of its own to differ from.
    if is_preset(name) and rules.button_blind == other.button_blind:
        ante = rules.ante if rules.live_antes else other.ante
        return other.replace(small_blind=rules.small_blind, big_blind=rules.big_blind, ante=ante)
    return other


def _report_conflicts(path: str, error: RulesError) -> int:
    count = len(error.conflicts)
    print(styled(f"{printable(path)} has {count} conflict{'s' * (count > 1)}:", "red"))
    for conflict in error.conflicts:
        print(printable(f"  {conflict} [{conflict.code}]"))
    for line in plugin_advice(error):
        print(line)
    return 1
