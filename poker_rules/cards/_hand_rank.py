"""What a hand is worth, and what it is called."""

from __future__ import annotations

from _thread import allocate_lock
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, TypeAlias, final
from weakref import WeakValueDictionary

from ._card import Card
from ._errors import CardError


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


Label: TypeAlias = tuple[Category, str]

_ONE = "- - two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
RANK_NAMES = _ONE
_MANY = [name + ("es" if name == "six" else "s") for name in _ONE]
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


def by_significance(five: Sequence[Card], category: Category) -> tuple[Card, ...]:
    """Larger groups first, then higher ranks; an ace that ends a straight from below goes last."""
    ranks = [card.rank for card in five]
    cards = sorted(five, key=lambda card: (-ranks.count(card.rank), -card.rank))
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) and 14 in ranks and 13 not in ranks:
        cards.append(cards.pop(0))
    return tuple(cards)


def name_of(five: Sequence[Card], category: Category) -> str:
    cards = by_significance(five, category)
    top, second = cards[0].rank, cards[3].rank
    return _NAMES[category].format(top=_ONE[top], tops=_MANY[top], seconds=_MANY[second])


@final
class HandRank:
    """What the best five cards of a hand are worth: the higher rank wins, and equal ranks split.

    :func:`evaluate` makes them, one object for each value. ``int(rank)`` runs from 1, and to 7462
    in the standard ranking; ``str(rank)`` is a name such as "Full house, kings over fours". Ranks
    of different rankings are never equal, and to order them raises :class:`CardError`.
    """

    __slots__ = ("__weakref__", "_label", "_order", "_value")
    _value: int
    _order: str  # the ranking's name, then a digest of its table
    _label: Label | None

    def __new__(cls, *args: object) -> HandRank:
        raise TypeError("a HandRank comes from evaluate()")

    @property
    def category(self) -> Category:
        """The kind of hand."""
        return (self._label or self._find_label())[0]

    def _find_label(self) -> Label:
        # Naming all 7,462 standard ranks at import would take longer than the rest of it.
        from ._ranking import standard_label

        self._label = standard_label(self._value)
        return self._label

    def _refuse(self, other: object) -> Any:
        if not isinstance(other, HandRank):
            return NotImplemented
        first, second = (rank._order.partition(" ")[0] for rank in (self, other))
        message = f"cannot order ranks of two different rankings ({first} and {second})"
        raise CardError(CardError.Code.WRONG_RANKING, message)

    def __lt__(self, other: HandRank) -> bool:
        if type(other) is HandRank and self._order == other._order:
            return self._value < other._value
        return self._refuse(other)  # type: ignore[no-any-return]

    def __le__(self, other: HandRank) -> bool:
        if type(other) is HandRank and self._order == other._order:
            return self._value <= other._value
        return self._refuse(other)  # type: ignore[no-any-return]

    def __gt__(self, other: HandRank) -> bool:
        if type(other) is HandRank and self._order == other._order:
            return self._value > other._value
        return self._refuse(other)  # type: ignore[no-any-return]

    def __ge__(self, other: HandRank) -> bool:
        if type(other) is HandRank and self._order == other._order:
            return self._value >= other._value
        return self._refuse(other)  # type: ignore[no-any-return]

    def __int__(self) -> int:
        return self._value

    def __str__(self) -> str:
        return (self._label or self._find_label())[1]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"<HandRank {self._value}: {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle holds no plug-in, so it loads where the plug-in's class does not exist.
        if self._order == _STANDARD:
            return _standard_rank, (self._value,)
        return interned_rank, (self._order, self._value, self._label)


def _make(order: str, value: int, label: Label | None) -> HandRank:
    rank = object.__new__(HandRank)
    rank._order, rank._value, rank._label = order, value, label
    return rank


_STANDARD = "StandardRanking"
#: By value. No hand has the value 0.
STANDARD_RANKS = tuple([_make(_STANDARD, value, None) for value in range(7463)])
_interned: WeakValueDictionary[tuple[str, int], HandRank] = WeakValueDictionary()
_interning = allocate_lock()


def _standard_rank(value: int) -> HandRank:
    return STANDARD_RANKS[value]


def interned_rank(order: str, value: int, label: Label) -> HandRank:
    with _interning:
        return _interned.setdefault((order, value), _make(order, value, label))
