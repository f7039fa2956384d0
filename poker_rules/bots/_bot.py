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

# Not an argument, so that a bot which wraps or consults another stays repeatable.
_source: ContextVar[SeedKey | random.Random | None] = ContextVar("bot_rng", default=None)


def bot_rng() -> random.Random:
    """The source of chance for the decision that a bot is making now.

    In a match it follows from the match's seed, whichever process plays the hand, and says
    nothing of the cards. Anywhere else it is the operating system's source.
    """
    source = _source.get()
    if isinstance(source, tuple):
        source = random.Random(seed_of(source))
        _source.set(source)
    return generator(source)


def seed_of(key: SeedKey) -> int:
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=16).digest())


@contextmanager
def seeding() -> Iterator[Callable[[SeedKey], object]]:
    """Gives a function that seeds :func:`bot_rng`, until the block ends."""
    token = _source.set(None)
    try:
        yield _source.set
    finally:
        _source.reset(token)


def ask(bot: Bot, view: View, key: SeedKey) -> Action:
    """The bot's answer, with :func:`bot_rng` seeded for this one decision."""
    with seeding() as seed_bots:
        seed_bots(key)
        return bot(view)
