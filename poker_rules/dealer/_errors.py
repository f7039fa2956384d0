from __future__ import annotations

from enum import StrEnum, auto
from functools import partial
from typing import final

from ..errors import PokerError


@final
class DealerError(PokerError):
    """An account of what a player did that cannot be ruled on."""

    class Code(StrEnum):
        #: An argument is not of the kind that it should be.
        WRONG_TYPE = auto()
        #: A chip or an amount is not a positive whole number.
        BAD_CHIPS = auto()
        #: Chips were put out or taken back that the player does not have there.
        NO_SUCH_CHIPS = auto()
        #: The hand is not waiting for a betting action.
        NOT_BETTING = auto()
        #: The account does not fit the order of play.
        WRONG_ORDER = auto()
        #: The words are far too long to be a declaration.
        TOO_LONG = auto()
        #: No such rule book.
        UNKNOWN_BOOK = auto()


wrong_type = partial(DealerError, DealerError.Code.WRONG_TYPE)
bad_chips = partial(DealerError, DealerError.Code.BAD_CHIPS)
