"""Whole evenings at a table: players come and go, time passes, and the game is saved."""

from ._evening import Evening
from ._host import random_evening
from ._replays import rules_at_work
from ._shrink import shrink_evening
from ._sitting import Sitting

__all__ = ["Evening", "Sitting", "random_evening", "rules_at_work", "shrink_evening"]
