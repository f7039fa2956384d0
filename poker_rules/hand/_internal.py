"""What ``hand`` lends to the other packages, besides its public names."""

from ._action import CALL, CHECK, FOLD, SHOW
from ._core import COMPILED
from ._core._dealing import read_holes
from ._core._seats import checked_seat
from ._core._words import board_size
from ._events import Names, name_of, pot_name
from ._hand import turns
from ._operations import (
    act_and_tell,
    betting_round,
    board_due,
    draw,
    event_count,
    events_since,
    forced_bets,
    full_raise,
    lock,
    may_forfeit,
    mucked_seats,
    nearest_wager,
    no_actions,
    outcome_of,
    reach,
    refunds,
    restore,
    to_be_awarded,
    unlock,
    winnings,
)
from ._rendering._data import plain, plain_fields
from ._rendering._narration import seat_status

__all__ = [
    "CALL",
    "CHECK",
    "COMPILED",
    "FOLD",
    "SHOW",
    "Names",
    "act_and_tell",
    "betting_round",
    "board_due",
    "board_size",
    "checked_seat",
    "draw",
    "event_count",
    "events_since",
    "forced_bets",
    "full_raise",
    "lock",
    "may_forfeit",
    "mucked_seats",
    "name_of",
    "nearest_wager",
    "no_actions",
    "outcome_of",
    "plain",
    "plain_fields",
    "pot_name",
    "reach",
    "read_holes",
    "refunds",
    "restore",
    "seat_status",
    "to_be_awarded",
    "turns",
    "unlock",
    "winnings",
]
