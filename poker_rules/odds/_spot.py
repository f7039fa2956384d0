"""A question of odds, checked once so that the loops can trust it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .._util import quoted
from ..cards import Card, CardError, CardsLike, Range, Ranking, parse_cards
from ..cards._internal import (
    Evaluator,
    combo_of,
    evaluator_for,
    relative_weights,
    spell,
    wrong_count,
)
from ..rules import Rules, Variant
from ..rules._internal import HOLDEM
from ._errors import bad_option, unsupported


class Spot(NamedTuple):
    """The players and one board. Cards are their numbers here."""

    evaluator: Evaluator
    variant: Variant
    board: frozenset[int]
    #: The cards still to be dealt from: enough for every player and a whole board.
    stub: frozenset[int]
    #: Hold'em's loops know only ranges, so a known hand is one too, and these are its cards.
    #: They are part of the stub.
    held: frozenset[int]
    #: For each player the weight of each combo, in order of combo, the greatest being 1. It is
    #: empty for a player who has ``known`` cards, or any cards of the stub.
    ranges: Sequence[Mapping[int, float]]
    #: For each player their cards, if they are known and the game is not hold'em.
    known: Sequence[tuple[int, ...]]

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @property
    def is_holdem(self) -> bool:
        return _has_holdem_showdown(self.variant)

    @property
    def run_outs(self) -> int:
        return math.comb(len(self.stub), self.to_come)

    @property
    def showdown_time(self) -> int:
        """Roughly, in nanoseconds. A seed's deals depend on it, since it sets the jobs' length."""
        if self.is_holdem:
            return 10 * len(self.ranges)
        kept, must_play = self.variant.kept, self.variant.must_play
        if must_play is None:
            hands = 2 * math.comb(kept + 5, 7)
        else:
            hands = math.comb(kept, must_play) * math.comb(5, must_play)
        return len(self.ranges) * (60 + 3 * hands)


def _has_holdem_showdown(variant: Variant) -> bool:
    """As Pineapple has, once the discards are made."""
    return variant.kept == 2 and variant.must_play is None and variant.low is None


def checked_variant(variant: object) -> Variant:
    if variant is HOLDEM or variant is None:
        return HOLDEM
    if not isinstance(variant, Variant):
        raise bad_option("variant", "a Variant, such as Rules.preset('omaha').variant", variant)
    return Rules(variant=variant).variant  # building rules is what checks a variant


def read_hand(hand: Any, variant: Variant) -> Range | tuple[Card, ...]:
    """A known hand as its cards, and anything else as a range."""
    if variant.hole_cards > 2:
        hand = list(hand) if isinstance(hand, Iterator) else hand  # it may be read twice
        cards = _as_cards(hand)
        if len(cards) == variant.kept:
            return cards
        if len(cards) == variant.hole_cards:
            raise unsupported(
                f"the odds of {variant.name} depend on the discards: give the {variant.kept} cards "
                f"that are kept of {spell(cards)}, and the rest as dead cards"
            )
        if variant.kept > 2:
            return _random_hand(hand, variant)
    if type(hand) is str and len(hand) == 4 and len(cards := _as_cards(hand)) == 2:
        return cards  # as below, but sooner
    held = Range(hand)
    return next(iter(held)) if len(held) == 1 else held


def _as_cards(hand: Any) -> tuple[Card, ...]:
    """No cards, if it is not a plain list of them."""
    try:
        return parse_cards(hand)
    except CardError:
        return ()


def _random_hand(hand: Any, variant: Variant) -> Range:
    """The one range that there is of hands of more than two cards."""
    try:
        held = Range(hand)
    except CardError:
        held = Range()
    if held == Range("random"):
        return held
    if len(held) > 1 and not _as_cards(hand):
        wanted = f"give {variant.kept} cards or 'random', not {quoted(str(held))}"
        raise unsupported(f"{variant.name} has no range notation: {wanted}")
    cards = next(iter(held)) if len(held) == 1 else parse_cards(hand)
    count = f"{variant.kept} cards or 'random', but {quoted(spell(cards))} is {len(cards)}"
    raise wrong_count(f"a hand of {variant.name} is {count}")


def check_enough(cards: frozenset[int], needed: int) -> None:
    if len(cards) < needed:
        raise wrong_count(f"the deal needs {needed} more cards, but only {len(cards)} are left")


def spot_of(
    hands: Sequence[Range | tuple[Card, ...]],
    board: CardsLike,
    dead: CardsLike,
    ranking: Ranking,
    variant: Variant = HOLDEM,
) -> Spot:
    evaluator = evaluator_for(ranking)
    board, dead = parse_cards(board), parse_cards(dead)
    if len(board) > 5:
        raise wrong_count(f"a board is at most five cards, not {len(board)} ({spell(board)})")
    known = [() if isinstance(hand, Range) else hand for hand in hands]
    held = [card for hand in known for card in hand]
    unseen = frozenset(evaluator.deck).difference(
        evaluator.indexes(parse_cards([*held, *board, *dead]))
    )
    check_enough(unseen, variant.kept * len(hands) - len(held) + 5 - len(board))
    ranges: list[Mapping[int, float]] = [{} for _ in hands]
    if variant.kept == 2:
        ranged = {seat: hand for seat, hand in enumerate(hands) if isinstance(hand, Range)}
        for seat, weights in zip(ranged, relative_weights([*ranged.values()], unseen), strict=True):
            if not weights:
                named = quoted(str(hands[seat]))
                message = f"the range {named} has no hand among the cards that are left"
                raise CardError(CardError.Code.IMPOSSIBLE_DEAL, message)
            ranges[seat] = weights
    on_board, numbers = frozenset(map(int, board)), [tuple(map(int, hand)) for hand in known]
    if not _has_holdem_showdown(variant):
        return Spot(evaluator, variant, on_board, unseen, frozenset(), ranges, numbers)
    ranges = [
        {combo_of(*two): 1.0} if two else each for two, each in zip(numbers, ranges, strict=True)
    ]
    in_hands = frozenset(map(int, held))
    return Spot(
        evaluator, variant, on_board, unseen | in_hands, in_hands, ranges, [()] * len(hands)
    )
