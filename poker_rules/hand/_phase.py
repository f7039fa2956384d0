from __future__ import annotations

from enum import StrEnum, auto
from typing import final


@final
class Phase(StrEnum):
    """What a hand waits for."""

    #: A betting action.
    BETTING = auto()
    #: Cards, from ``Hand.deal``.
    DEALING = auto()
    #: A player's word on how many times to run the board.
    CONSENT = auto()
    #: A player's show or muck.
    SHOWDOWN = auto()
    #: Nothing.
    OVER = auto()
    #: A player's discard, in a game such as Pineapple.
    DISCARD = auto()
