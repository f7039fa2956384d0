"""``poker-rules audit``: replay hand histories and report what breaks the rules."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from typing import Literal

from .._util import printable
from ..history._errors import bad_argument
from ..validation._audit import AuditReport, AuditStatus, report_on
from ._histories import hands_in
from ._shared import RULES_HELP, Progress, add_plugin_argument, chosen_plugins, chosen_rules, styled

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
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="files and folders; - is standard input")
    add("--rules", metavar="RULES", help=f"{RULES_HELP}; by default, each room's customs")
    add_plugin_argument(parser)
    add("--fixed-stakes", action="store_true", help="hold each hand to the rules' blinds and antes")
    add("--json", action="store_true", help="print one line of JSON for each hand")
    add("--verbose", "-v", action="store_true", help="also list incomplete and unsupported hands")


def run(args: argparse.Namespace) -> int:
    plugins = chosen_plugins(args)
    rules = None if args.rules is None else chosen_rules(args.rules, plugins)
    if args.fixed_stakes and rules is None:
        raise bad_argument("--fixed-stakes takes the stakes from the rules; add --rules")
    listed = {AuditStatus.VIOLATION, AuditStatus.UNREADABLE}
    if args.verbose:
        listed |= {AuditStatus.INCOMPLETE, AuditStatus.UNSUPPORTED}
    counts: Counter[AuditStatus] = Counter()
    with Progress("Auditing") as progress:
        for found in hands_in(args.paths, progress, plugins):
            report = report_on(found, rules, args.fixed_stakes)
            counts[report.status] += 1
            if args.json or report.status in listed:
                progress.clear()
                print(json.dumps(report.to_dict()) if args.json else _findings(report))
    if not counts:
        raise bad_argument("no hand histories were found")
    if not args.json:
        print(_summary(counts, args.verbose))
    return 2 if counts[AuditStatus.UNREADABLE] else 1 if counts[AuditStatus.VIOLATION] else 0


def _findings(report: AuditReport) -> str:
    def place(line: int | None) -> str:
        hand = f" hand {report.hand}:" if report.hand else ""
        return printable(f"{report.file}:{line}:{hand}" if line else f"{report.file}:{hand}")

    if not report.violations:
        status = styled(report.status, _STYLES[report.status])
        return f"{place(report.line)} {status}: {printable(report.reason or '')}"
    return "\n".join(
        f"{place(each.line)} {styled(each.code, 'red')}: {printable(each.message)}\n"
        f"    expected {printable(each.expected)}\n"
        f"    rule: {printable(each.rule)}"
        for each in report.violations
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
