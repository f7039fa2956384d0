"""The Python back end. It gives the C one's values, and fills its tables as hands come up."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from functools import cache, cached_property, reduce
from itertools import combinations
from operator import or_
from typing import TypeVar

from .._card import CARDS, Card, cards_in_row
from .._fives import ace_low, lows, playable_fives
from .._rankings import STANDARD
from ._ranked_hands import RankedHands, ranked_hands

Function = TypeVar("Function", bound=Callable[..., object])

# A hand is the sum of its cards: an octal digit counts each rank, a hexadecimal digit each suit,
# and above those each card has a bit of its own.
_SUITS_AT, _CARDS_AT = 40, 56
_RANK_COUNTS = (1 << _SUITS_AT) - 1
_KEYS = {
    card: 8 ** (card // 4) + (16 ** (card % 4) << _SUITS_AT) + (1 << _CARDS_AT + card)
    for card in range(52)
}
_LOW_BITS = {card: 1 << ace_low(card.rank) for card in CARDS}


def _flush_flags(hand: int) -> int:
    """Adding three to each suit's count carries into its top bit from five cards up."""
    return ((hand >> _SUITS_AT) + 0x3333) & 0x8888


def _kind(five: int) -> tuple[int, bool]:
    return five & _RANK_COUNTS, _flush_flags(five) != 0


@cache
def _standard_hands() -> RankedHands:
    return ranked_hands(STANDARD)


@cache
def _low_values() -> dict[int, int]:
    """By the five ranks, a bit each."""
    return {sum(1 << rank for rank in low): value for value, low in enumerate(lows(), 1)}


def standard_example(value: int) -> bytes:
    """Five cards that have this value in the standard ranking."""
    return _standard_hands().hands[value - 1]


def with_direct_entry(evaluate: Function, ranks: Sequence[object]) -> Function:
    """Only the C back end has one."""
    return evaluate


class Tables:
    """One ranking, ready to look up: by default the standard one.

    Threads that race to fill an entry write the same value, so there is no lock.
    """

    def __init__(self, ranked: RankedHands | None = None) -> None:
        self._ranked = ranked
        self._keys = {card: _KEYS[card] for card in ranked.deck} if ranked else _KEYS
        self._unsuited: dict[int, int] = {}

    @cached_property
    def _fives(self) -> dict[tuple[int, bool], int]:
        ranked = self._ranked or _standard_hands()
        kinds = (_kind(sum(map(_KEYS.__getitem__, hand))) for hand in ranked.hands)
        return dict(zip(kinds, ranked.values, strict=True))

    @cached_property
    def _flush_can_hurt(self) -> bool:
        """As in lowball, where five of a suit may best be broken up."""
        fives = self._fives
        return any(fives.get((counts, False), 0) > value for (counts, _), value in fives.items())

    def _best_unsuited(self, counts: int, size: int) -> int:
        value = self._unsuited.get(counts)
        if value is None:
            if size == 5:
                value = self._fives.get((counts, False), 0)  # some decks have it only suited
            else:
                held = (1 << digit for digit in range(0, 39, 3) if counts >> digit & 7)
                value = max(self._best_unsuited(counts - rank, size - 1) for rank in held)
            self._unsuited[counts] = value
        return value

    def unsuited(self, cards: Sequence[int]) -> int:
        """The value of distinct cards if no five of them shared a suit."""
        return self._best_unsuited(sum(map(_KEYS.__getitem__, cards)) & _RANK_COUNTS, len(cards))

    def rank(self, cards: Sequence[int]) -> int:
        """The value of five to seven cards, or 0 if they are not a hand."""
        try:
            keys = [self._keys[card] for card in cards]
        except KeyError:
            return 0
        hand = sum(keys)
        if not 5 <= (hand >> _CARDS_AT).bit_count() == len(keys) <= 7:
            return 0
        flags = _flush_flags(hand)
        if flags and self._flush_can_hurt:
            return max(self._fives[_kind(sum(five))] for five in combinations(keys, 5))
        value = self._best_unsuited(hand & _RANK_COUNTS, len(keys))
        if flags:
            suited = [key & _RANK_COUNTS for key in keys if key >> _SUITS_AT & flags >> 3]
            return max(value, *[self._fives[sum(five), True] for five in combinations(suited, 5)])
        return value

    def high(self, hole: tuple[Card, ...], board: tuple[Card, ...], must_play: int | None) -> int:
        cards = [card._index for card in hole + board]
        if must_play is None and len(cards) <= 7:
            return self.rank(cards)
        if not self._can_be_dealt(cards):
            return 0
        keys = tuple([_KEYS[card] for card in cards])
        fives = playable_fives(keys[: len(hole)], keys[len(hole) :], must_play)
        return max([self._fives[_kind(sum(five))] for five in fives], default=0)

    def low(
        self, hole: tuple[Card, ...], board: tuple[Card, ...], must_play: int | None, qualifier: int
    ) -> int:
        if not self._can_be_dealt([card._index for card in hole + board]):
            return 0
        own, shared = (
            tuple({_LOW_BITS[card] for card in cards if _LOW_BITS[card] <= 1 << qualifier})
            for cards in (hole, board)
        )
        fives = playable_fives(own, shared, must_play)
        return max([_low_values().get(reduce(or_, five), 0) for five in fives], default=0)

    def _can_be_dealt(self, cards: list[int]) -> bool:
        return len(self._keys.keys() & cards) == len(cards)

    def rank_many(
        self, hands: memoryview, width: int, values: array[int], vector: bool = True
    ) -> int:
        for row in range(len(values)):
            cards = cards_in_row(hands[row * width : (row + 1) * width])
            values[row] = self.rank(cards) if len(cards) == 7 else 0
            if not values[row]:
                return row
        return len(values)
