"""Rank one hand."""

from __future__ import annotations

from functools import partial
from typing import overload

from .._util import checked_count
from ._backends import with_direct_entry
from ._card import Card, CardsLike, parse_cards, spell
from ._errors import CardError, wrong_count
from ._evaluator import Evaluator, evaluator_for
from ._fives import ace_low, by_significance, playable_fives
from ._hand_rank import STANDARD_RANKS, HandRank, low_rank
from ._rankings import STANDARD, Ranking


@overload
def evaluate(
    cards: CardsLike,
    *,
    board: CardsLike | None = None,
    must_play: int | None = None,
    low: None = None,
    ranking: Ranking = STANDARD,
) -> HandRank: ...
@overload
def evaluate(
    cards: CardsLike,
    *,
    board: CardsLike | None = None,
    must_play: int | None = None,
    low: int | None,
    ranking: Ranking = STANDARD,
) -> HandRank | None: ...
def evaluate(
    cards: CardsLike,
    *,
    board: CardsLike | None = None,
    must_play: int | None = None,
    low: int | None = None,
    ranking: Ranking = STANDARD,
) -> HandRank | None:
    """The rank of the best five among five to seven cards, or among hole cards and a board.

    :param board: Three to five community cards. ``cards`` are then up to six hole cards.
    :param must_play: Exactly how many hole cards play: 2 in Omaha. By default any number may.
    :param low: Rank the best low with no card above this one: 8 for eight or better. The better
        low has the higher rank, and the result is ``None`` if there is no low.
    :raises CardError: if a card is unknown, repeated or not in the deck, or a count is wrong.
    """
    evaluator = evaluator_for(ranking)
    hole, board, must_play = _checked_hand(evaluator, cards, board, must_play)
    if low is None:
        return evaluator.ranks[evaluator.high(hole, board, must_play)]
    value = evaluator.low(hole, board, must_play, _checked_qualifier(low))
    return low_rank(value) if value else None


evaluate = with_direct_entry(evaluate, STANDARD_RANKS)


def best_five(
    cards: CardsLike,
    *,
    board: CardsLike | None = None,
    must_play: int | None = None,
    low: int | None = None,
    ranking: Ranking = STANDARD,
) -> tuple[Card, ...]:
    """The five cards that :func:`evaluate` ranks, most significant first; none if there is no low.

    Where cards would serve equally well, those given first are chosen.

    :raises CardError: as :func:`evaluate` does.
    """
    evaluator = evaluator_for(ranking)
    hole, board, must_play = _checked_hand(evaluator, cards, board, must_play)
    fives = playable_fives(hole, board, must_play)
    if low is None:
        value = evaluator.high(hole, board, must_play)
        best = next(five for five in fives if evaluator.high(five, (), None) == value)
        return by_significance(best, evaluator.ranks[value].category)
    low = _checked_qualifier(low)
    if not (value := evaluator.low(hole, board, must_play, low)):
        return ()
    best = next(five for five in fives if evaluator.low(five, (), None, low) == value)
    return tuple(sorted(best, key=lambda card: ace_low(card.rank), reverse=True))


def _checked_qualifier(low: object) -> int:
    return checked_count(low, "low", partial(CardError, CardError.Code.WRONG_RANKING), 5, 13)


def _checked_hand(
    evaluator: Evaluator, cards: CardsLike, board: CardsLike | None, must_play: int | None
) -> tuple[tuple[Card, ...], tuple[Card, ...], int | None]:
    hole, board = parse_cards(cards), () if board is None else parse_cards(board)
    if board:
        parse_cards(hole + board)  # no card is in both
        _check_size(board, 3, 5, "a board is three to five cards")
        _check_size(hole, 0, 6, "a player holds at most six cards")
        _check_size(hole + board, 5, 11, "a hand and its board are five cards or more")
    elif must_play is None:
        _check_size(hole, 5, 7, "a hand is five to seven cards")
    else:
        raise wrong_count("must_play needs the community cards apart, as board=")
    if must_play is not None:
        what = f"with {len(hole)} hole cards and {len(board)} on the board, must_play"
        must_play = checked_count(must_play, what, wrong_count, 5 - len(board), min(len(hole), 5))
    evaluator.indexes(hole + board)
    return hole, board, must_play


def _check_size(cards: tuple[Card, ...], least: int, most: int, rule: str) -> None:
    if not least <= len(cards) <= most:
        raise wrong_count(f"{rule}, not {len(cards)}" + (f" ({spell(cards)})" if cards else ""))
