"""The unbiased draw. It is our own because ``random.shuffle`` may change between Pythons."""

from __future__ import annotations

import math
import os
import random
from collections.abc import Sequence
from typing import Protocol, TypeAlias, TypeVar

from .._util import quoted, whole
from ._errors import CardError

try:
    from _blake2 import blake2b  # what hashlib would give, without loading OpenSSL
except ImportError:  # pragma: no cover
    from hashlib import blake2b

__all__ = ["Chance", "below", "blake2b", "generator", "shuffled"]


class ByteSource(Protocol):
    """A NumPy ``Generator`` or ``RandomState``, known by the one method that is needed."""

    def bytes(self, length: int, /) -> bytes: ...


#: Where chance comes from: a ``random.Random``, a NumPy generator, a seed, or ``None`` for the
#: operating system's secure source.
Chance: TypeAlias = random.Random | ByteSource | int | None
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
        number = _random_bytes(rng, attempt, size)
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
    return random.Random(_random_bytes(rng, -1, 32))


def _random_bytes(rng: Chance, attempt: int, size: int) -> int:
    """So many bytes, as a number. A seed gives the same ones for the same attempt."""
    if type(rng) is int:
        return _from_seed(rng, attempt, size)
    if isinstance(rng, random.Random):
        return rng.getrandbits(8 * size)
    if rng is None:
        return int.from_bytes(os.urandom(size))
    if (seed := whole(rng)) is not None:
        return _from_seed(seed, attempt, size)
    if callable(draw := getattr(rng, "bytes", None)):
        return int.from_bytes(draw(size))
    wanted = "a random.Random, a NumPy generator, an integer seed or None"
    raise CardError(CardError.Code.BAD_RNG, f"rng must be {wanted}, not {quoted(rng)}")


def _from_seed(seed: int, attempt: int, size: int) -> int:
    stream = b""
    while len(stream) < size:
        stream += blake2b(b"%x %x %x" % (seed, attempt, len(stream))).digest()
    return int.from_bytes(stream[:size])
