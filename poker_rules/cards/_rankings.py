"""The ranking protocol, and the two rankings that come with the library."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Protocol, final, runtime_checkable

from .._util import frozen, quoted
from ._card import CARDS, Card
from ._errors import CardError
from ._fives import Category


@runtime_checkable
class Ranking(Protocol):
    """A deck, and an order of the five-card hands in it.

    The library asks about each kind of hand when it first meets a ranking, and compiles the
    answers into the evaluator's tables. So a ranking must not change once used, and rankings
    that are equal must answer alike; a frozen dataclass does both.
    """

    @property
    def deck(self) -> Collection[Card]:
        """The cards in play: seven or more, in any order."""

    def judge(self, cards: Sequence[Card], /) -> tuple[Category, int | tuple[int, ...]]:
        """The category of exactly five cards, highest rank first, and their strength.

        Only the strength decides: the greater wins and equals split. It is an integer, or a tuple
        of integers that is compared from the left. It may depend on the cards' ranks and on
        whether all five share a suit, but on nothing else about suits.
        """


_BY_GROUPS = {
    (1, 1): Category.HIGH_CARD,
    (2, 1): Category.ONE_PAIR,
    (2, 2): Category.TWO_PAIR,
    (3, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}


def _classify(cards: Sequence[Card], lowest: int) -> tuple[Category, tuple[int, ...]]:
    """The category, and the ranks that break ties within it, in a deck from ``lowest`` up."""
    held = [card.rank for card in cards]
    groups = sorted([(held.count(rank), rank) for rank in set(held)], reverse=True)
    ranks = tuple([rank for _, rank in groups])
    if len(ranks) < 5:
        return _BY_GROUPS[groups[0][0], groups[1][0]], ranks
    if ranks[:2] == (14, lowest + 3):  # the ace is low only under the deck's four lowest ranks
        ranks = (*ranks[1:], lowest - 1)
    straight = ranks[0] - ranks[4] == 4
    if len({card.suit for card in cards}) > 1:
        return Category.STRAIGHT if straight else Category.HIGH_CARD, ranks
    if not straight:
        return Category.FLUSH, ranks
    return Category.ROYAL_FLUSH if ranks[0] == 14 else Category.STRAIGHT_FLUSH, ranks


@final
@frozen()
class StandardRanking:
    """The 52-card deck and the usual order of hands."""

    @property
    def deck(self) -> tuple[Card, ...]:
        """All 52 cards."""
        return CARDS

    def judge(self, cards: Sequence[Card], /) -> tuple[Category, tuple[int, ...]]:
        """The category, and a strength of that category's number, then the ranks in turn."""
        category, ranks = _classify(cards, lowest=2)
        return category, (int(category), *ranks)

    def __str__(self) -> str:
        return "The deck has 52 cards and hands rank in the usual order."


@final
@frozen(kw_only=True)
class ShortDeck:
    """Six to ace. A flush beats a full house, and A-6-7-8-9 is the lowest straight."""

    #: Whether three of a kind beats a straight. In the WSOP's rules it does not.
    trips_beat_straight: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.trips_beat_straight, bool):
            given = quoted(self.trips_beat_straight)
            message = f"trips_beat_straight must be true or false, not {given}"
            raise CardError(CardError.Code.WRONG_RANKING, message)

    @property
    def deck(self) -> tuple[Card, ...]:
        """The 36 cards from the sixes up."""
        return tuple(card for card in CARDS if card.rank >= 6)

    def judge(self, cards: Sequence[Card], /) -> tuple[Category, tuple[int, ...]]:
        """The category, and a strength of that category's place, then the ranks in turn."""
        category, ranks = _classify(cards, lowest=6)
        swaps = {Category.FLUSH: Category.FULL_HOUSE, Category.FULL_HOUSE: Category.FLUSH}
        if self.trips_beat_straight:
            swaps[Category.STRAIGHT] = Category.THREE_OF_A_KIND
            swaps[Category.THREE_OF_A_KIND] = Category.STRAIGHT
        return category, (int(swaps.get(category, category)), *ranks)

    def __str__(self) -> str:
        middle = "a straight beats three of a kind"
        if self.trips_beat_straight:
            middle = "three of a kind beats a straight"
        return (
            "Short deck: 36 cards, six to ace. A-6-7-8-9 is the lowest straight, "
            f"a flush beats a full house, and {middle}."
        )


STANDARD = StandardRanking()
