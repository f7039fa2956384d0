"""Ranges: the hands that a player may hold, their notation, and dealing from them."""

from ._combos import COMBOS, all_combos, combo_of
from ._deal import deal_ranges, impossible_deal
from ._range import Range, RangeLike, relative_weights

__all__ = [
    "COMBOS",
    "Range",
    "RangeLike",
    "all_combos",
    "combo_of",
    "deal_ranges",
    "impossible_deal",
    "relative_weights",
]
