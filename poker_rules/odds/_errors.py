from __future__ import annotations

from enum import StrEnum, auto
from typing import final

from .._util import quoted
from ..errors import PokerError


@final
class OddsError(PokerError):
    """A question of odds that cannot be answered as it was put."""

    class Code(StrEnum):
        #: Equity needs a list of two to ten hands or ranges, and ICM a player with chips.
        PLAYER_COUNT = auto()
        #: An option has the wrong type or value, or contradicts another.
        BAD_OPTION = auto()
        #: There are too many deals to count them all.
        TOO_MANY_DEALS = auto()
        #: The hand is not one whose result rests on the cards alone, with the hole cards known.
        NOT_ALL_IN = auto()
        #: The question has no answer in this game, as ranges have none in Omaha.
        UNSUPPORTED_VARIANT = auto()


def refuse_option(message: str) -> OddsError:
    return OddsError(OddsError.Code.BAD_OPTION, message)


def bad_option(name: str, wanted: str, value: object) -> OddsError:
    return refuse_option(f"{name} must be {wanted}, not {quoted(value)}")


def unsupported(message: str) -> OddsError:
    return OddsError(OddsError.Code.UNSUPPORTED_VARIANT, message)
