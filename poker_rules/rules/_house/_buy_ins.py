"""Bounds on a buy-in that depend on the evening so far."""

from __future__ import annotations

from dataclasses import replace
from typing import final

from ..._util import frozen
from .._table_rule import BuyIn, State, TableFacts, TableRule


@final
@frozen(kw_only=True)
class NoRatholing(TableRule):
    """A player who comes back soon brings what they took away, even above the maximum buy-in.

    At a table that is never told the time, that holds for good.
    """

    #: How long it holds, from the last time that the table was told before they left.
    minutes: int = 120

    def on_leave(self, state: State, table: TableFacts, name: str, /) -> None:
        if table.stacks[name]:
            state[name] = {"chips": table.stacks[name], "left_at": table.now}

    def on_time(self, state: State, table: TableFacts, /) -> None:
        for name, leaver in list(state.items()):
            if leaver["left_at"] is None:
                leaver["left_at"] = table.now
            elif self._has_lapsed(leaver, table):
                del state[name]

    def buy_in_bounds(self, state: State, table: TableFacts, request: BuyIn, /) -> BuyIn | None:
        leaver = state.get(request.name)
        if not leaver or self._has_lapsed(leaver, table) or leaver["chips"] <= request.least:
            return None
        chips = leaver["chips"]
        most = request.most and max(request.most, chips)
        reason = f"a player who left with {chips} must bring it back within {self.minutes} minutes"
        return replace(request, least=chips, most=most, reason=reason)

    def on_buy_in(self, state: State, table: TableFacts, name: str, chips: int, /) -> None:
        state.pop(name, None)

    def _has_lapsed(self, leaver: State, table: TableFacts) -> bool:
        left_at: float | None = leaver["left_at"]
        return left_at is not None and (table.now or 0) - left_at >= 60 * self.minutes

    def __str__(self) -> str:
        return (
            f"No ratholing: a player who comes back within {self.minutes} minutes buys in for at "
            "least what they took away, even if that is above the maximum."
        )


@final
@frozen()
class MatchTheStack(TableRule):
    """A player may buy in up to the biggest stack, or the usual maximum if that is more."""

    def buy_in_bounds(self, state: State, table: TableFacts, request: BuyIn, /) -> BuyIn | None:
        # Until the game has begun, the first to sit down must not set the size of it.
        biggest = max(table.stacks.values(), default=0) if table.hands_played else 0
        is_barred = request.most is not None and request.most < max(request.least, 1)
        if is_barred or not biggest or (request.most and request.most >= biggest):
            return None
        reason = request.reason or f"the biggest stack is {biggest}"
        return replace(request, most=max(biggest, request.least), reason=reason)

    def __str__(self) -> str:
        return (
            "Match the stack: after the first hand, the most that a player may buy in to is the "
            "biggest stack at the table, or the usual maximum if there is one and it is more."
        )
