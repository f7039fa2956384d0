"""What ``dealer`` lends to the command, besides its public names."""

from ._typed import typed_action

__all__ = ["typed_action"]
