"""Win probabilities, outs, expected value and the worth of tournament chips."""

from ..cards import Range
from ._draws import category_chances, outs
from ._equity import Equity, equity
from ._errors import OddsError
from ._icm import ExpectedPrizes, icm
from ._value import expected_payoffs

__all__ = [
    "Equity",
    "ExpectedPrizes",
    "OddsError",
    "Range",
    "category_chances",
    "equity",
    "expected_payoffs",
    "icm",
    "outs",
]
