"""Win probabilities, outs, expected value, solvers' tools and the worth of tournament chips."""

from ..cards import Range
from ..cards._internal import COMBOS
from ._by_combo import equities_by_combo, equity_histograms
from ._draws import category_chances, outs
from ._equity import equity
from ._errors import OddsError
from ._icm import ExpectedPrizes, icm
from ._result import Equity
from ._symmetry import canonical_count, canonical_hand, canonical_index
from ._value import expected_payoffs

__all__ = [
    "COMBOS",
    "Equity",
    "ExpectedPrizes",
    "OddsError",
    "Range",
    "canonical_count",
    "canonical_hand",
    "canonical_index",
    "category_chances",
    "equities_by_combo",
    "equity",
    "equity_histograms",
    "expected_payoffs",
    "icm",
    "outs",
]
