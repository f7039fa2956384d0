"""Checks of a recorded hand against rules, and of rules against the engine's invariants."""

from ..history._internal import Violation
from ._audit import AuditReport, AuditStatus, audit, audit_file
from ._search import Counterexample, RulesReport, check_rules

__all__ = [
    "AuditReport",
    "AuditStatus",
    "Counterexample",
    "RulesReport",
    "Violation",
    "audit",
    "audit_file",
    "check_rules",
]
