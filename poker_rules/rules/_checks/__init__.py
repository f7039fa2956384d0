"""Check rules as they are built: each value by itself, and then all of them together."""

from ._conflicts import check, known_fields
from ._values import checked

__all__ = ["check", "checked", "known_fields"]
