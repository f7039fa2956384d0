"""The streets, phases and actions as constants, which compiled code reads without a look-up."""

from __future__ import annotations

from typing import Final, TypeAlias

from ...cards import Card
from ...rules import Street
from .._action import Action, ActionKind
from .._phase import Phase

Cards: TypeAlias = tuple[Card, ...]

PREFLOP: Final = Street.PREFLOP
FLOP: Final = Street.FLOP
TURN: Final = Street.TURN
RIVER: Final = Street.RIVER

BETTING: Final = Phase.BETTING
DEALING: Final = Phase.DEALING
OVER: Final = Phase.OVER

FOLD: Final = Action.fold()
CHECK: Final = Action.check()
CALL: Final = Action.call()
SHOW: Final = Action.show()
MUCK: Final = Action.muck()
BET: Final = ActionKind.BET
RAISE: Final = ActionKind.RAISE


def next_street(street: Street) -> Street:
    return FLOP if street is PREFLOP else TURN if street is FLOP else RIVER


def board_size(street: Street) -> int:
    return 0 if street is PREFLOP else 3 if street is FLOP else 4 if street is TURN else 5


def street_of(board: Cards) -> Street:
    size = len(board)
    return PREFLOP if size == 0 else FLOP if size == 3 else TURN if size == 4 else RIVER
