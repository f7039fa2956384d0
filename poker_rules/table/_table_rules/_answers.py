"""Call a table rule's hooks, and refuse an answer that is nonsense."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from itertools import islice
from typing import Any, NamedTuple

from ..._util import printable, quoted, whole
from ...errors import PluginError
from ...rules import BuyIn, Rules, TableFacts, TableRule, Transfer
from ...rules._internal import MOST_ANSWERS, settled

#: The table has seated the hand by these before any rule is asked.
_FIXED = {"table_rules", "seating", "button_blind"}


class Payment(NamedTuple):
    """A checked transfer of one chip or more, and the class of the rule that made it."""

    rule: str
    payer: int | str
    payee: int | str
    amount: int
    #: Whether the payee turns their cards up.
    show: bool = False


def call(rule: TableRule, hook: str, *arguments: object) -> Any:
    try:
        return getattr(rule, hook)(*arguments)
    except Exception as error:
        raise PluginError(rule, error) from error


def answers_of(rule: TableRule, hook: str, *arguments: object) -> list[object]:
    """All that a hook yields or returns."""
    answer = call(rule, hook, *arguments)
    if isinstance(answer, Transfer | str | Mapping) or not hasattr(answer, "__iter__"):
        return [] if answer is None else [answer]
    try:
        answers = list(islice(answer, MOST_ANSWERS + 1))
    except Exception as error:
        raise PluginError(rule, error) from error
    if len(answers) > MOST_ANSWERS:
        raise PluginError(rule, f"gave more than {MOST_ANSWERS} answers in {hook}")
    return answers


def after_transfer(
    rule: TableRule,
    answer: object,
    table: TableFacts,
    payments: list[Payment],
    playing: Sequence[str] = (),
) -> TableFacts:
    """The table once this transfer is made. It joins ``payments``."""
    stacks = {seat: table.stacks[name] for name, seat in table.seat_of.items()}
    payer, payee, amount, show = settled(rule, answer, stacks)
    if not amount:
        return table
    if payer in [table.seat_of[name] for name in playing]:
        raise PluginError(rule, f"answered {quoted(answer, 100)}: that player is in a hand")
    accounts = dict(table.accounts)
    for account, chips in (payer, -amount), (payee, amount):
        if isinstance(account, str):
            accounts[account] = accounts.get(account, 0) + chips
    payments.append(Payment(type(rule).__name__, payer, payee, amount, show))
    by_name = {name: stacks[seat] for name, seat in table.seat_of.items()}
    return replace(table, stacks=by_name, accounts=accounts)


def claim_changes(
    rule: TableRule, old: Rules, new: Rules, changed_by: dict[str, TableRule]
) -> None:
    for name in (each.name for each in fields(Rules)):
        if getattr(old, name) == getattr(new, name):
            continue
        if name in _FIXED:
            raise PluginError(rule, f"changed {name}, which is the same for every hand")
        if (
            isinstance(listed := getattr(old, name), tuple)
            and getattr(new, name)[: len(listed)] == listed
        ):
            continue  # any number of rules may add to a list of plug-ins
        if (other := changed_by.setdefault(name, rule)) is not rule:
            raise PluginError(rule, f"clashes with {type(other).__name__}: both change {name}")


def checked_bounds(rule: TableRule, request: BuyIn, answer: object) -> BuyIn:
    if isinstance(answer, BuyIn) and isinstance(answer.reason, str):
        least, most = whole(answer.least), whole(answer.most)
        if least is not None and least >= 0 and (most is not None or answer.most is None):
            return replace(request, least=least, most=most, reason=printable(answer.reason))
    wanted = "it must be a BuyIn with bounds in whole chips"
    raise PluginError(rule, f"answered {quoted(answer, 100)}: {wanted}")
