"""The search of a set of rules for a hand or an evening that goes wrong."""

from ._check_rules import Counterexample, RulesReport, check_rules

__all__ = ["Counterexample", "RulesReport", "check_rules"]
