"""The Python back end's equity of each combo: ``csrc/odds/sweep.c``, without its symmetries."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby

from ._python_sampler import Cards


def in_whole_numbers(weights: Mapping[Cards, float]) -> dict[Cards, int]:
    """The same proportions, so that the sweep's subtractions are exact."""
    exact = {hole: Fraction(weight) for hole, weight in weights.items()}
    scale = max((weight.denominator for weight in exact.values()), default=1)  # a power of two
    return {hole: int(weight * scale) for hole, weight in exact.items()}


def sweep(
    values: Mapping[Cards, int], theirs: Mapping[Cards, int]
) -> Iterator[tuple[Cards, int, int]]:
    """For each hand on one board, twice the weight that it wins and twice that which it meets."""
    total, by_card = 0, [0] * 52
    won: dict[Cards, int] = {}

    def unblocked(hole: Cards) -> int:
        return total - by_card[hole[0]] - by_card[hole[1]]

    for _, group in groupby(sorted(values, key=values.__getitem__), values.__getitem__):
        equals = list(group)
        won.update((hole, unblocked(hole)) for hole in equals)
        for hole in equals:
            weight = theirs.get(hole, 0)
            total += weight
            by_card[hole[0]] += weight
            by_card[hole[1]] += weight
        for hole in equals:
            won[hole] += unblocked(hole) + theirs.get(hole, 0)  # it was taken away twice
    return ((hole, won[hole], 2 * (unblocked(hole) + theirs.get(hole, 0))) for hole in won)


def finish_rows(rows: array[float], width: int) -> None:
    for start in range(0, len(rows), width):
        row = rows[start : start + width]
        total = math.fsum(row) or math.nan
        rows[start : start + width] = array("d", [weight / total for weight in row])
