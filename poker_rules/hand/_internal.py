"""What ``hand`` lends to the other packages, besides its public names."""

from ._action import CALL, CHECK, FOLD, SHOW
from ._dealing import read_holes
from ._events import Names, name_of, pot_name
from ._narration import seat_status
from ._operations import (
    betting_round,
    board_due,
    event_count,
    events_since,
    full_raise,
    lock,
    may_forfeit,
    mucked_seats,
    no_actions,
    restore,
    unlock,
)
from ._picture import draw
from ._plain import plain, plain_fields
from ._pots import rakes
from ._setup import checked_seat
from ._state import STREET_OF_BOARD, Cards

__all__ = [
    "CALL",
    "CHECK",
    "FOLD",
    "SHOW",
    "STREET_OF_BOARD",
    "Cards",
    "Names",
    "betting_round",
    "board_due",
    "checked_seat",
    "draw",
    "event_count",
    "events_since",
    "full_raise",
    "lock",
    "may_forfeit",
    "mucked_seats",
    "name_of",
    "no_actions",
    "plain",
    "plain_fields",
    "pot_name",
    "rakes",
    "read_holes",
    "restore",
    "seat_status",
    "unlock",
]
