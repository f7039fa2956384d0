"""Draws that are alike on every Python, which ``random.choice`` does not promise."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TypeVar

from ...cards._internal import below, shuffled

T = TypeVar("T")


class Dice:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def one_in(self, times: float) -> bool:
        return self.rng.random() * times < 1

    def between(self, least: int, most: int) -> int:
        return least + below(max(most - least, 0) + 1, self.rng)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.rng.random() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return [items[at] for at in shuffled(range(len(items)), len(items), self.rng)]
