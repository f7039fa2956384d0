"""The loops behind a question of odds, for each back end. ``csrc/odds/api.h`` documents them."""

from typing import TYPE_CHECKING

from ...cards import BACKEND

if TYPE_CHECKING or BACKEND == "c":
    from ._c import Kernel
else:
    from ._python import Kernel

__all__ = ["Kernel"]
