"""A second reading of the betting: it follows the chips and the turn through a hand's events."""

from __future__ import annotations

import math

from ...hand import (
    AccountPaid,
    Acted,
    ActionKind,
    BetReturned,
    BoardDealt,
    BonusPaid,
    Event,
    Forfeited,
    Hand,
    Mucked,
    Posted,
    PotAwarded,
    Splashed,
)
from ._faults import require
from ._players import WAGERS


class Ledger:
    def __init__(self, hand: Hand) -> None:
        self.cap = hand.rules.cap
        self.start = hand.starting_stacks
        self.stacks = list(self.start)
        size = len(self.start)
        #: Chips in front on this street; staked in the whole hand; and paid as dead money.
        self.bets, self.staked, self.dead = [0] * size, [0] * size, [0] * size
        self.splashed = 0
        #: From the button's left.
        self.order = [at % size for at in range(hand.button + 1, hand.button + 1 + size)]
        self.order = [seat for seat in self.order if self.start[seat]]
        self.unfolded = set(self.order)
        self.mucked: list[int] = []
        #: Who has acted since the last wager, and who acted last.
        self.acted: set[int] = set()
        self.last: int | None = None
        for event in hand.events:
            self._follow(event)
            require(min(self.stacks) >= 0, "chips", "{}, and a stack is negative", event)

    def is_all_in(self, seat: int) -> bool:
        return self.staked[seat] + self.dead[seat] == min(self.start[seat], self.cap or math.inf)

    def _follow(self, event: Event) -> None:
        match event:
            case Posted(kind="big_blind_ante" | "button_ante" | "dead_blind"):
                self._move(event.seat, event.amount, self.dead)
            case Posted(kind="ante"):
                self._move(event.seat, event.amount, self.staked)
            case Posted():
                self._move(event.seat, event.amount, self.staked, self.bets)
            case Acted():
                self._act(event)
            case Forfeited():
                self.unfolded.remove(event.seat)
            case Mucked():
                self.mucked.append(event.seat)
            case BetReturned():
                self._check_matched()
                self._move(event.seat, -event.amount, self.staked, self.bets)
                self._end_street()
            case BoardDealt():
                self._end_street()
                self.last = self.order[-1]
            case PotAwarded():
                self._end_street()
                self.stacks[event.seat] += event.amount
            case Splashed():
                self.splashed += event.amount
            case BonusPaid() | AccountPaid():
                for party, chips in (event.payer, -event.amount), (event.payee, event.amount):
                    if isinstance(party, int):
                        self.stacks[party] += chips

    def _move(self, seat: int, chips: int, *accounts: list[int]) -> None:
        self.stacks[seat] -= chips
        for account in accounts:
            account[seat] += chips
        paid = self.staked[seat] + self.dead[seat]
        require(paid <= (self.cap or paid), "cap", "seat {} has put in {}", seat, paid)

    def _act(self, event: Acted) -> None:
        seat, kind = event.seat, event.action.kind
        # With every wager lifting the bet, this is why a street must end.
        require(seat not in self.acted, "turn_order", "seat {} acts twice on one bet", seat)
        if self.last is not None:
            after = self.order.index(self.last) + 1
            due = (s for s in self.order[after:] + self.order[:after] if self._can_act(s))
            require(next(due) == seat, "turn_order", "{} out of turn", event)
        bet = max(self.bets[other] for other in self.unfolded)
        self._move(seat, event.chips, self.staked, self.bets)
        if kind in WAGERS:
            lifts = self.bets[seat] == event.action.amount > bet
            require(lifts, "legal_actions", "{} against a bet of {}", event, bet)
            self.acted.clear()
        elif kind is ActionKind.FOLD:
            self.unfolded.remove(seat)
        self.acted.add(seat)
        self.last = seat

    def _can_act(self, seat: int) -> bool:
        return seat in self.unfolded and not self.is_all_in(seat)

    def _check_matched(self) -> None:
        """A street ends only when all who could have matched its bet have done so."""
        bet = max(self.bets[seat] for seat in self.unfolded)
        able = [seat for seat in self.order if self._can_act(seat)]
        for seat in able:
            had_turn = seat in self.acted or not self.acted or len(able) == 1
            done = self.bets[seat] == bet and had_turn
            require(done, "turn_order", "a street ended with seat {} still to act", seat)

    def _end_street(self) -> None:
        if self.acted or any(self.bets):
            self._check_matched()
        second, top = sorted(self.bets)[-2:]
        require(second == top, "refunds", "a bet of {} was called for only {}", top, second)
        self.bets = [0] * len(self.bets)
        self.acted.clear()
