"""What a hand is worth."""

from __future__ import annotations

from _thread import allocate_lock
from functools import cache
from typing import Any, final
from weakref import WeakValueDictionary

from ._backends import standard_example
from ._card import CARDS, RANKS
from ._errors import CardError
from ._fives import Category, Label, label_of, lows
from ._rankings import STANDARD

_STANDARD, _LOW = "StandardRanking", "Low"


@final
class HandRank:
    """What the best five cards of a hand are worth: the higher rank wins, and equal ranks split.

    :func:`evaluate` makes them, one object for each value. ``int(rank)`` runs from 1, and to 7462
    in the standard ranking; ``str(rank)`` is a name such as "Full house, kings over fours". Ranks
    of different rankings are never equal, and to order them raises :class:`CardError`. Lows count
    as a ranking of their own.
    """

    __slots__ = ("__weakref__", "_label", "_order", "_value")
    _value: int
    _order: str  # the ranking's name, then a digest of its table
    _label: Label | None

    def __new__(cls, *args: object) -> HandRank:
        raise TypeError("a HandRank comes from evaluate()")

    @property
    def category(self) -> Category:
        """The kind of hand. A low is ``HIGH_CARD``, since straights and flushes do not count."""
        return (self._label or self._find_label()).category

    @property
    def card_ranks(self) -> tuple[int, ...]:
        """The five cards' ranks, most significant first. An ace is 14 even where it plays low.

        Where a plug-in ties unlike hands, these are only the leading ranks that all of them share.
        """
        return (self._label or self._find_label()).card_ranks

    @property
    def is_low(self) -> bool:
        """Whether this is the low hand of a high-low game."""
        return self._order == _LOW

    def _find_label(self) -> Label:
        # Naming all 7,462 standard ranks at import would take longer than the rest of it.
        five = [CARDS[card] for card in standard_example(self._value)]
        self._label = label_of(five, STANDARD.judge(five)[0])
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
        return (self._label or self._find_label()).name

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


#: By value. No hand has the value 0.
STANDARD_RANKS = tuple([_make(_STANDARD, value, None) for value in range(7463)])
_interned: WeakValueDictionary[tuple[str, int], HandRank] = WeakValueDictionary()
_interning = allocate_lock()


def _standard_rank(value: int) -> HandRank:
    return STANDARD_RANKS[value]


def interned_rank(order: str, value: int, label: Label) -> HandRank:
    with _interning:
        return _interned.setdefault((order, value), _make(order, value, label))


@cache
def low_rank(value: int) -> HandRank:
    """The rank, such as "Low, 6-4-3-2-A", of a value that ``Evaluator.low`` gave."""
    ranks = tuple([14 if rank == 1 else rank for rank in lows()[value - 1]])
    name = "-".join(RANKS[rank - 2] for rank in ranks)
    return interned_rank(_LOW, value, Label(Category.HIGH_CARD, f"Low, {name}", ranks))
