"""What a bot is, and where its chance comes from."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from ..cards._internal import blake2b, generator
from ..hand import Action, View

#: A player: it is given its view when it is to act, and returns what it does.
Bot: TypeAlias = Callable[[View], Action]

#: What a seed is hashed from. The deck and the bots have different keys, so that neither's numbers
#: give away the other's.
SeedKey: TypeAlias = tuple[str | int, ...]


class Seeds:
    """Whoever runs the bots sets ``key`` for each decision. Most bots never ask for its numbers."""

    __slots__ = ("_made", "key")

    def __init__(self, key: SeedKey = ()) -> None:
        self.key = key
        self._made: tuple[SeedKey, random.Random] | None = None

    def rng(self) -> random.Random:
        if self._made is None or self._made[0] is not self.key:
            self._made = self.key, random.Random(seed_of(self.key))
        return self._made[1]


# Not an argument, so that a bot which wraps or consults another stays repeatable.
_seeds: ContextVar[Seeds | None] = ContextVar("bot_rng", default=None)


def bot_rng() -> random.Random:
    """The source of chance for the decision that a bot is making now.

    In a match it follows from the match's seed, whichever process plays the hand, and says
    nothing of the cards. Anywhere else it is the operating system's source.
    """
    seeds = _seeds.get()
    return seeds.rng() if seeds else generator(None)


def seed_of(key: SeedKey) -> int:
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=16).digest())


@contextmanager
def seeded_by(seeds: Seeds) -> Iterator[None]:
    token = _seeds.set(seeds)
    try:
        yield
    finally:
        _seeds.reset(token)


def ask(bot: Bot, view: View, key: SeedKey) -> Action:
    """The bot's answer, with :func:`bot_rng` seeded for this one decision."""
    with seeded_by(Seeds(key)):
        return bot(view)
