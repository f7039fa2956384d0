"""The unbiased draw. It is our own because ``random.shuffle`` may change between Pythons."""

from __future__ import annotations

import math
import operator
import os
import random
from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from .._util import quoted
from ._errors import CardError

try:
    from _blake2 import blake2b  # what hashlib would give, without loading OpenSSL
except ImportError:  # pragma: no cover
    from hashlib import blake2b

__all__ = ["Chance", "below", "blake2b", "generator", "shuffled"]

Chance: TypeAlias = random.Random | int | None
T = TypeVar("T")


def shuffled(cards: Sequence[T], count: int, rng: Chance) -> list[T]:
    """The first ``count`` cards of a fair shuffle.

    One uniform number picks among all ordered draws; its digits, in a base that shrinks with the
    deck, say which card leaves next.
    """
    deck = list(cards)
    size = len(deck)
    if not 0 <= count <= size:
        raise CardError(CardError.Code.WRONG_COUNT, f"cannot draw {count} cards from {size}")
    number = below(math.perm(size, count), rng)
    drawn = []
    for left in range(size, size - count, -1):
        drawn.append(deck.pop(number % left))
        number //= left
    return drawn


def below(limit: int, rng: Chance) -> int:
    """A whole number from 0 to ``limit - 1``, each exactly as likely as the others."""
    size = limit.bit_length() // 8 + 2  # the spare byte makes a second attempt rare
    attempt = 0
    while True:
        if rng is None:
            number = int.from_bytes(os.urandom(size))
        elif type(rng) is not int and isinstance(rng, random.Random):
            number = rng.getrandbits(8 * size)
        else:
            number = _from_seed(rng, attempt, size)
        remainder = number % limit
        # The last, incomplete run of `limit` numbers would favour small remainders.
        if number - remainder + limit <= 1 << 8 * size:
            return remainder
        attempt += 1


def generator(rng: Chance) -> random.Random:
    """A source for many draws. Only its ``random`` and ``getrandbits`` are alike everywhere."""
    if rng is None:
        return random.SystemRandom()
    if isinstance(rng, random.Random):
        return rng
    # Hashed, because random.Random gives the seeds 7 and -7 one stream.
    return random.Random(_from_seed(rng, -1, 32))


def _from_seed(seed: int, attempt: int, size: int) -> int:
    if type(seed) is not int:
        seed = _as_seed(seed)
    stream = b""
    while len(stream) < size:
        stream += blake2b(b"%x %x %x" % (seed, attempt, len(stream))).digest()
    return int.from_bytes(stream[:size])


def _as_seed(seed: int) -> int:
    try:
        if not isinstance(seed, bool):
            return operator.index(seed)
    except TypeError:
        pass
    message = f"rng must be a random.Random, an integer seed or None, not {quoted(seed)}"
    raise CardError(CardError.Code.BAD_RNG, message)
