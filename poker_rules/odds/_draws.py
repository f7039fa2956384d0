"""What one hand may become."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias

from .._util import quoted
from ..cards import Card, CardsLike, Category, HandRank, Range, Ranking, parse_cards
from ..cards._internal import CARDS, STANDARD, RangeLike, is_one_card, wrong_count
from ..rules import Variant
from ..rules._internal import HOLDEM
from ._errors import bad_option, unsupported
from ._exact import quickest_count
from ._jobs import Runner
from ._spot import checked_variant, read_hand, spot_of

Cards: TypeAlias = tuple[Card, ...]
Ranker: TypeAlias = Callable[[Cards, Cards], HandRank]

_OF_ONE_RANK = (
    Category.ONE_PAIR,
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.FOUR_OF_A_KIND,
)


def category_chances(
    hand: RangeLike,
    board: CardsLike = "",
    *,
    dead: CardsLike = "",
    ranking: Ranking = STANDARD,
    variant: Variant = HOLDEM,
) -> dict[Category, float]:
    """The exact chance that a hand, or a hand from a range, ends in each category on the river.

    In high-low these are the high hand's chances.

    :raises CardError: if a card or the range cannot be read, or they cannot all be dealt.
    :raises OddsError: for a game of two boards, or a range in any game but hold'em.
    """
    variant = _on_one_board(variant, "chances of categories")
    spot = spot_of([read_hand(hand, variant)], board, dead, ranking, variant)
    if not spot.is_holdem and not spot.known[0]:
        raise unsupported(f"chances of categories in {variant.name} need a known hand")
    tally = quickest_count(spot).run(Runner())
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
    variant: Variant = HOLDEM,
) -> tuple[Card, ...]:
    """The cards that would help a hand if dealt next on a flop or turn, highest first.

    Against known hands, an out puts the hand ahead of them all; one that is ahead already has
    none. With no opponent given, an out lifts the hand to a better category, unless it only pairs
    the board or makes a board that plays for everyone.

    :param against: Each opponent's cards, or one opponent's cards.
    :param splits: Also count the cards that bring a losing hand level.
    :raises CardError: if a card cannot be read or appears twice, or a count is wrong.
    :raises OddsError: for high-low or a game of two boards, where nobody need be ahead.
    """
    if not isinstance(splits, bool):
        raise bad_option("splits", "True or False", splits)
    variant = _on_one_board(variant, "outs")
    if variant.low:
        raise unsupported(f"outs are not defined in {variant.name}, where a pot has two winners")
    hands = [_known(each, variant) for each in (hand, *_opponents(against))]
    board = parse_cards(board)
    if len(board) not in (3, 4):
        message = f"outs need a board of three or four cards, not {len(board)}"
        raise wrong_count(message)
    spot = spot_of(hands, board, dead, ranking, variant)
    if variant.must_play and variant.must_play + len(board) < 5:
        raise unsupported(f"outs in this {variant.name} need the turn: no hand is made before it")

    def rank(hole: Cards, board: Cards) -> HandRank:
        return spot.evaluator.ranks[spot.evaluator.high(hole, board, variant.must_play)]

    unseen = [CARDS[card] for card in sorted(spot.stub - spot.held, reverse=True)]
    if len(hands) == 1:
        return tuple(card for card in unseen if _improves(hands[0], board, card, rank, variant))
    now = _standing(hands, board, rank)
    to_beat = now if splits else max(now, 0)
    return tuple(card for card in unseen if _standing(hands, (*board, card), rank) > to_beat)


def _on_one_board(variant: Variant, what: str) -> Variant:
    if (variant := checked_variant(variant)).boards > 1:
        advice = "ask about each board with boards=1, and the other's cards as dead"
        raise unsupported(f"{what} are of one board, but {variant.name} has two: {advice}")
    return variant


def _opponents(against: Any) -> list[RangeLike]:
    if isinstance(against, str | Range):
        return [against]
    try:
        listed = list(against)
    except TypeError:
        raise bad_option("against", "a list of hands, such as ['QsQd']", against) from None
    return [listed] if listed and is_one_card(listed[0]) else listed


def _known(hand: RangeLike, variant: Variant) -> Cards:
    if isinstance(held := read_hand(hand, variant), Range):
        count = "two" if variant.kept == 2 else variant.kept
        message = f"outs need {count} known cards for each player, not {quoted(str(held))}"
        raise wrong_count(message)
    return held


def _standing(hands: list[Cards], board: Cards, rank: Ranker) -> int:
    """Whether the first hand is ahead (1), level (0) or behind (-1)."""
    mine, *others = (rank(hole, board) for hole in hands)
    return (mine > max(others)) - (mine < max(others))


def _improves(hole: Cards, board: Cards, card: Card, rank: Ranker, variant: Variant) -> bool:
    before, after = rank(hole, board), rank(hole, (*board, card))
    if after <= before or after.category is before.category:
        return False
    if after.category in _OF_ONE_RANK:
        return any(card.rank == held.rank for held in hole)
    board_may_play = len(board) == 4 and variant.must_play is None
    return not board_may_play or after > rank((), (*board, card))
