"""Moved to ``_shared``."""

from ._shared import UsageError, fraction, number

__all__ = ["UsageError", "fraction", "number"]
