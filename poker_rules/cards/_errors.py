from __future__ import annotations

from enum import StrEnum, auto
from typing import final

from ..errors import PokerError


@final
class CardError(PokerError):
    """Cards, a range or a source of chance that cannot be used."""

    class Code(StrEnum):
        #: The text or value is not a card.
        UNKNOWN_CARD = auto()
        #: One card appears twice.
        DUPLICATE_CARD = auto()
        #: There are too few cards or too many.
        WRONG_COUNT = auto()
        #: The ranking's deck lacks the card, as the short deck lacks a five.
        NOT_IN_DECK = auto()
        #: The value is not a ranking, or ranks of two different rankings were put in order.
        WRONG_RANKING = auto()
        #: A buffer has the wrong type, shape or length.
        BAD_BUFFER = auto()
        #: The source of chance is not a ``random.Random``, an integer or ``None``.
        BAD_RNG = auto()
        #: A range's notation or weight cannot be read.
        BAD_RANGE = auto()
        #: The ranges cannot all be dealt from the cards that are left.
        IMPOSSIBLE_DEAL = auto()


def wrong_count(message: str) -> CardError:
    return CardError(CardError.Code.WRONG_COUNT, message)
