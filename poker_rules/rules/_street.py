from enum import StrEnum, auto
from typing import final


@final
class Street(StrEnum):
    """The four rounds of betting."""

    PREFLOP = auto()
    FLOP = auto()
    TURN = auto()
    RIVER = auto()
