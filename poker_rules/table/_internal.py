"""What ``table`` lends to the other packages, besides its public names."""

from ._tournaments._schedule import rising_stakes

__all__ = ["rising_stakes"]
