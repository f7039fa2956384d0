"""Hold a recorded hand against the rules."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto
from typing import Any, final

from .._util import checked_flag, quoted
from ..errors import PluginError
from ..history import History, HistoryError
from ..history._internal import (
    Result,
    Violation,
    bad_argument,
    check_plugins,
    checked_history,
    judge,
    path_name,
    scan,
    to_decimals,
)
from ..rules import Rules
from ._house import settle_under


@final
class AuditStatus(StrEnum):
    """How a hand came out of an audit."""

    #: The hand is legal, and any result that it states is right.
    OK = auto()
    #: Something in it breaks the rules.
    VIOLATION = auto()
    #: It is legal as far as it goes, but has no result: it is cut off, or nobody's cards are shown.
    INCOMPLETE = auto()
    #: It is a hand of a game that the engine does not deal, or from a room that is not known.
    UNSUPPORTED = auto()
    #: It cannot be read.
    UNREADABLE = auto()


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class AuditReport:
    """What an audit found in one hand."""

    #: The file, if the hand was read from one.
    file: str | None
    #: The section key in a ``.phhs`` file, or else the hand's number; ``None`` if unreadable.
    hand: str | None
    #: The line on which the hand starts, or on which it could not be read.
    line: int | None
    #: The verdict.
    status: AuditStatus
    #: The names, in the file's order.
    players: tuple[str, ...] = ()
    #: What each won or lost by the engine's reckoning, in the file's units; ``None`` if unknown.
    net: tuple[Decimal, ...] | None = None
    #: The rake, in the file's units; ``None`` if unknown.
    rake: Decimal | None = None
    #: Everything found. Nothing can be judged after an illegal action, so it ends the search.
    violations: tuple[Violation, ...] = ()
    #: Why the hand is incomplete, unsupported or unreadable.
    reason: str | None = None
    #: What the house paid each player for a cash-out, which ``net`` leaves out; ``None`` if nobody
    #: cashed out.
    cash_outs: tuple[Decimal, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The line that ``poker-rules audit --json`` prints, with amounts as decimal strings."""
        data: dict[str, Any] = {
            "file": self.file,
            "hand": self.hand,
            "status": self.status.value,
            "players": list(self.players),
            "net": None if self.net is None else [f"{amount:f}" for amount in self.net],
            "rake": None if self.rake is None else f"{self.rake:f}",
            "violations": [
                {
                    "code": each.code.value,
                    "at": each.at,
                    "message": each.message,
                    "line": each.line,
                    "expected": each.expected,
                    "rule": each.rule,
                }
                for each in self.violations
            ],
        }
        if self.cash_outs:
            data["cash_outs"] = [f"{amount:f}" for amount in self.cash_outs]
        return data if self.reason is None else data | {"line": self.line, "reason": self.reason}


_STATUS_OF_ERROR = {
    HistoryError.Code.UNSUPPORTED_GAME: AuditStatus.UNSUPPORTED,
    HistoryError.Code.UNFINISHED: AuditStatus.INCOMPLETE,
}


def audit(
    history: History, rules: Rules | None = None, *, fixed_stakes: bool = False
) -> AuditReport:
    """Replay a recorded hand through the engine, and report what is wrong with it.

    :param rules: the house's rules, whose chips are cents where the hand is played for money.
        Without them the hand is held to what its file states and to its room's customs.
    :param fixed_stakes: hold the hand to the blinds and antes in ``rules`` too, not to its own.
    """
    checked_history(history)
    if rules is not None or fixed_stakes is not False:
        check_rules_given(rules, fixed_stakes)
    try:
        return _report(
            judge(history) if rules is None else settle_under(history, rules, fixed_stakes)
        )
    except HistoryError as error:
        return _refusal(error)


def audit_file(
    path: str | os.PathLike[str],
    rules: Rules | None = None,
    *,
    fixed_stakes: bool = False,
    plugins: Mapping[str, type] | None = None,
) -> Iterator[AuditReport]:
    """Yield a report for each hand in a file, in order. One bad hand never stops the others.

    :param plugins: the classes, by name, of plug-ins that a hand's recorded rules may name.
    :raises OSError: if the file cannot be read.
    """
    name = path_name(path)
    check_rules_given(rules, fixed_stakes)
    check_plugins(plugins)

    def reports() -> Iterator[AuditReport]:
        with open(name, "rb") as binary:
            for found in scan(binary, name, plugins):
                yield report_on(found, rules, fixed_stakes)

    return reports()


def check_rules_given(rules: object, fixed_stakes: object) -> None:
    if rules is not None and not isinstance(rules, Rules):
        raise bad_argument(f"rules must be a Rules, not {quoted(rules)}; Rules.load reads a file")
    if checked_flag(fixed_stakes, "fixed_stakes", bad_argument) and rules is None:
        raise bad_argument("fixed stakes need rules to take them from")


def report_on(
    found: History | HistoryError, rules: Rules | None, fixed_stakes: bool
) -> AuditReport:
    if isinstance(found, History):
        try:
            return audit(found, rules, fixed_stakes=fixed_stakes)
        except PluginError as error:
            code, place = HistoryError.Code.MALFORMED, found
            found = HistoryError(code, str(error), file=place.file, hand=place.id, line=place.line)
    return _refusal(found)


def _refusal(error: HistoryError) -> AuditReport:
    status = _STATUS_OF_ERROR.get(HistoryError.Code(error.code), AuditStatus.UNREADABLE)
    return AuditReport(
        file=error.file, hand=error.hand, line=error.line, status=status, reason=error.reason
    )


def _report(result: Result) -> AuditReport:
    history, net, rake, cash_outs = result.history, result.net, result.rake, result.cash_outs
    status, decimals = AuditStatus.INCOMPLETE if net is None else AuditStatus.OK, history.decimals
    return AuditReport(
        file=history.file,
        hand=history.id,
        line=history.line,
        status=AuditStatus.VIOLATION if result.violations else status,
        players=result.listed(history.players),
        net=None if net is None else to_decimals(result.listed(net), decimals),
        rake=None if rake is None else to_decimals([rake], decimals)[0],
        violations=result.violations,
        reason=None if result.violations else result.unfinished or None,
        cash_outs=to_decimals(result.listed(cash_outs), decimals) if cash_outs else None,
    )
