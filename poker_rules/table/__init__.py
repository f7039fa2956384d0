"""Many deals: tables, tournaments, the blind clock, and saving them."""

from typing import TYPE_CHECKING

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
from ._tournaments._view import Entrant, TournamentView
from ._view import SeatView, TableView

if TYPE_CHECKING:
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
else:
    # Tournaments are loaded on first use, so that a cash table starts sooner.

    def __getattr__(name: str) -> object:
        from importlib import import_module

        parts = "events", "prizes", "schedule", "terms", "tournament", "multi_table"
        for part in parts if name in __all__ else ():
            module = import_module(f"._tournaments._{part}", __name__)
            if hasattr(module, name):
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
