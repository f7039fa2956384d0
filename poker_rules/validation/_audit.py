"""Hold a recorded hand against the rules."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum, auto
from typing import Any, final

from .._util import quoted
from ..errors import PluginError
from ..history import History, HistoryError
from ..history._errors import Violation, bad_argument
from ..history._money import to_decimal, to_decimals
from ..history._quick import quick
from ..history._reading import check_plugins, path_name, scan
from ..history._record import checked_history
from ..history._replay import Replay
from ..history._settle import Result, settle
from ..rules import Rules, RulesError
from ._house import in_house_chips, stakes_differ, with_stakes_of


@final
class AuditStatus(StrEnum):
    """How a hand came out of an audit."""

    #: The hand is legal, and any result that it states is right.
    OK = auto()
    #: Something in it breaks the rules.
    VIOLATION = auto()
    #: It is legal as far as it goes, but has no result: it is cut off, or nobody's cards are shown.
    INCOMPLETE = auto()
    #: It is a hand of another game.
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
        return data if self.reason is None else data | {"line": self.line, "reason": self.reason}


_new_report = quick(AuditReport)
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
        if rules is None:
            result = settle(Replay(history).play())
        else:
            history, result = _under_house_rules(history, rules, fixed_stakes)
    except HistoryError as error:
        if error.violation is None:
            raise
        # The same line may also contradict itself, but the engine's word on it says more.
        earlier = [each for each in history._source.contradictions if each.at < error.violation.at]
        result = Result(None, history.rake, (), (error.violation, *earlier))
    return _report(history, result)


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
    if not isinstance(fixed_stakes, bool) or (fixed_stakes and rules is None):
        raise bad_argument("fixed stakes are True or False, and need rules to take them from")


def report_on(
    found: History | HistoryError, rules: Rules | None, fixed_stakes: bool
) -> AuditReport:
    if isinstance(found, History):
        try:
            return audit(found, rules, fixed_stakes=fixed_stakes)
        except PluginError as error:
            found = found._error(HistoryError.Code.MALFORMED, str(error))
    status = _STATUS_OF_ERROR.get(HistoryError.Code(found.code), AuditStatus.UNREADABLE)
    return AuditReport(
        file=found.file, hand=found.hand, line=found.line, status=status, reason=found.reason
    )


def _under_house_rules(history: History, house: Rules, fixed: bool) -> tuple[History, Result]:
    history, scale = in_house_chips(history)
    try:
        rules = with_stakes_of(history, house, scale)
    except RulesError as error:
        message = f"the rules cannot be played at this hand's stakes: {error.conflicts[0].message}"
        fault = history._violation(
            Violation.Code.HOUSE_RULE, 0, message, "stakes that fit", error.conflicts[0].field
        )
        return history, Result(None, history.rake, (), (fault,))
    faults = list(stakes_differ(history, house, scale)) if fixed else []
    try:
        result, due = _settle_with_rake(history, rules)
    except HistoryError as error:
        assert error.violation is not None
        return history, Result(None, history.rake, (), (*faults, error.violation))
    stated = history.rake is not None or history.finishing_stacks is not None
    if stated and result.rake not in (None, due) and not result.violations:
        message = f"the rake is {history._spell(result.rake or 0)}"
        expected, rule = history._spell(due), "the house's rake"
        faults.append(history._violation(Violation.Code.WRONG_RAKE, None, message, expected, rule))
    return history, result._replace(violations=(*faults, *result.violations))


def _settle_with_rake(history: History, rules: Rules) -> tuple[Result, int]:
    """The result, and the rake that the rules take."""
    raked = Replay(history, rules).play()
    result = settle(raked)
    unstated = history.pot is None and history.finishing_stacks is None
    if raked.hand.rake and (result.violations or unstated):
        # The engine rakes the main pot first; a room may share the same sum out another way.
        result = settle(Replay(history, replace(rules, rake=None)).play())
    return result, raked.hand.rake


def _report(history: History, result: Result) -> AuditReport:
    players, net, decimals = history.players, result.net, history.decimals
    if listed := history._source.listed:
        players = tuple(players[index] for index in listed)
        net = net and tuple(net[index] for index in listed)
    status = AuditStatus.INCOMPLETE if net is None else AuditStatus.OK
    return _new_report(
        file=history._source.file,
        hand=history.id,
        line=history._source.line,
        status=AuditStatus.VIOLATION if result.violations else status,
        players=players,
        net=None if net is None else to_decimals(net, decimals),
        rake=None if result.rake is None else to_decimal(result.rake, decimals),
        violations=result.violations,
        reason=None if result.violations else result.unfinished or None,
    )
