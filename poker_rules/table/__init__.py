"""Many deals: tables, tournaments, the blind clock, and saving them."""

from ._errors import SaveError, TableError
from ._events import (
    ChipsAdded,
    ChopOffered,
    DrewForButton,
    GameEnded,
    HandVoided,
    Leaving,
    Left,
    Moved,
    NewHand,
    OutAtBigBlind,
    Paid,
    RulesChanged,
    RunsAnswered,
    SatDown,
    SatIn,
    SatOut,
    StackCorrected,
    StraddleLapsed,
    StraddleOffered,
    TableEvent,
    TimedOut,
)
from ._seating._seats import Account, Standing
from ._settling import Settlement
from ._table import Table
from ._tournaments._clock import BlindClock, Break, ClockReading, Level
from ._tournaments._events import ClockChanged, Eliminated
from ._tournaments._schedule import blind_schedule
from ._tournaments._tournament import Tournament
from ._view import SeatView, TableView

__all__ = [
    "Account",
    "BlindClock",
    "Break",
    "ChipsAdded",
    "ChopOffered",
    "ClockChanged",
    "ClockReading",
    "DrewForButton",
    "Eliminated",
    "GameEnded",
    "HandVoided",
    "Leaving",
    "Left",
    "Level",
    "Moved",
    "NewHand",
    "OutAtBigBlind",
    "Paid",
    "RulesChanged",
    "RunsAnswered",
    "SatDown",
    "SatIn",
    "SatOut",
    "SaveError",
    "SeatView",
    "Settlement",
    "StackCorrected",
    "Standing",
    "StraddleLapsed",
    "StraddleOffered",
    "Table",
    "TableError",
    "TableEvent",
    "TableView",
    "TimedOut",
    "Tournament",
    "blind_schedule",
]
