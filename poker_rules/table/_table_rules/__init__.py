"""Ask the table rules, check their answers and combine them. Nothing here changes a table."""

from ._answers import Payment
from ._setups import combined
from ._states import Hook, RuleStates

__all__ = ["Hook", "Payment", "RuleStates", "combined"]
