from __future__ import annotations

from dataclasses import field
from typing import final

from .._util import frozen
from ..cards import Card, HandRank


@final
@frozen(kw_only=True)
class ShownHand:
    """Cards that a player has turned up."""

    #: Whose they are.
    seat: int
    #: All that they hold; or fewer, if they chose to show some after the hand.
    cards: tuple[Card, ...]
    #: The hand's rank on each board; empty before the flop, and where some cards stay hidden.
    ranks: tuple[HandRank, ...]
    #: The five cards that play on each board.
    best_fives: tuple[tuple[Card, ...], ...]
    #: In a high-low game, the low on each board, or ``None`` where there is none.
    lows: tuple[HandRank | None, ...] = field(default=(), repr=False)
