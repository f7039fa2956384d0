"""Moved to ``_shared``."""

import time

from ._shared import Progress, bar, can_encode, card_faces, styled

__all__ = ["Progress", "bar", "can_encode", "card_faces", "styled", "time"]
