"""A pot, as hands, views and plug-ins show it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from typing import Literal, final

from .._util import frozen
from ..cards import Card, HandRank


@final
@frozen()
class Share:
    """What one player won of one pot, on one board, and with which hand."""

    #: Who won.
    seat: int
    #: How many chips.
    amount: int
    #: On which board, counted from 0.
    board: int
    #: ``"high"`` or ``"low"`` where the pot was halved between the two.
    half: Literal["high", "low"] | None
    #: The winning hand; ``None`` if it was not shown.
    rank: HandRank | None
    #: The five cards that make it; empty if it was not shown.
    best_five: tuple[Card, ...]


@final
@frozen()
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
    #: The chips taken from it for the house's accounts, besides the rake.
    drop: int = field(default=0, repr=False)
    #: Who won which part with which cards; empty until the hand is over.
    shares: tuple[Share, ...] = field(default=(), repr=False, compare=False)

    @property
    def awards(self) -> Mapping[int, int]:
        """Seat to chips won, over all boards; empty until the hand is over."""
        awards: dict[int, int] = {}
        for board in self.awards_by_board:
            for seat, chips in board.items():
                awards[seat] = awards.get(seat, 0) + chips
        return awards
