"""A hand's ``Setup`` and amounts, carried over to other seats or to a finer chip."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..hand import Post, Setup
from ..rules._internal import scaled
from ._money import CENTS
from ._record import History


def reseated(setup: Setup, order: list[int]) -> Setup:
    """The setup with its seats renumbered. ``order`` lists the old seats in their new order."""
    seat_of = order.index
    blinds = None
    if setup.blinds:
        small, big = (None if seat is None else seat_of(seat) for seat in setup.blinds)
        blinds = small, big
    return replace(
        setup,
        blinds=blinds,
        straddles=[
            seat_of(each) if isinstance(each, int) else (seat_of(each[0]), each[1])
            for each in setup.straddles
        ],
        posts=[replace(post, seat=seat_of(post.seat)) for post in setup.posts],
        antes=None if setup.antes is None else [setup.antes[seat] for seat in order],
        absent=[seat_of(seat) for seat in setup.absent],
    )


def in_cents(history: History) -> tuple[History, int]:
    """The hand in chips no coarser than a house's, and how many of them make one of the house's.

    A house's chip is a cent where the hand has a currency or its blinds have decimals.
    """
    blinds = history.rules.small_blind, history.rules.big_blind
    money = history.currency or any(blind % 10**history.decimals for blind in blinds)
    decimals = CENTS if money else 0
    if history.decimals >= decimals:
        return history, 10 ** (history.decimals - decimals)
    return _with_decimals(history, decimals), 1


def _with_decimals(history: History, decimals: int) -> History:
    scale, setup = 10 ** (decimals - history.decimals), history.setup

    def each(amounts: Any) -> Any:
        return amounts and tuple(amount and amount * scale for amount in amounts)

    setup = replace(
        setup,
        straddles=[x if isinstance(x, int) else (x[0], x[1] * scale) for x in setup.straddles],
        posts=[Post(x.seat, live=x.live * scale, dead=x.dead * scale) for x in setup.posts],
        antes=each(setup.antes),
        to_call=setup.to_call * scale,
        splash={account: chips * scale for account, chips in dict(setup.splash).items()},
    )
    return replace(
        history,
        stacks=each(history.stacks),
        rules=scaled(history.rules, scale),
        setup=setup,
        steps=tuple(replace(step, amount=step.amount * scale) for step in history.steps),
        decimals=decimals,
        finishing_stacks=each(history.finishing_stacks),
        pot=history.pot and history.pot * scale,
        side_pots=each(history.side_pots),
        rake=history.rake and history.rake * scale,
    )
