"""The cards that the search deals: ties, rare hands, and the caller's own."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Literal, NamedTuple, TypeAlias

from ...cards import Card, parse_cards
from ...hand import BoardDealt, Hand, HoleCardsDealt, Mucked
from ...rules import Rules, Variant
from ...rules._internal import deck_of
from ._dice import Dice
from ._judge import Cards, Judge

_Fate: TypeAlias = Literal["showdown", "walkover"] | None


class Layout(NamedTuple):
    """Cards for some or all of the players, and board cards in the order dealt."""

    holes: tuple[Cards, ...] = ()
    board: Cards = ()
    #: The stacks that go with the holes, if the caller gave them.
    stacks: tuple[int, ...] = ()
    #: How the hand should go: these cards reach the showdown, or the first of them win unseen.
    fate: _Fate = None

    def stayers(self, holes: Sequence[Cards]) -> list[int]:
        """The seats that should not give up, once everyone has been dealt in."""
        places = {card: place for place, held in enumerate(self.holes) for card in held}
        seats = [seat for seat, held in enumerate(holes) if held]
        seats.sort(key=lambda seat: places.get(holes[seat][0], len(holes)))
        return seats[: {"showdown": max(len(self.holes), 2), "walkover": 1, None: 0}[self.fate]]

    def suits(self, rules: Rules, variant: Variant) -> bool:
        """Whether these cards can be dealt in that game."""
        fits = all(len(cards) <= variant.hole_cards for cards in self.holes)
        fits &= len(self.holes) <= rules.max_players and len(self.board) <= 5 * variant.boards
        return fits and {*sum(self.holes, self.board)} <= {*deck_of(rules)}


# What bonuses and jackpots turn on, and chance alone would seldom deal: the hands, and the board.
# Several keep to high cards, so that a stripped deck can deal them.
_RARE = {
    "aces cracked": ("AsAh KdKc", "Kh 9s 7d Jc 8h"),
    "seven-deuce": ("7s2h KdQc", "7d 7h 2c 9s 4d"),
    "quads beaten by quads": ("KsKh AsAh", "Ad Kc Ac Kd Th"),
    "a royal flush over quads": ("AsKs QhQd", "Qs Js Ts Qc Td"),
    "aces full beaten": ("AsAh JsJh", "Ad Jc Jd Qs Th"),
    "seven-deuce suited": ("7s2s AdAc", "9s 4s Js 2c 7d"),
    "a steel wheel, and a tied low": ("As2s Ah2h", "3s 4s 5s Kd Qc"),
    "a straight flush beaten": ("5h6h ThJh", "7h 8h 9h 2c Kd"),
    "aces against kings": ("AsAh KsKh", "Qd 9c 7h 8s Jd"),
    "a royal flush on the board": ("", "As Ks Qs Js Ts"),
    "low quads beaten": ("2s2h 8s8h", "2d 8c 2c 8d Kh"),
    "set over set": ("9s9h QsQh", "Qd 9c 7h Ks 8d"),
    "three sevens on the flop": ("", "7s 7h 7d Kc 9s"),
    "quads on the board": ("AsKs", "Js Jh Jd Jc Th"),
    "a five-high straight": ("As2h KsKh", "3d 4c 5h Kd 9s"),
    "aces that tie, and lose": ("AsAh AdAc KdKc", "Kh 9s 7d Jc 8h"),
    "seven-deuce twice": ("7s2h 7c2d", "7d Ah 2c 9s 4d"),
    "two bad beats at once": ("9s9h TsTh QcKc", "9d 9c Tc Jc Td"),
}
_FATES: list[_Fate] = ["showdown", "walkover", None, "showdown", "showdown", "showdown"]
_RANKS = "23456789TJQKA"


class LayoutPicker:
    """Says, hand after hand, which cards are wanted. For most hands none are."""

    def __init__(self, rules: Rules, own: Sequence[Layout], dice: Dice) -> None:
        self.dice = dice
        self.cards_pay = bool(rules.bonuses or rules.table_rules)
        self.turns = self._turns(own)

    def _turns(self, own: Sequence[Layout]) -> Iterator[Layout]:
        """First each of the caller's, both ways; then those and the rare ones by turns."""
        dice = self.dice
        yield from (deal._replace(fate=fate) for fate in _FATES[:2] for deal in own)
        for name, again in zip(cycle(_RARE), cycle(own or [Layout()])):
            for deal in self._rare(name), again:
                yield deal._replace(fate=dice.pick(_FATES) if deal != Layout() else None)
            # A bonus may be for any holding, and must also meet it where it is not shown.
            first = Layout(
                self._rare(dice.pick([*_RARE][:2])).holes[:1], fate=dice.pick(_FATES[1:3])
            )
            yield from [first if dice.one_in(2) else Layout()] if self.cards_pay else [Layout()] * 4

    def wanted(self, rules: Rules, variant: Variant) -> Layout:
        deal = next(self.turns)
        return deal if deal.suits(rules, variant) else Layout()

    def _rare(self, name: str) -> Layout:
        """In any suits, and now and then in other ranks."""
        dice = self.dice
        ranks = dice.shuffled(_RANKS) if dice.one_in(5) else _RANKS
        others = str.maketrans("cdhs" + _RANKS, "".join([*dice.shuffled("cdhs"), *ranks]))
        hands, board = (text.translate(others) for text in _RARE[name])
        return Layout(tuple(map(parse_cards, hands.split())), parse_cards(board))


