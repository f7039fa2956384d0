"""Many hands stepped at once: in the C kernel where it knows the rules, else as ``Hand``s."""

from ._actions import code_of, read_actions
from ._batch import HandBatch, checked_size, kernel_of
from ._deals import setup_of

__all__ = ["HandBatch", "checked_size", "code_of", "kernel_of", "read_actions", "setup_of"]
