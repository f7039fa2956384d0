"""The search of a set of rules for a hand or an evening that goes wrong."""

from ._check_rules import check_rules
from ._report import Counterexample, RulesReport

__all__ = ["Counterexample", "RulesReport", "check_rules"]
