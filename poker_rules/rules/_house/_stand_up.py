from __future__ import annotations

from collections.abc import Iterator
from dataclasses import field
from typing import final

from ..._util import frozen
from .._fields import PAID
from .._protocols import Outcome, Transfer
from .._table_rule import State, TableFacts, TableRule


@final
@frozen()
class StandUp(TableRule):
    """The stand-up or nit game: the last player yet to win a pot pays each of the others.

    A round is among those dealt into its first hand. Views show its ``players``, and those of
    them who are ``standing``.
    """

    #: What the loser pays each, as far as their chips go.
    amount: int = field(metadata=PAID)

    def initial_state(self) -> State:
        return {"players": [], "standing": []}

    def public(self, state: State, /) -> State:
        return state

    def after_hand(
        self, state: State, table: TableFacts, outcome: Outcome, /
    ) -> Iterator[Transfer]:
        if not state["players"]:
            state.update(players=list(table.dealt_in), standing=list(table.dealt_in))
        if len(outcome.winners) == 1:
            winner = outcome.names[outcome.winners[0]]
            state["standing"] = [name for name in state["standing"] if name != winner]
        if len(state["standing"]) == 1:
            yield from self._lose(state, table, state["standing"][0])

    def on_leave(self, state: State, table: TableFacts, name: str, /) -> Iterator[Transfer]:
        if name in state["standing"]:
            yield from self._lose(state, table, name)
        elif name in state["players"]:
            state["players"].remove(name)

    def _lose(self, state: State, table: TableFacts, loser: str) -> Iterator[Transfer]:
        left = table.stacks[loser]
        for name in state["players"]:
            if name != loser:
                paid = min(self.amount, left)
                left -= paid
                yield Transfer(table.seat_of[loser], table.seat_of[name], paid)
        state.update(self.initial_state())

    def __str__(self) -> str:
        return (
            "Stand-up game: each player stands until they win a whole main pot. The last one "
            f"standing, or one who leaves first, pays {self.amount} to each of the others, and "
            "all stand again."
        )
