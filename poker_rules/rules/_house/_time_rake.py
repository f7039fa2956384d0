from __future__ import annotations

from collections.abc import Iterator
from dataclasses import KW_ONLY, field
from typing import final

from ..._util import frozen
from .._fields import PAID
from .._protocols import Transfer
from .._table_rule import State, TableFacts, TableRule


@final
@frozen()
class TimeRake(TableRule):
    """A fee for the seat, paid in advance and between hands. The table must be told the time.

    A player's first period starts when the table is next told it.
    """

    #: The fee for one period, or all that the player has if that is less.
    amount: int = field(metadata=PAID)
    _: KW_ONLY
    #: The length of a period.
    minutes: int = 60
    #: The account that collects.
    account: str = "time_rake"

    def on_time(self, state: State, table: TableFacts, /) -> Iterator[Transfer]:
        now, period = table.now or 0, 60 * self.minutes
        for name, seat in table.seat_of.items():
            # Nobody has paid for more than one period ahead, even if the clock was set back.
            paid_until = min(state.get(name, now), now + period)
            periods = int((now - paid_until) // period) + 1
            state[name] = paid_until + periods * period
            yield Transfer(seat, self.account, min(periods * self.amount, table.stacks[name]))

    def on_leave(self, state: State, table: TableFacts, name: str, /) -> None:
        state.pop(name, None)

    def __str__(self) -> str:
        return (
            f"Time rake: each seated player pays {self.amount} to the {self.account} account for "
            f"every {self.minutes} minutes, in advance."
        )
