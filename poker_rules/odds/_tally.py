"""The kernels' tallies, and what they say of each player.

In hold'em a tally has the weight of the deals that each set of players wins, bit p being player p.
In the other games it has, for each player in turn, the weight of each *fate*: how many share the
high and how many the low, or 0 for a half that the player loses. For a player alone it has the
weight of each value.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ._spot import Spot

Tally: TypeAlias = list[float]

#: A pot that any number of winners can split evenly.
POT = 2520
_VALUES = 7463
_NO_LOW, _LOW_FATES, _FATES = 11, 12, 11 * 12


class Win(NamedTuple):
    """Deals that pay a player alike. Of a pot cut in ``parts``, they take ``high + low``."""

    weight: float
    square: float  # the sum of the squares of the deals' weights
    parts: int
    high: int = 1
    low: int = 0


def tally_size(spot: Spot) -> int:
    players = len(spot.ranges)
    if players == 1:
        return _VALUES
    return 1 << players if spot.is_holdem else players * _FATES


def holdem_entry(values: Sequence[int]) -> int:
    best = max(values)
    if len(values) == 1:
        return best
    return sum([1 << player for player, value in enumerate(values) if value == best])


def variant_entries(highs: Sequence[int], lows: Sequence[int]) -> list[int]:
    high, low = max(highs), max(lows)
    if len(highs) == 1:
        return [high]
    high_ways, low_ways = highs.count(high), lows.count(low)
    return [
        player * _FATES
        + (highs[player] == high) * high_ways * _LOW_FATES
        + ((lows[player] == low) * low_ways if low else _NO_LOW)
        for player in range(len(highs))
    ]


def one_deal_each(spot: Spot, tally: Tally) -> Tally:
    """The part of a tally in which every deal is counted once."""
    return tally if spot.is_holdem or len(spot.ranges) == 1 else tally[:_FATES]


def wins_of(spot: Spot, player: int, tally: Tally, squares: Tally) -> list[Win]:
    if spot.is_holdem:
        return [
            Win(weight, squares[winners], winners.bit_count())
            for winners, weight in enumerate(tally)
            if weight and winners >> player & 1
        ]
    wins = []
    for entry in range(player * _FATES, (player + 1) * _FATES):
        high_ways, low_ways = divmod(entry % _FATES, _LOW_FATES)
        if not tally[entry] or (not high_ways and low_ways in (0, _NO_LOW)):
            continue
        if low_ways == _NO_LOW:
            wins.append(Win(tally[entry], squares[entry], high_ways))
        else:
            half = (high_ways or 1) * (low_ways or 1)
            high, low = (half // ways if ways else 0 for ways in (high_ways, low_ways))
            wins.append(Win(tally[entry], squares[entry], 2 * half, high, low))
    return wins
