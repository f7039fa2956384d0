"""A pot, as hands, views and plug-ins show it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import final


@final
@dataclass(frozen=True, slots=True)
class Pot:
    """The main pot or a side pot."""

    #: The chips in it, before rake.
    amount: int
    #: The seats that can win it, as they stood when the betting ended.
    eligible: tuple[int, ...]
    #: The chips raked from it.
    rake: int = 0
    #: Seat to chips won, one mapping for each board; empty until the hand is over.
    awards_by_board: tuple[Mapping[int, int], ...] = field(default=(), hash=False)

    @property
    def awards(self) -> Mapping[int, int]:
        """Seat to chips won, over all boards; empty until the hand is over."""
        awards: dict[int, int] = {}
        for board in self.awards_by_board:
            for seat, chips in board.items():
                awards[seat] = awards.get(seat, 0) + chips
        return awards
