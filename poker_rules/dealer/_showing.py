"""Who may insist on seeing a hand."""

from __future__ import annotations

from ..hand import Hand, Phase
from ..hand._internal import checked_seat
from ..rules import Street
from ._turn import WAGERS, actions_on, checked_hand


def may_demand_to_see(hand: Hand, seat: int, whose: int) -> bool:
    """Whether a player has a right to see another's cards at the showdown (TDA 2024 rule 18-B).

    They have if the other made the river's last bet or raise, and they called and have not mucked.
    Any other request is for the floor.
    """
    stacks = checked_hand(hand).starting_stacks
    seat, whose = checked_seat(seat, stacks), checked_seat(whose, stacks)
    river = actions_on(hand, Street.RIVER)
    aggressors = [event.seat for event in river if event.action.kind in WAGERS]
    called = seat != whose and any(event.seat == seat and event.chips for event in river)
    betting_over = hand.phase is not Phase.BETTING
    return betting_over and aggressors[-1:] == [whose] and called and seat in hand.live
