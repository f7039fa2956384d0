"""A Texas hold'em rules engine.

These are the everyday names. The rest are in the packages ``rules``, ``hand``, ``table``,
``odds``, ``dealer``, ``history``, ``validation`` and ``bots``.
"""

from typing import TYPE_CHECKING

from .cards import (
    BACKEND,
    Card,
    CardError,
    Category,
    HandRank,
    ShortDeck,
    best_five,
    evaluate,
    evaluate_many,
    parse_cards,
)
from .errors import PokerError

if TYPE_CHECKING:
    from .hand import (
        Action,
        Event,
        Hand,
        IllegalActionError,
        LegalActions,
        Phase,
        Pot,
        Setup,
        View,
    )
    from .hand._internal import COMPILED
    from .rules import FixedLimit, NoLimit, PotLimit, Rules, RulesError, SpreadLimit, Street
    from .table import Table, Tournament
else:
    # The engine is loaded on first use: a program that only ranks cards starts in half the time.

    def __getattr__(name: str) -> object:
        from importlib import import_module

        engine = "rules", "hand", "table"
        if name in engine:
            return import_module(f".{name}", __name__)
        for package in (*engine, "hand._internal") if name in __all__ else ():
            module = import_module(f".{package}", __name__)
            if name in module.__all__:
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "1.1.0"

__all__ = [
    "BACKEND",
    "COMPILED",
    "Action",
    "Card",
    "CardError",
    "Category",
    "Event",
    "FixedLimit",
    "Hand",
    "HandRank",
    "IllegalActionError",
    "LegalActions",
    "NoLimit",
    "Phase",
    "PokerError",
    "Pot",
    "PotLimit",
    "Rules",
    "RulesError",
    "Setup",
    "ShortDeck",
    "SpreadLimit",
    "Street",
    "Table",
    "Tournament",
    "View",
    "best_five",
    "evaluate",
    "evaluate_many",
    "parse_cards",
]
