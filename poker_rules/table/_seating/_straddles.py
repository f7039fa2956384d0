"""Offers to straddle: which sizes may be offered, and which offers a hand takes up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...hand import Hand, HandError, Posted, Setup
from ...rules import Rules
from .._arguments import checked_chips
from .._errors import TableError
from ._button import Lineup, Ready, clockwise


def checked_offer(chips: object, rules: Rules, seats: int) -> int:
    """The total that is offered; ``None`` asks for a first straddle, and 0 withdraws."""
    house, big = rules.straddle, rules.big_blind
    if house is None:
        raise TableError(TableError.Code.NOT_OFFERED, "these rules have no straddles")
    sizes = [house.size(big)]
    total = checked_chips(sizes[0] if chips is None else chips, "a straddle", 0)
    if house.big_blinds:
        for _ in range(seats if house.restraddles is None else min(house.restraddles, seats)):
            sizes.append(house.size(big, after=sizes[-1]))
        possible, wanted = total in sizes, " or ".join(map(str, sizes))
    else:
        possible, wanted = total > big, f"more than {big}"
    if total and not possible:
        message = f"a straddle here is for {wanted}, not {total}"
        raise TableError(TableError.Code.BAD_CHIPS, message, chips=total, usual=sizes[0])
    return total


def with_straddles(
    setup: Setup, rules: Rules, lineup: Lineup, ready: Ready, stacks: Sequence[int]
) -> tuple[Setup, list[int]]:
    """Take up the offers that the rules allow, smallest first: the setup, and whose they are.

    Between equal offers the button has priority (WSOP 2026 live-action rule 165).
    """
    offering = [seat for seat, player in ready.items() if player.straddle and stacks[seat]]
    if not offering:
        return setup, []
    button = lineup.places.button

    def straddlers(trial: Setup) -> list[int]:
        hand = Hand(rules, stacks, button=button, setup=trial, manual_deal=True)
        return [e.seat for e in hand.events if isinstance(e, Posted) and e.kind == "straddle"]

    settled, taken = setup.straddles or straddlers(setup), []  # or the compulsory one
    order = clockwise(lineup.places.big, offering)
    for seat in sorted(order, key=lambda seat: (ready[seat].straddle, seat != button)):
        trial = replace(setup, straddles=[*settled, (seat, ready[seat].straddle)])
        try:
            straddlers(trial)
        except HandError:
            continue
        setup, settled = trial, trial.straddles
        taken.append(seat)
    # One who must straddle has done as they offered.
    return setup, [seat for seat in order if seat in taken or seat in straddlers(setup)]
