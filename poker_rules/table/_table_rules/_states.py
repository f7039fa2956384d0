"""The table rules in force and what each remembers."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from ..._util import quoted, whole
from ...errors import PluginError
from ...rules import BuyIn, Outcome, Rules, Setup, TableFacts, TableRule
from ...rules._internal import has_hook, labels
from ._answers import Payment, after_transfer, answers_of, call, checked_bounds, claim_changes
from ._setups import added, check_playable, without_outbid_straddles

State = dict[str, Any]
Hook = Literal["after_hand", "on_time", "on_buy_in", "on_leave"]
_DEEPEST = 20


class RuleStates(NamedTuple):
    """The table rules in force, each with its state. A change makes a new value."""

    rules: Sequence[TableRule] = ()
    #: Plain data, ready for JSON.
    states: tuple[State, ...] = ()
    #: What views show, by the rule's class; a second of one class is ``"Kill 2"``.
    public: Mapping[str, State] = {}

    @classmethod
    def of(cls, rules: Sequence[TableRule], states: Sequence[State]) -> RuleStates:
        states = [_plain_state(*pair) for pair in zip(rules, states, strict=True)]
        shown = {
            label: _plain_state(rule, call(rule, "public", _plain(state)))
            for label, rule, state in zip(labels(rules), rules, states, strict=True)
            if has_hook(rule, "public")
        }
        return cls(rules, tuple(states), shown)

    def under(self, rules: Rules) -> RuleStates:
        """The states for other rules. A rule takes over the state of one of its own class."""
        if rules.table_rules == self.rules:
            return self
        old = dict(zip(labels(self.rules), self.states, strict=True))
        states = [
            old[label] if label in old else _first_state(rule)
            for label, rule in zip(labels(rules.table_rules), rules.table_rules, strict=True)
        ]
        return self.of(rules.table_rules, states)

    def have(self, hook: str) -> bool:
        return any(has_hook(rule, hook) for rule in self.rules)

    def told(
        self, hook: Hook, table: TableFacts, *news: object
    ) -> tuple[RuleStates, list[Payment]]:
        """Tell each rule in turn what has happened: their new states, and the payments due."""
        states, payments = list(self.states), list[Payment]()
        playing = () if hook == "after_hand" else table.dealt_in
        for index, rule in enumerate(self.rules):
            if has_hook(rule, hook):
                states[index] = _plain(states[index])
                current = [_after_payments(each, table) for each in news]
                for answer in answers_of(rule, hook, states[index], table, *current):
                    table = after_transfer(rule, answer, table, payments, playing)
        return self.of(self.rules, states), payments

    def before_hand(self, table: TableFacts) -> tuple[Rules, Setup, list[Payment]]:
        """The rules and the setup of the hand that ``table`` describes, and the payments due."""
        payments: list[Payment] = []
        changed_by: dict[str, TableRule] = {}
        for rule, state in self._with("before_hand"):
            before = table
            for answer in answers_of(rule, "before_hand", state, table):
                if isinstance(answer, Rules):
                    claim_changes(rule, before.rules, answer, changed_by)
                    table = replace(table, rules=answer)
                elif isinstance(answer, Setup):
                    table = replace(table, setup=added(rule, table.setup, answer))
                else:
                    table = after_transfer(rule, answer, table, payments)
            if table is not before:
                table = without_outbid_straddles(table)
                check_playable(rule, before, table)
        return table.rules, table.setup, payments

    def bounds(self, table: TableFacts, request: BuyIn) -> BuyIn:
        """The request as the last rule leaves it. Each sees the bounds of those before it."""
        for rule, state in self._with("buy_in_bounds"):
            answer = call(rule, "buy_in_bounds", state, table, request)
            if answer is not None:
                request = checked_bounds(rule, request, answer)
        return request

    def _with(self, question: str) -> Iterator[tuple[TableRule, State]]:
        """The rules that answer a question, each with a copy of its state that must not change."""
        for rule, state in zip(self.rules, self.states, strict=True):
            if has_hook(rule, question):
                yield rule, (lent := _plain(state))
                if lent != state:
                    raise PluginError(rule, f"changed its state in {question}, which only asks")


def _after_payments(news: object, table: TableFacts) -> object:
    """An outcome's stacks are the most that each can pay, so they follow earlier payments."""
    if not isinstance(news, Outcome):
        return news
    held = {table.seat_of[name]: table.stacks[name] for name in table.dealt_in}
    stacks = tuple(held.get(seat, 0) for seat in range(len(news.stacks)))
    return news if stacks == news.stacks else replace(news, stacks=stacks)


def _first_state(rule: TableRule) -> Any:
    return call(rule, "initial_state") if has_hook(rule, "initial_state") else {}


def _plain_state(rule: TableRule, state: object) -> State:
    try:
        if not isinstance(state, dict):
            raise TypeError(f"it must be a dict, not {quoted(state)}")
        return dict(_plain(state))
    except TypeError as error:
        raise PluginError(rule, f"has a state that cannot be saved: {error}") from None


def _plain(value: Any, depth: int = _DEEPEST) -> Any:
    """A copy as it would come back from a save, so that saving changes nothing."""
    if not depth:
        raise TypeError(f"it is nested more than {_DEEPEST} deep")
    if isinstance(value, list | tuple):
        return [_plain(item, depth - 1) for item in value]
    if isinstance(value, dict):
        if strays := [key for key in value if not isinstance(key, str)]:
            raise TypeError(f"a key must be text, not {quoted(strays[0])}")
        return {str(key): _plain(item, depth - 1) for key, item in value.items()}
    if isinstance(value, str):
        return str(value)
    if value is None or type(value) is bool or (type(value) is float and math.isfinite(value)):
        return value
    if isinstance(value, int) and (number := whole(value)) is not None:
        return number
    raise TypeError(f"{quoted(value)} is not text, a number, a flag, None, a list or a dict")
