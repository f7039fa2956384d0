"""The memory through which a batch is read."""

from __future__ import annotations

import math
import struct
from typing import Any

from .._options import variants_of
from ._deals import Game


class Buffers:
    """Each buffer twice: flat for the batch to write, and shaped and read-only for its user."""

    def __init__(self, game: Game, size: int) -> None:
        seats, variants = len(game.stacks), variants_of(game.rules)
        by_slot = "to_act", "to_call", "min_to", "max_to", "to_discard", "pot", "street", "button"
        by_seat = "starting_stacks", "stacks", "bets", "payoffs"
        layout: dict[str, tuple[Any, ...]] = {
            **dict.fromkeys(by_slot, ("q", size)),
            **dict.fromkeys(by_seat, ("q", size, seats)),
            "done": ("?", size),
            "live": ("?", size, seats),
            "hole_cards": ("b", size, seats, max(each.hole_cards for each in variants)),
            "boards": ("b", size, max(each.boards for each in variants), 5),
        }
        self.flat: dict[str, memoryview[Any]] = {}
        self.shaped: dict[str, memoryview[Any]] = {}
        for name, (kind, *shape) in layout.items():
            memory = memoryview(bytearray(struct.calcsize(kind) * math.prod(shape)))
            self.flat[name] = memory.cast(kind)
            self.shaped[name] = memory.cast(kind, shape).toreadonly()
