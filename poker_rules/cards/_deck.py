"""The unbiased draw. It is our own because ``random.shuffle`` may change between Pythons."""

from __future__ import annotations

import math
import os
import random
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Protocol, TypeAlias, TypeVar

from .._util import quoted, whole
from ._backends import BACKEND, draw_cards
from ._errors import CardError, wrong_count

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
Draw: TypeAlias = Callable[[tuple[Any, ...], int, bytes], list[Any] | None]
T = TypeVar("T")


def shuffled(cards: Sequence[T], count: int, rng: Chance) -> list[T]:
    """The first ``count`` cards of a fair shuffle.

    One uniform number picks among all ordered draws; its digits, in a base that shrinks with the
    deck, say which card leaves next.
    """
    deck, attempt = tuple(cards), 0
    size, draw = _plan(len(deck), count)
    while (drawn := draw(deck, count, _random_bytes(rng, attempt, size))) is None:
        attempt += 1
    return drawn


@lru_cache
def _plan(cards: int, count: int) -> tuple[int, Draw]:
    """How many random bytes a draw takes, and what turns them into cards."""
    if not 0 <= count <= cards:
        raise wrong_count(f"cannot draw {count} cards from {cards}")
    in_c = BACKEND == "c" and cards <= 52
    return _bytes_for(math.perm(cards, count)), draw_cards if in_c else _draw


def _draw(cards: tuple[T, ...], count: int, chance: bytes) -> list[T] | None:
    """``csrc/draw.c`` does the same."""
    deck = list(cards)
    number = _uniform(math.perm(len(deck), count), chance)
    if number is None:
        return None
    drawn = []
    for left in range(len(deck), len(deck) - count, -1):
        drawn.append(deck.pop(number % left))
        number //= left
    return drawn


def below(limit: int, rng: Chance) -> int:
    """A whole number from 0 to ``limit - 1``, each exactly as likely as the others."""
    size, attempt = _bytes_for(limit), 0
    while (number := _uniform(limit, _random_bytes(rng, attempt, size))) is None:
        attempt += 1
    return number


def _bytes_for(limit: int) -> int:
    return limit.bit_length() // 8 + 2  # the spare byte makes a second attempt rare


def _uniform(limit: int, chance: bytes) -> int | None:
    """None in the last, incomplete run of ``limit`` numbers, which would favour small ones."""
    number = int.from_bytes(chance)
    remainder = number % limit
    return remainder if number - remainder + limit <= 1 << 8 * len(chance) else None


def generator(rng: Chance) -> random.Random:
    """A source for many draws. Only its ``random`` and ``getrandbits`` are alike everywhere."""
    if rng is None:
        return random.SystemRandom()
    if isinstance(rng, random.Random):
        return rng
    # Hashed, because random.Random gives the seeds 7 and -7 one stream.
    return random.Random(int.from_bytes(_random_bytes(rng, -1, 32)))


def _random_bytes(rng: Chance, attempt: int, size: int) -> bytes:
    """A seed gives the same ones for the same attempt."""
    if type(rng) is int:
        stream = b""
        while len(stream) < size:
            stream += blake2b(b"%x %x %x" % (rng, attempt, len(stream))).digest()
        return stream[:size]
    if isinstance(rng, random.Random):
        return rng.getrandbits(8 * size).to_bytes(size)
    if rng is None:
        return os.urandom(size)
    if (seed := whole(rng)) is not None:
        return _random_bytes(seed, attempt, size)
    if callable(draw := getattr(rng, "bytes", None)):
        drawn = draw(size)
        if type(drawn) is bytes and len(drawn) == size:
            return drawn
    wanted = "a random.Random, a NumPy generator, an integer seed or None"
    raise CardError(CardError.Code.BAD_RNG, f"rng must be {wanted}, not {quoted(rng)}")
