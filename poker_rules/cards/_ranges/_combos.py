"""The 1,326 combinations of two cards.

Inside the library a *combo* is one int: the two ranks, higher first, in four bits each, then their
suits in two bits each. Combos of the same two ranks therefore sort next to each other.
"""

from __future__ import annotations

from functools import cache

from ..._util import quoted
from .._card import CARDS, Card, parse_cards
from .._errors import wrong_count

#: The 1,326 pairs of cards, each with the higher first. The cards ``a > b`` are at
#: ``int(a) * (int(a) - 1) // 2 + int(b)``.
COMBOS: tuple[tuple[Card, Card], ...] = tuple(
    [(high, low) for below, high in enumerate(CARDS) for low in CARDS[:below]]
)


def combo_of(first: int, second: int) -> int:
    high, low = max(first, second), min(first, second)
    return high >> 2 << 8 | low >> 2 << 4 | (high & 3) << 2 | low & 3


@cache
def listed_combos() -> tuple[int, ...]:
    """The combo of each pair in ``COMBOS``."""
    return tuple([combo_of(high._index, low._index) for high, low in COMBOS])


@cache
def all_combos() -> dict[int, tuple[int, int]]:
    """The two cards of each combo, in order of combo."""
    pairs = ((high._index, low._index) for high, low in COMBOS)
    return dict(sorted(zip(listed_combos(), pairs, strict=True)))


@cache
def any_two() -> dict[int, float]:
    """The weights of a random hand, shared by every such range."""
    return dict.fromkeys(all_combos(), 1.0)


@cache
def combos_with(card: int) -> tuple[int, ...]:
    return tuple(combo_of(card, other) for other in range(52) if other != card)


def one_combo(cards: object) -> int:
    hand = parse_cards(cards)  # type: ignore[arg-type]
    if len(hand) != 2:
        message = f"a starting hand is two cards, but {quoted(cards)} is {len(hand)}"
        raise wrong_count(message)
    return combo_of(hand[0]._index, hand[1]._index)
