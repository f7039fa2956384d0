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
from ._seating._settling import Settlement
from ._table import Table
from ._tournaments._clock import BlindClock, Break, ClockReading, Level
from ._tournaments._events import (
    Arrived,
    BountyWon,
    ClockChanged,
    DealAgreed,
    Departed,
    Eliminated,
    FinalTableDrawn,
    HandForHandChanged,
    PrizesChanged,
    RebuyDeclined,
    RebuyOffered,
    RegistrationClosed,
    TableBroken,
)
from ._tournaments._multi_table import MultiTableTournament
from ._tournaments._prizes import prize_schedule
from ._tournaments._schedule import blind_schedule
from ._tournaments._terms import Rebuys
from ._tournaments._tournament import Tournament, TournamentTable
from ._tournaments._view import Entrant, TournamentView
from ._view import SeatView, TableView

__all__ = [
    "Account",
    "Arrived",
    "BlindClock",
    "BountyWon",
    "Break",
    "ChipsAdded",
    "ChopOffered",
    "ClockChanged",
    "ClockReading",
    "DealAgreed",
    "Departed",
    "DrewForButton",
    "Eliminated",
    "Entrant",
    "FinalTableDrawn",
    "GameEnded",
    "HandForHandChanged",
    "HandVoided",
    "Leaving",
    "Left",
    "Level",
    "Moved",
    "MultiTableTournament",
    "NewHand",
    "OutAtBigBlind",
    "Paid",
    "PrizesChanged",
    "RebuyDeclined",
    "RebuyOffered",
    "Rebuys",
    "RegistrationClosed",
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
    "TableBroken",
    "TableError",
    "TableEvent",
    "TableView",
    "TimedOut",
    "Tournament",
    "TournamentTable",
    "TournamentView",
    "blind_schedule",
    "prize_schedule",
]
