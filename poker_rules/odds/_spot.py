"""A question of odds, checked once so that the loops can trust it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from .._util import quoted
from ..cards import BACKEND, Card, CardError, CardsLike, Range, Ranking, parse_cards
from ..cards._internal import Evaluator, RangeLike, evaluator_for, spell

if TYPE_CHECKING or BACKEND == "c":
    from ..cards._native import Kernel
else:
    from ._plain import Kernel

__all__ = ["Kernel", "Spot", "spot_of"]


class Spot(NamedTuple):
    evaluator: Evaluator
    board: frozenset[int]
    #: The deck less the board and the dead cards: enough for every player and a whole board.
    stub: frozenset[int]
    #: The part of the stub that belongs to players who have only one hand.
    held: frozenset[int]
    #: For each player the weight of each combo, in order of combo; none is empty or off the stub.
    ranges: Sequence[Mapping[int, float]]

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    def kernel(self) -> Kernel:
        board, stub = (sum(1 << card for card in cards) for cards in (self.board, self.stub))
        return Kernel(self.evaluator.tables, board, stub, self.ranges)


def spot_of(
    hands: Sequence[RangeLike], board: CardsLike, dead: CardsLike, ranking: Ranking
) -> Spot:
    evaluator = evaluator_for(ranking)
    board, dead = parse_cards(board), parse_cards(dead)
    if len(board) > 5:
        message = f"a board is at most five cards, not {len(board)} ({spell(board)})"
        raise CardError(CardError.Code.WRONG_COUNT, message)
    ranges = list(map(Range, hands))
    held: list[Card] = [card for hand in ranges if len(hand) == 1 for card in next(iter(hand))]
    seen = evaluator.indexes(parse_cards([*held, *board, *dead]))
    unseen = set(evaluator.deck).difference(seen)
    needed = 2 * len(ranges) - len(held) + 5 - len(board)
    if len(unseen) < needed:
        message = f"the deal needs {needed} more cards, but only {len(unseen)} are left"
        raise CardError(CardError.Code.WRONG_COUNT, message)
    # Nine random opponents share one mapping, and so the work on it.
    distinct = {id(hand._weights): hand for hand in ranges}
    live = {key: _live_part(hand, unseen) for key, hand in distinct.items()}
    return Spot(
        evaluator,
        board=frozenset(map(int, board)),
        stub=frozenset(unseen.union(map(int, held))),
        held=frozenset(map(int, held)),
        ranges=[live[id(hand._weights)] for hand in ranges],
    )


def _live_part(hand: Range, unseen: set[int]) -> Mapping[int, float]:
    weights = hand._weights if len(hand) == 1 else hand._within(unseen)
    if not weights:
        message = f"the range {quoted(str(hand))} has no hand among the cards that are left"
        raise CardError(CardError.Code.IMPOSSIBLE_DEAL, message)
    return weights
