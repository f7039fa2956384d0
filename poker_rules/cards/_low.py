"""The low half of a high-low game: five different ranks, the ace low."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

from ._card import RANKS, Card
from ._hand_rank import Category, HandRank, interned_rank

#: The value of 5-4-3-2-A. K-Q-J-T-9 is 1.
BEST_LOW = math.comb(13, 5)


def low_number(card: Card) -> int:
    """The card's rank, with the ace as 1."""
    return 1 if card.rank == 14 else card.rank


@cache
def _lows() -> dict[tuple[int, ...], int]:
    """The value of each five ranks, highest first. Lows compare from the top card down."""
    return {low: value for value, low in enumerate(combinations(range(13, 0, -1), 5), 1)}


def low_value(fives: Iterable[Sequence[Card]], qualifier: int) -> int:
    """The best low among hands of five cards; 0 if none qualifies."""
    lows = (tuple(sorted(map(low_number, five), reverse=True)) for five in fives)
    return max((_lows().get(low, 0) for low in lows if low[0] <= qualifier), default=0)


@cache
def low_rank(value: int) -> HandRank:
    """The rank of a low, such as "Low, 6-4-3-2-A", from its value."""
    ranks = list(_lows())[value - 1]
    name = "-".join(RANKS[rank - 2] for rank in ranks)
    return interned_rank("Low", value, (Category.HIGH_CARD, f"Low, {name}"))
