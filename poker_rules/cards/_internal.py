"""What ``cards`` lends to the other packages, besides its public names."""

from ._backend import ffi, lib
from ._card import CARDS, is_one_card, spell
from ._deck import below, blake2b, generator, shuffled
from ._hand_rank import RANK_NAMES
from ._low import low_rank
from ._notation import all_combos
from ._orders import STANDARD
from ._range import RangeLike
from ._range_deal import deal_ranges
from ._ranking import Evaluator, evaluator_for

__all__ = [
    "CARDS",
    "RANK_NAMES",
    "STANDARD",
    "Evaluator",
    "RangeLike",
    "all_combos",
    "below",
    "blake2b",
    "deal_ranges",
    "evaluator_for",
    "ffi",
    "generator",
    "is_one_card",
    "lib",
    "low_rank",
    "shuffled",
    "spell",
]
