"""What ``cards`` lends to the other packages, besides its public names."""

from ._backends import ffi, lib
from ._card import CARDS, is_one_card, spell
from ._deck import below, blake2b, generator, shuffled
from ._errors import wrong_count
from ._evaluator import Evaluator, evaluator_for
from ._fives import RANK_NAMES
from ._hand_rank import low_rank
from ._ranges import (
    COMBOS,
    RangeLike,
    all_combos,
    combo_of,
    deal_ranges,
    impossible_deal,
    relative_weights,
)
from ._rankings import STANDARD

__all__ = [
    "CARDS",
    "COMBOS",
    "RANK_NAMES",
    "STANDARD",
    "Evaluator",
    "RangeLike",
    "all_combos",
    "below",
    "blake2b",
    "combo_of",
    "deal_ranges",
    "evaluator_for",
    "ffi",
    "generator",
    "impossible_deal",
    "is_one_card",
    "lib",
    "low_rank",
    "relative_weights",
    "shuffled",
    "spell",
    "wrong_count",
]
