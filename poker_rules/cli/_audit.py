"""``poker-rules audit``: replay hand histories and report what breaks the rules."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from functools import partial
from typing import Literal

from .._util import printable
from ..rules import Rules
from ..validation import AuditReport, AuditStatus
from ..validation._internal import report_on
from ._shared import (
    RULES_HELP,
    Progress,
    UsageError,
    add_plugin_argument,
    chosen_plugins,
    chosen_rules,
    styled,
)
from ._shared._histories import Found, add_history_arguments, each_hand, files_in

EXAMPLES = """\
poker-rules audit histories/
poker-rules audit monday.txt --rules house.toml
poker-rules audit session.phhs --rules cash_room --json
"""

_STYLES: dict[AuditStatus, Literal["dim", "red", "green", "yellow"]] = {
    AuditStatus.OK: "green",
    AuditStatus.VIOLATION: "red",
    AuditStatus.INCOMPLETE: "yellow",
    AuditStatus.UNSUPPORTED: "dim",
    AuditStatus.UNREADABLE: "red",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    add = parser.add_argument
    add("--rules", metavar="RULES", help=f"{RULES_HELP}; by default, each room's customs")
    add_plugin_argument(parser)
    add("--fixed-stakes", action="store_true", help="hold each hand to the rules' blinds and antes")
    add("--json", action="store_true", help="print one line of JSON for each hand")
    add(
        "--verbose",
        "-v",
        action="store_true",
        help="also list incomplete and unsupported hands, and cash-outs",
    )


def run(args: argparse.Namespace) -> int:
    plugins = chosen_plugins(args)
    rules = None if args.rules is None else chosen_rules(args.rules, plugins)
    if args.fixed_stakes and rules is None:
        raise UsageError("--fixed-stakes takes the stakes from the rules; add --rules")
    work = partial(_audit, rules, args.fixed_stakes, args.json, args.verbose)
    counts: Counter[AuditStatus] = Counter()
    with Progress("Auditing") as progress:
        for status, told in each_hand(work, files_in(args.paths), progress, plugins, args.jobs):
            counts[status] += 1
            if told:
                progress.clear()
                print(told if isinstance(told, str) else _findings(told))
    if not counts:
        raise UsageError("no hand histories were found")
    if not args.json:
        print(_summary(counts, args.verbose))
    return 2 if counts[AuditStatus.UNREADABLE] else 1 if counts[AuditStatus.VIOLATION] else 0


def _audit(
    rules: Rules | None, fixed_stakes: bool, as_json: bool, verbose: bool, found: Found
) -> tuple[AuditStatus, str | AuditReport | None]:
    """A hand's status, and its JSON or a report to be listed. A worker sends back no more."""
    report = report_on(found, rules, fixed_stakes)
    if as_json:
        return report.status, json.dumps(report.to_dict())
    faulty = report.status in (AuditStatus.VIOLATION, AuditStatus.UNREADABLE)
    remarkable = report.status is not AuditStatus.OK or report.cash_outs
    return report.status, report if faulty or (verbose and remarkable) else None


def _findings(report: AuditReport) -> str:
    def place(line: int | None) -> str:
        hand = f" hand {report.hand}:" if report.hand else ""
        return printable(f"{report.file}:{line}:{hand}" if line else f"{report.file}:{hand}")

    if not report.violations:
        status = styled(report.status, _STYLES[report.status])
        return f"{place(report.line)} {status}: {printable(report.reason or _cash_outs(report))}"
    return "\n".join(
        f"{place(each.line)} {styled(each.code, 'red')}: {printable(each.message)}\n"
        f"    expected {printable(each.expected)}\n"
        f"    rule: {printable(each.rule)}"
        for each in report.violations
    )


def _cash_outs(report: AuditReport) -> str:
    paid = zip(report.players, report.cash_outs or (), report.net or (), strict=False)
    return "; ".join(
        f"{name} cashed out for {amount:f}, beside a net of {net:f}"
        for name, amount, net in paid
        if amount
    )


def _summary(counts: Counter[AuditStatus], verbose: bool) -> str:
    total = counts.total()
    parts = [
        styled(f"{counts[status]:,} {status}", _STYLES[status]).replace("violation", "in violation")
        for status in AuditStatus
        if counts[status]
    ]
    unlisted = not verbose and (counts[AuditStatus.INCOMPLETE] or counts[AuditStatus.UNSUPPORTED])
    hint = " (--verbose gives the reasons)" if unlisted else ""
    return f"{total:,} hand{'s' * (total != 1)}: {', '.join(parts)}{hint}"
