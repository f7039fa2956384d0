"""Number the hands so that those which differ only by the names of their suits share a number.

Each suit is described by its *shape*, how many hole cards and board cards it has, and by a *choice*
that says which ranks those are. A hand is four such suits in no order. Hands are numbered by their
four shapes first, and then by the multiset of choices for each shape. The method is that of Kevin
Waugh, "A Fast and Optimal Hand Isomorphism Algorithm" (2013).
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple, TypeAlias

from .._util import checked_count
from ..cards import Card, CardsLike, parse_cards
from ..cards._internal import CARDS, wrong_count
from ._errors import refuse_option

Shape: TypeAlias = tuple[int, int]


class _Group(NamedTuple):
    """The suits of a hand that have one shape."""

    shape: Shape
    suits: int
    multisets: int


class _Numbering(NamedTuple):
    """For one size of board: each way to shape the four suits, and its first number."""

    places: dict[tuple[Shape, ...], int]
    groups: list[list[_Group]]
    starts: list[int]  # and last, the number of classes


@cache
def _numbering(board_size: int) -> _Numbering:
    shapes = list(product(range(3), range(board_size + 1)))
    layouts = [
        layout
        for layout in combinations_with_replacement(shapes, 4)
        if tuple(map(sum, zip(*layout, strict=True))) == (2, board_size)
    ]
    groups = [[_group(*each) for each in Counter(layout).items()] for layout in layouts]
    starts = accumulate((prod(group.multisets for group in each) for each in groups), initial=0)
    return _Numbering({layout: i for i, layout in enumerate(layouts)}, groups, list(starts))


def _group(shape: Shape, suits: int) -> _Group:
    choices = comb(13, shape[0]) * comb(13 - shape[0], shape[1])
    return _Group(shape, suits, comb(choices + suits - 1, suits))


def _number_of(rising: Sequence[int]) -> int:
    """The place of a set of numbers among all sets of its size, in colexicographic order."""
    return sum(map(comb, rising, range(1, 6)))


def _set_at(number: int, size: int) -> list[int]:
    """The inverse of :func:`_number_of`."""
    rising: list[int] = []
    for place in range(size, 0, -1):
        largest = bisect(range(number + place + 1), number, key=lambda n: comb(n, place)) - 1
        number -= comb(largest, place)
        rising.insert(0, largest)
    return rising


def canonical_index(hole: CardsLike, board: CardsLike = "") -> int:
    """A number that two hold'em hands share exactly when renaming suits turns one into the other.

    The order of the cards within the hole, and within the board, does not matter. For each size
    of board the numbers run from 0 without gaps, up to :func:`canonical_count`.

    :raises CardError: if a card is unknown or repeated, or a count is wrong.
    """
    hole, board = parse_cards(hole), parse_cards(board)
    if len(hole) != 2 or len(board) > 5:
        given = f"{len(hole)} and {len(board)}"
        raise wrong_count(f"give two hole cards and a board of up to five, not {given}")
    if hole[0] in board or hole[1] in board:
        parse_cards(hole + board)  # names the card
    ranks: list[tuple[list[int], list[int]]] = [([], []) for _ in range(4)]
    for card in sorted(map(int, hole)):
        ranks[card & 3][0].append(card >> 2)
    for card in sorted(map(int, board)):
        held, shared = ranks[card & 3]
        shared.append((card >> 2) - bisect(held, card >> 2))  # among the ranks that are not held
    suits = [
        ((len(held), len(shared)), _number_of(shared) * comb(13, len(held)) + _number_of(held))
        for held, shared in ranks
    ]
    shapes, choices = zip(*sorted(suits), strict=True)
    numbering = _numbering(len(board))
    place = numbering.places[shapes]
    number, unread = 0, iter(choices)
    for group in numbering.groups[place]:
        # Adding 0, 1, 2, ... turns a sorted multiset into a set.
        spread = [next(unread) + step for step in range(group.suits)]
        number = number * group.multisets + _number_of(spread)
    return numbering.starts[place] + number


def canonical_count(board_size: int = 0) -> int:
    """How many numbers :func:`canonical_index` gives with a board of this size, from 0 to 5."""
    return _numbering(checked_count(board_size, "board_size", refuse_option, 0, 5)).starts[-1]


def canonical_hand(index: int, board_size: int = 0) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Hole cards and a board of this size, each highest first, that have this canonical index.

    :raises OddsError: if the index or the size is out of range.
    """
    number = checked_count(index, "index", refuse_option, 0, canonical_count(board_size) - 1)
    numbering = _numbering(board_size)
    place = bisect(numbering.starts, number) - 1
    number -= numbering.starts[place]
    hole: list[Card] = []
    board: list[Card] = []
    suits = [0, 1, 2, 3]
    for (in_hole, on_board), count, multisets in reversed(numbering.groups[place]):
        number, multiset = divmod(number, multisets)
        for step, spread in enumerate(_set_at(multiset, count)):
            shared, held = divmod(spread - step, comb(13, in_hole))
            cards = CARDS[suits.pop() :: 4]
            hole += [cards[rank] for rank in _set_at(held, in_hole)]
            others = [card for card in cards if card not in hole]
            board += [others[rank] for rank in _set_at(shared, on_board)]
    return tuple(sorted(hole, reverse=True)), tuple(sorted(board, reverse=True))
