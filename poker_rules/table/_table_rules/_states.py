"""Ask the table rules, check their answers and combine them. Nothing here changes a table."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from itertools import islice
from typing import Any, Literal, NamedTuple

from .._util import printable, quoted, whole
from ..errors import PluginError, PokerError
from ..hand import Hand, HandError
from ..rules import BuyIn, Outcome, Rules, Setup, TableFacts, TableRule, Transfer
from ..rules._internal import MOST_ANSWERS, USUAL, has_hook, labels, settled

State = dict[str, Any]
Hook = Literal["after_hand", "on_time", "on_buy_in", "on_leave"]
_DEEPEST = 20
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
            label: _plain_state(rule, _call(rule, "public", _plain(state)))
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
                for answer in _answers(rule, hook, states[index], table, *current):
                    table = _paid(rule, answer, table, payments, playing)
        return self.of(self.rules, states), payments

    def before_hand(self, table: TableFacts) -> tuple[Rules, Setup, list[Payment]]:
        """The rules and the setup of the hand that ``table`` describes, and the payments due."""
        payments: list[Payment] = []
        changed_by: dict[str, TableRule] = {}
        for rule, state in self._with("before_hand"):
            before = table
            for answer in _answers(rule, "before_hand", state, table):
                if isinstance(answer, Rules):
                    _claim_changes(rule, before.rules, answer, changed_by)
                    table = replace(table, rules=answer)
                elif isinstance(answer, Setup):
                    table = replace(table, setup=_added(rule, table.setup, answer))
                else:
                    table = _paid(rule, answer, table, payments)
            if table is not before:
                table = _without_outbid_straddles(table)
                _check_playable(rule, before, table)
        return table.rules, table.setup, payments

    def bounds(self, table: TableFacts, request: BuyIn) -> BuyIn:
        """The request as the last rule leaves it. Each sees the bounds of those before it."""
        for rule, state in self._with("buy_in_bounds"):
            answer = _call(rule, "buy_in_bounds", state, table, request)
            if answer is not None:
                request = _checked_bounds(rule, request, answer)
        return request

    def _with(self, question: str) -> Iterator[tuple[TableRule, State]]:
        """The rules that answer a question, each with a copy of its state that must not change."""
        for rule, state in zip(self.rules, self.states, strict=True):
            if has_hook(rule, question):
                yield rule, (lent := _plain(state))
                if lent != state:
                    raise PluginError(rule, f"changed its state in {question}, which only asks")


def combined(first: Setup, second: Setup) -> Setup:
    """The facts of both. Lists and house chips add up, and any other fact must agree."""
    facts: dict[str, Any] = {}
    for field in fields(Setup):
        name = field.name
        one, other, usual = (getattr(each, name) for each in (first, second, USUAL))
        if usual in (one, other):
            facts[name] = other if one == usual else one
        elif name in ("straddles", "posts", "absent", "splash"):
            facts[name] = (*one, *other)
        elif name == "to_call" or one == other:
            facts[name] = max(one, other)
        else:
            message = f"the hand has {name}={quoted(one)} already, not {quoted(other)}"
            raise HandError(HandError.Code.BAD_SETUP, message)
    if facts["bomb_pot"]:
        # There is no betting before the flop, so whatever would be live lapses.
        facts["posts"] = [replace(post, live=0) for post in facts["posts"] if post.dead]
        for name in "blinds", "dead_small_blind", "straddles", "to_call":
            facts.pop(name, None)
    return Setup(**facts)


def _after_payments(news: object, table: TableFacts) -> object:
    """An outcome's stacks are the most that each can pay, so they follow earlier payments."""
    if not isinstance(news, Outcome):
        return news
    held = {table.seat_of[name]: table.stacks[name] for name in table.dealt_in}
    stacks = tuple(held.get(seat, 0) for seat in range(len(news.stacks)))
    return news if stacks == news.stacks else replace(news, stacks=stacks)


def _call(rule: TableRule, hook: str, *arguments: object) -> Any:
    try:
        return getattr(rule, hook)(*arguments)
    except Exception as error:
        raise PluginError(rule, error) from error


def _answers(rule: TableRule, hook: str, *arguments: object) -> list[object]:
    """All that a hook yields or returns."""
    answer = _call(rule, hook, *arguments)
    if isinstance(answer, Transfer | str | Mapping) or not hasattr(answer, "__iter__"):
        return [] if answer is None else [answer]
    try:
        answers = list(islice(answer, MOST_ANSWERS + 1))
    except Exception as error:
        raise PluginError(rule, error) from error
    if len(answers) > MOST_ANSWERS:
        raise PluginError(rule, f"gave more than {MOST_ANSWERS} answers in {hook}")
    return answers


def _first_state(rule: TableRule) -> Any:
    return _call(rule, "initial_state") if has_hook(rule, "initial_state") else {}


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


def _paid(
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


def _claim_changes(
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


def _added(rule: TableRule, setup: Setup, more: Setup) -> Setup:
    try:
        return combined(setup, more)
    except HandError as error:
        raise PluginError(rule, f"answered {quoted(more, 100)}, but {error}") from None


def _without_outbid_straddles(table: TableFacts) -> TableFacts:
    """Straddles lapse when a kill, or another large post, makes a call cost as much."""
    setup, house, big = table.setup, table.rules.straddle, table.rules.big_blind
    if house and setup.straddles:
        first = setup.straddles[0]
        total = house.size(big) if isinstance(first, int) else first[1]
        if big < total <= max([setup.to_call, *(post.live for post in setup.posts)]):
            return replace(table, setup=replace(setup, straddles=()))
    return table


def _check_playable(rule: TableRule, before: TableFacts, table: TableFacts) -> None:
    """Try the hand out, so that the rule which spoils it is the one that is named."""
    for name in table.dealt_in:
        if not table.stacks[name]:
            raise PluginError(rule, f"took the last chip of {quoted(name)}, who is dealt in")
    try:
        _try_out(table)
    except PluginError:
        raise
    except PokerError as error:
        _try_out(before)  # the caller's own setup may be at fault
        raise PluginError(rule, f"asked for a hand that cannot be dealt: {error}") from None


def _try_out(table: TableFacts) -> None:
    stacks = [0] * (1 + max(table.button or 0, *table.seat_of.values()))
    stacks += [0] * (len(table.setup.antes or ()) - len(stacks))
    for name in table.dealt_in:
        stacks[table.seat_of[name]] = table.stacks[name]
    Hand(table.rules, stacks, button=table.button or 0, setup=table.setup, manual_deal=True)


def _checked_bounds(rule: TableRule, request: BuyIn, answer: object) -> BuyIn:
    if isinstance(answer, BuyIn) and isinstance(answer.reason, str):
        least, most = whole(answer.least), whole(answer.most)
        if least is not None and least >= 0 and (most is not None or answer.most is None):
            return replace(request, least=least, most=most, reason=printable(answer.reason))
    wanted = "it must be a BuyIn with bounds in whole chips"
    raise PluginError(rule, f"answered {quoted(answer, 100)}: {wanted}")
