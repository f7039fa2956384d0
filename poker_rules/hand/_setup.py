"""The checks on a hand's seats."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from typing import Any

from .._util import MOST_CHIPS
from ..rules import Rules
from ..rules._internal import HandError, chips, listed, seat_number

Code = HandError.Code


def seat_players(rules: Rules, stacks: Any, button: object) -> tuple[list[int], list[int], int]:
    """The checked stacks, the seats dealt in from the button's left, and the button."""
    if type(rules) is not Rules:
        raise HandError(Code.WRONG_TYPE, f"rules must be a Rules, not a {type(rules).__name__}")
    checked = stacks.copy() if type(stacks) is list else listed(stacks, "stacks")
    order = []
    for seat, stack in enumerate(checked):
        if type(stack) is not int or stack < 0 or stack > MOST_CHIPS:
            stack = checked[seat] = chips(stack, f"the stack of seat {seat}")
        if stack:
            order.append(seat)
    if not 2 <= len(order) <= rules.max_players:
        message = f"a hand takes 2 to {rules.max_players} players with chips, not {len(order)}"
        raise HandError(Code.PLAYER_COUNT, message)
    if button is None:
        return checked, order, order[-1]
    seat = checked_seat(button, checked, empty=True)
    first = bisect(order, seat)
    return checked, order[first:] + order[:first], seat


def checked_seat(value: object, stacks: Sequence[int], *, empty: bool = False) -> int:
    seat = seat_number(value)
    if seat >= len(stacks):
        raise HandError(Code.BAD_SEAT, f"there is no seat {seat}, only 0 to {len(stacks) - 1}")
    if not stacks[seat] and not empty:
        raise HandError(Code.BAD_SEAT, f"seat {seat} is empty")
    return seat
