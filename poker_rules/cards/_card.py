"""One card, and cards as people type them."""

from __future__ import annotations

import operator
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import total_ordering
from typing import Any, SupportsIndex, TypeAlias, final

from .._util import quoted
from ._errors import CardError, wrong_count

RANKS = "23456789TJQKA"
SUITS = "cdhs"

SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤❤"

#: Undoes what keyboards and word processors do to plain text: long dashes, curly quotes, hard
#: spaces, full-width letters, and the selectors that make a suit an emoji.
TO_ASCII = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u2011\u2013\u2014\u2212\u2018\u2019\u201c\u201d\xa0\u202f\u3000\u3001",
    '----""""   ,',
    "\ufe0e\ufe0f",
)
_LETTERS = TO_ASCII | str.maketrans(SUIT_SYMBOLS, "cdhscdhsh")
_WORD = r"""[^\s,;.+|/()\[\]{}<>'"\u200b\ufeff-]"""
_TOKEN = rf"(?:10|[2-9tjqka])[cdhs]|{_WORD}+"


@final
@total_ordering
class Card:
    """One of the 52 cards, from text such as ``"As"``, ``"10h"`` or ``"k♦"``, or from its number.

    ``int(card)`` runs from 0 for the 2c to 51 for the As, through the suits c, d, h and s within
    each rank, and cards sort in that order. There is one object for each card.
    """

    __slots__ = ("_index",)
    _index: int

    def __new__(cls, card: Card | str | SupportsIndex) -> Card:
        if isinstance(card, Card):
            return card
        if isinstance(card, str):
            return _BY_TEXT.get(card) or _read_one(card)
        try:
            if not isinstance(card, bool) and 0 <= (index := operator.index(card)) < 52:
                return CARDS[index]
        except TypeError:
            pass
        raise _unknown(card, "give text such as 'As', or a number from 0 to 51")

    @property
    def rank(self) -> int:
        """From 2 to 14: the jack is 11, the queen 12, the king 13 and the ace 14."""
        return (self._index >> 2) + 2

    @property
    def suit(self) -> str:
        """``"c"``, ``"d"``, ``"h"`` or ``"s"``."""
        return SUITS[self._index & 3]

    def __int__(self) -> int:
        return self._index

    def __lt__(self, other: Card) -> bool:
        return self._index < other._index if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        # Not the address, so that a set of cards has the same order in every run.
        return self._index

    def __str__(self) -> str:
        return _TEXTS[self._index]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self._index,)


def _make(index: int) -> Card:
    card = object.__new__(Card)
    card._index = index
    return card


CARDS = tuple(map(_make, range(52)))
_TEXTS = tuple(rank + suit for rank in RANKS for suit in SUITS)
_BY_TEXT = {
    spelling: card
    for card, text in zip(CARDS, _TEXTS, strict=True)
    for spelling in (text, text.lower(), text.replace("T", "10"))
}

CardsLike: TypeAlias = str | Card | Iterable[Card | str | SupportsIndex]


def _unknown(value: object, advice: str) -> CardError:
    return CardError(CardError.Code.UNKNOWN_CARD, f"{quoted(value)} is not a card; {advice}")


def _read(text: str) -> list[Card]:
    with suppress(KeyError):  # the usual spelling needs no regular expression
        return [_BY_TEXT[word[i : i + 2]] for word in text.split() for i in range(0, len(word), 2)]
    cards = []
    for token in re.findall(_TOKEN, text.translate(_LETTERS), re.IGNORECASE):
        card = _BY_TEXT.get(token.lower())
        if card is None:
            raise _unknown(token, "write a rank (2 to 9, T, J, Q, K, A), then a suit (c, d, h, s)")
        cards.append(card)
    return cards


def _read_one(text: str) -> Card:
    cards = _read(text)
    if len(cards) != 1:
        message = f"{quoted(text)} is {len(cards)} cards, where one is wanted"
        raise wrong_count(message)
    return cards[0]


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Read text such as ``"As 10h, k♦ 2C"`` or ``"AsTh"``, or any iterable of single cards.

    Letters may be in either case, and suits may be symbols. Spaces, commas, dashes, brackets or
    nothing may stand between cards.

    :raises CardError: if a card is unknown or appears twice.
    """
    if isinstance(cards, Card):
        return (cards,)
    try:
        items = _read(cards) if isinstance(cards, str) else iter(cards)
    except TypeError:
        raise _unknown(cards, "give text such as 'As Kd', or a list of cards") from None
    seen: dict[int, Card] = {}
    for item in items:
        card = item if type(item) is Card else Card(item)
        if card._index in seen:
            raise CardError(CardError.Code.DUPLICATE_CARD, f"{card} appears twice")
        seen[card._index] = card
    return tuple(seen.values())


def is_one_card(value: Any) -> bool:
    try:
        Card(value)
    except CardError:
        return False
    return True


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def cards_in_row(row: bytes | memoryview) -> Sequence[int]:
    """The numbers of the cards in a row of ``evaluate_many``: seven bytes, or a mask of eight."""
    if len(row) == 7:
        return bytes(row)
    mask = int.from_bytes(row, sys.byteorder)
    return [card for card in range(64) if mask >> card & 1]