def completed(wanted: Layout, rules: Rules, variant: Variant, dice: Dice, players: int) -> Layout:
    """Every player's cards and a whole board. Those that were not asked for tend to tie."""
    named, for_boards = sum(wanted.holes, wanted.board), 5 * variant.boards
    deck = [card for card in _stacked_deck(rules, dice) if card not in named]
    if named:
        deck = dice.shuffled(deck)  # or they would spoil the hand that is wanted
    elif dice.one_in(2):
        deck = dice.shuffled(deck[-for_boards - variant.hole_cards * players :])

    def filled(cards: Cards, size: int) -> Cards:
        return (*cards, *(deck.pop() for _ in range(size - len(cards))))

    board = filled(wanted.board, for_boards)
    if variant.boards == 2 and len(wanted.board) <= 5:
        board = tuple(board[at] for at in (0, 1, 2, 5, 6, 7, 3, 8, 4, 9))  # dealt street by street
    holes = (*wanted.holes, *[()] * players)[:players]
    return Layout(tuple(filled(cards, variant.hole_cards) for cards in holes), board)


def _stacked_deck(rules: Rules, dice: Dice) -> list[Card]:
    """Often a few ranks, a run of ranks or a suit lies on top."""
    deck = dice.shuffled(deck_of(rules))
    ranks, top = {card.rank for card in deck[: dice.between(2, 6)]}, deck[0]
    on_top = dice.pick(
        [
            lambda card: False,
            lambda card: False,
            lambda card: card.rank in ranks,
            lambda card: card.rank in ranks,
            lambda card: 0 <= (top.rank - card.rank) % 13 < 5,
            lambda card: card.suit == top.suit,
        ]
    )
    return sorted(deck, key=on_top)


def dealt_in(hand: Hand) -> Layout:
    """The cards that a hand dealt, by seat, with those that were discarded."""
    holes: list[Cards] = [()] * len(hand.stacks)
    board: Cards = ()
    for event in hand.events:
        if isinstance(event, HoleCardsDealt):
            holes[event.seat] = event.cards
        elif isinstance(event, BoardDealt):
            board += event.cards
    return Layout(tuple(holes), board)


def disguised(hand: Hand, seed: int) -> Layout:
    """The same deal with other cards for those who never showed. A mucked hand gets no better."""
    dice, judge, deal = Dice(random.Random(seed)), Judge(hand), dealt_in(hand)
    used = {*sum(deal.holes, deal.board)}
    shown = {each.seat for each in hand.shown}
    mucked = {event.seat for event in hand.events if isinstance(event, Mucked)}
    swaps: dict[Card, Card] = {}
    for seat, held in enumerate(hand.hole_cards):
        spare = [card for card in deck_of(hand.rules) if card not in used]
        for _ in range(8 if held and seat not in shown and len(spare) >= len(held) else 0):
            other = tuple(dice.shuffled(spare)[: len(held)])
            if seat not in mucked or judge.is_no_better(other, held):
                swaps.update(zip(held, other, strict=True))
                used.update(other)
                break
    holes = tuple(tuple(swaps.get(card, card) for card in cards) for cards in deal.holes)
    return Layout(holes, deal.board)
