"""Table rules in a match: what they remember from hand to hand, and what they pay."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from ...hand import Hand
from ...hand._internal import outcome_of
from ...rules import Rules, Setup, TableFacts
from ...table._internal import RuleStates

#: A match has no clock, so its rules are told that of a card room's thirty hands an hour.
_SECONDS_A_HAND = 120


class Evening:
    """One table's worth of hands. The stacks are made up before each, whatever was paid."""

    def __init__(self, rules: Rules, stacks: Sequence[int]) -> None:
        self._rules, self._stacks = rules, stacks
        self._states = RuleStates().under(rules)
        self._hands = 0
        self._accounts = Counter[str]()
        self._names: Sequence[str] = ()
        #: What each seat and account has been paid since the last hand was scored.
        self._paid = Counter[int | str]()

    def before_hand(self, names: Sequence[str], setup: Setup | None) -> tuple[Rules, Setup]:
        """The terms of the next hand, for these players by seat."""
        self._names = names
        if not self._hands:
            for name, chips in zip(names, self._stacks, strict=True):
                self._tell("on_buy_in", self._facts(self._stacks), name, chips)
        self._tell("on_time", self._facts(self._stacks))
        facts = self._facts(self._stacks, setup=setup or Setup(), **self._in_hand())
        rules, setup, payments = self._states.before_hand(facts)
        self._pay(payments)
        return rules, setup

    def after_hand(self, hand: Hand) -> Counter[int | str]:
        """What the rules paid each seat and account, before this hand and after it."""
        self._hands += 1
        self._accounts.update(hand.accounts)
        self._tell("after_hand", self._facts(hand.stacks, **self._in_hand()), outcome_of(hand))
        paid, self._paid = self._paid, Counter()
        return paid

    def _in_hand(self) -> dict[str, Any]:
        return {"dealt_in": tuple(self._names), "button": len(self._names) - 1}

    def _facts(self, stacks: Sequence[int], **more: Any) -> TableFacts:
        return TableFacts(
            rules=self._rules,
            seat_of={name: seat for seat, name in enumerate(self._names)},
            stacks=dict(zip(self._names, stacks, strict=True)),
            accounts=dict(self._accounts),
            hands_played=self._hands,
            now=float(self._hands * _SECONDS_A_HAND),
            **more,
        )

    def _tell(self, hook: Any, facts: TableFacts, *news: object) -> None:
        self._states, payments = self._states.told(hook, facts, *news)
        self._pay(payments)

    def _pay(self, payments: Iterable[Any]) -> None:
        for payment in payments:
            for party, chips in (payment.payer, -payment.amount), (payment.payee, payment.amount):
                self._paid[party] += chips
                if isinstance(party, str):
                    self._accounts[party] += chips
