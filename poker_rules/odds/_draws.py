"""What one hand may become."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from .._util import quoted
from ..cards import (
    Card,
    CardError,
    CardsLike,
    Category,
    HandRank,
    Range,
    Ranking,
    evaluate,
    parse_cards,
)
from ..cards._internal import CARDS, STANDARD, RangeLike, is_one_card
from ._errors import bad_option
from ._exact import Count
from ._jobs import Runner
from ._spot import spot_of

_OF_ONE_RANK = (
    Category.ONE_PAIR,
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.FOUR_OF_A_KIND,
)


def category_chances(
    hand: RangeLike, board: CardsLike = "", *, dead: CardsLike = "", ranking: Ranking = STANDARD
) -> dict[Category, float]:
    """The exact chance that a hand, or a hand from a range, ends in each category on the river.

    :raises CardError: if a card or the range cannot be read, or they cannot all be dealt.
    """
    spot = spot_of([hand], board, dead, ranking)
    tally = Count(spot).run(Runner())
    weights: dict[Category, list[float]] = {category: [] for category in Category}
    for value, weight in enumerate(tally):
        if weight:
            weights[spot.evaluator.ranks[value].category].append(weight)
    total = math.fsum(tally)
    return {category: math.fsum(parts) / total for category, parts in weights.items()}


def outs(
    hand: RangeLike,
    board: CardsLike,
    *,
    against: RangeLike = (),
    splits: bool = False,
    dead: CardsLike = "",
    ranking: Ranking = STANDARD,
) -> tuple[Card, ...]:
    """The cards that would help a hand if dealt next on a flop or turn, highest first.

    Against known hands, an out puts the hand ahead of them all; one that is ahead already has
    none. With no opponent given, an out lifts the hand to a better category, unless it only pairs
    the board or makes a board that plays for everyone.

    :param against: The opponents' two cards each, or one opponent's two cards.
    :param splits: Also count the cards that bring a losing hand level.
    :raises CardError: if a card cannot be read or appears twice, or a count is wrong.
    """
    if not isinstance(splits, bool):
        raise bad_option("splits", "True or False", splits)
    hands = [_two_cards(each) for each in (hand, *_opponents(against))]
    board = parse_cards(board)
    if len(board) not in (3, 4):
        message = f"outs need a board of three or four cards, not {len(board)}"
        raise CardError(CardError.Code.WRONG_COUNT, message)
    spot = spot_of(hands, board, dead, ranking)
    unseen = [CARDS[card] for card in sorted(spot.stub - spot.held, reverse=True)]
    if len(hands) == 1:
        return tuple(card for card in unseen if _improves(hands[0], board, card, ranking))
    now = _standing(hands, board, ranking)
    to_beat = now if splits else max(now, 0)
    return tuple(card for card in unseen if _standing(hands, (*board, card), ranking) > to_beat)


def _opponents(against: Any) -> list[RangeLike]:
    if isinstance(against, str | Range):
        return [against]
    try:
        listed = list(against)
    except TypeError:
        raise bad_option("against", "a list of hands, such as ['QsQd']", against) from None
    return [listed] if listed and is_one_card(listed[0]) else listed


def _two_cards(hand: RangeLike) -> list[Card]:
    if len(held := Range(hand)) != 1:
        message = f"outs need two known cards for each player, not {quoted(str(held))}"
        raise CardError(CardError.Code.WRONG_COUNT, message)
    return list(*held)


def _standing(hands: list[list[Card]], board: Sequence[Card], ranking: Ranking) -> int:
    """Whether the first hand is ahead (1), level (0) or behind (-1)."""
    mine, *others = (evaluate([*hole, *board], ranking=ranking) for hole in hands)
    return (mine > max(others)) - (mine < max(others))


def _improves(hole: list[Card], board: Sequence[Card], card: Card, ranking: Ranking) -> bool:
    def rank(*cards: Card) -> HandRank:
        return evaluate(cards, ranking=ranking)

    before, after = rank(*hole, *board), rank(*hole, *board, card)
    if after <= before or after.category is before.category:
        return False
    if after.category in _OF_ONE_RANK:
        return card.rank in (hole[0].rank, hole[1].rank)
    return len(board) == 3 or after > rank(*board, card)
