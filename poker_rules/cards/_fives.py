"""Hands of five cards: which may be played, their categories and names, and the order of lows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeVar, final

from ._card import Card

T = TypeVar("T")


@final
class Category(IntEnum):
    """The ten kinds of hand, from worst to best in the standard ranking.

    Another ranking may order them otherwise, so compare hands by :class:`HandRank`.
    """

    HIGH_CARD = 1
    ONE_PAIR = 2
    TWO_PAIR = 3
    THREE_OF_A_KIND = 4
    STRAIGHT = 5
    FLUSH = 6
    FULL_HOUSE = 7
    FOUR_OF_A_KIND = 8
    STRAIGHT_FLUSH = 9
    ROYAL_FLUSH = 10

    def __str__(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Label(NamedTuple):
    """What is said of a hand."""

    category: Category
    name: str
    card_ranks: tuple[int, ...]


#: By ``Card.rank``.
RANK_NAMES = "- - two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_PLURALS = [name + ("es" if name == "six" else "s") for name in RANK_NAMES]
_NAMES = {
    Category.HIGH_CARD: "High card, {top}",
    Category.ONE_PAIR: "One pair, {tops}",
    Category.TWO_PAIR: "Two pair, {tops} and {seconds}",
    Category.THREE_OF_A_KIND: "Three of a kind, {tops}",
    Category.STRAIGHT: "Straight, {top} high",
    Category.FLUSH: "Flush, {top} high",
    Category.FULL_HOUSE: "Full house, {tops} over {seconds}",
    Category.FOUR_OF_A_KIND: "Four of a kind, {tops}",
    Category.STRAIGHT_FLUSH: "Straight flush, {top} high",
    Category.ROYAL_FLUSH: "Royal flush",
}


def playable_fives(
    hole: tuple[T, ...], board: tuple[T, ...], must_play: int | None
) -> Iterator[tuple[T, ...]]:
    """Any five of the cards, or those with exactly ``must_play`` of the hole cards."""
    if must_play is None:
        return combinations(hole + board, 5)
    return (
        own + shared
        for own in combinations(hole, must_play)
        for shared in combinations(board, 5 - must_play)
    )


def by_significance(five: Sequence[Card], category: Category) -> tuple[Card, ...]:
    """Larger groups first, then higher ranks; an ace that ends a straight from below goes last."""
    ranks = [card.rank for card in five]
    cards = sorted(five, key=lambda card: (-ranks.count(card.rank), -card.rank))
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) and 14 in ranks and 13 not in ranks:
        cards.append(cards.pop(0))
    return tuple(cards)


def label_of(five: Sequence[Card], category: Category) -> Label:
    ranks = tuple([card.rank for card in by_significance(five, category)])
    top, second = ranks[0], ranks[3]
    words = {"top": RANK_NAMES[top], "tops": _PLURALS[top], "seconds": _PLURALS[second]}
    return Label(category, _NAMES[category].format_map(words), ranks)


def ace_low(rank: int) -> int:
    return 1 if rank == 14 else rank


@cache
def lows() -> tuple[tuple[int, ...], ...]:
    """Every five different ranks, highest first and the ace as 1, from the worst low to the best.

    A low's value is its place here, from 1. Lows compare from the top card down.
    """
    return tuple(combinations(range(13, 0, -1), 5))
