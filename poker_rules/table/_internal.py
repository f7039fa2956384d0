"""What ``table`` lends to the other packages, besides its public names."""

from ._table_rules import RuleStates
from ._tournaments._schedule import rising_stakes

__all__ = ["RuleStates", "rising_stakes"]
