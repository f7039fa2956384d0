"""What a question of equity is answered with."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import final

from ._spot import Spot
from ._tally import Tally, one_deal_each, wins_of


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class Equity:
    """What :func:`equity` found. Each tuple has a fraction from 0 to 1 for each player.

    With two boards, each fraction is the average of the two boards' own.
    """

    #: The share of the pot that each player wins on average. They add up to 1.
    equities: tuple[float, ...]
    #: How often each wins alone.
    wins: tuple[float, ...]
    #: How often each splits the pot. In high-low that is any part of it short of the whole.
    ties: tuple[float, ...]
    #: Whether every deal was counted.
    exact: bool
    #: The largest standard error among the equities; 0 when exact.
    standard_error: float
    #: The number of random deals played; 0 when exact.
    trials: int
    #: In high-low, the part of each equity that is won with the high hand; otherwise empty.
    highs: tuple[float, ...] = field(default=(), repr=False)
    #: In high-low, the part of each equity that is won with the low; otherwise empty.
    lows: tuple[float, ...] = field(default=(), repr=False)

    @property
    def scoops(self) -> tuple[float, ...]:
        """High-low's word for ``wins``: both halves alone, or the high when there is no low."""
        return self.wins


def equity_of(
    spot: Spot, places: Iterable[int], tally: Tally, squares: Tally, trials: int
) -> Equity:
    """Sum up the tallies for the players at these places in them."""
    total, all_squares = (math.fsum(one_deal_each(spot, each)) for each in (tally, squares))
    equities, wins, ties, highs, lows, errors = [], [], [], [], [], []
    for place in places:
        won = wins_of(spot, place, tally, squares)
        mean = math.fsum([w.weight * (w.high + w.low) / w.parts for w in won]) / total
        equities.append(mean)
        wins.append(math.fsum([w.weight for w in won if w.high + w.low == w.parts]) / total)
        ties.append(math.fsum([w.weight for w in won if w.high + w.low < w.parts]) / total)
        if spot.variant.low:
            highs.append(math.fsum([w.weight * w.high / w.parts for w in won]) / total)
            lows.append(math.fsum([w.weight * w.low / w.parts for w in won]) / total)
        # The sum of (share - mean) squared, multiplied out so that lost deals need no visit.
        spread = math.fsum(
            square * (high + low) / parts * ((high + low) / parts - 2 * mean)
            for _, square, parts, high, low in won
        )
        errors.append(math.sqrt(max(spread + all_squares * mean * mean, 0)) / total)
    return Equity(
        equities=tuple(equities),
        wins=tuple(wins),
        ties=tuple(ties),
        exact=not trials,
        standard_error=max(errors),
        trials=trials,
        highs=tuple(highs),
        lows=tuple(lows),
    )


def on_both_boards(first: Equity, second: Equity) -> Equity:
    """Each board wins half the pot, and the two were counted or sampled apart."""

    def average(one: Sequence[float], other: Sequence[float]) -> tuple[float, ...]:
        return tuple([(a + b) / 2 for a, b in zip(one, other, strict=True)])

    return Equity(
        equities=average(first.equities, second.equities),
        wins=average(first.wins, second.wins),
        ties=average(first.ties, second.ties),
        exact=first.exact and second.exact,
        standard_error=math.sqrt(first.standard_error**2 + second.standard_error**2) / 2,
        trials=max(first.trials, second.trials),
        highs=average(first.highs, second.highs),
        lows=average(first.lows, second.lows),
    )
