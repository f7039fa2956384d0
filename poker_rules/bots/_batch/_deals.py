"""What chance settles about a slot's hand. ``csrc/hands/slots.c`` makes the same draws."""

from __future__ import annotations

from typing import NamedTuple

from ...cards._internal import CARDS
from ...hand import Hand, Setup
from ...rules import Rules
from ...rules._internal import deck_of

_WORD = 2**64 - 1
_USUAL, _BOMB_POT = Setup(runs=1), Setup(runs=1, bomb_pot=True)


class SplitMix:
    """SplitMix64. Each slot has its own, so its cards depend on no other slot or thread."""

    def __init__(self, state: int) -> None:
        self.state = state

    def draw(self) -> int:
        bits = self.state = (self.state + 0x9E3779B97F4A7C15) & _WORD
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _WORD
        return bits ^ bits >> 31

    def one_of(self, count: int) -> int:
        """One of up to 64, as C finds it without a division."""
        return (self.draw() >> 6) * count >> 58


class Deal(NamedTuple):
    #: The state of the slot's generator, ready for the next deal.
    chance: int
    button: int
    #: Each seat's cards in turn, then the boards'.
    cards: tuple[int, ...]
    stacks: tuple[int, ...]
    bomb_pot: bool = False

    def hand(self, rules: Rules) -> Hand:
        cards = [CARDS[card] for card in self.cards]
        each = rules.variant_of(self.bomb_pot).hole_cards
        holes = [cards[seat * each : (seat + 1) * each] for seat in range(len(self.stacks))]
        return Hand(
            rules,
            self.stacks,
            button=self.button,
            hole_cards=holes,
            board=cards[len(holes) * each :],
            setup=setup_of(self.bomb_pot),
            rng=self.chance,  # for the cards that are burned
        )


def setup_of(bomb_pot: bool) -> Setup:
    """Running it twice leaves the expected payoffs as they are, so learners are not asked."""
    return _BOMB_POT if bomb_pot else _USUAL


class Game(NamedTuple):
    """What every deal of a batch has in common."""

    rules: Rules
    #: For each seat, the stacks that it may start with.
    stacks: tuple[range, ...]
    #: ``None`` if it is drawn for each deal.
    button: int | None

    def draw(self, state: int) -> Deal:
        chance, rules = SplitMix(state), self.rules
        button = chance.one_of(len(self.stacks)) if self.button is None else self.button
        stacks = [each[chance.draw() % len(each) if len(each) > 1 else 0] for each in self.stacks]
        every = rules.bomb_pot and rules.bomb_pot.every
        bomb_pot = bool(every and chance.draw() % every == 0)
        variant, deck, cards = rules.variant_of(bomb_pot), list(deck_of(rules)), []
        for _ in range(len(stacks) * variant.hole_cards + 5 * variant.boards):
            place = chance.one_of(len(deck))
            cards.append(int(deck[place]))
            deck[place] = deck[-1]
            deck.pop()
        return Deal(chance.state, button, tuple(cards), tuple(stacks), bomb_pot)

    def deal(self, state: int) -> tuple[Deal, Hand]:
        """The next deal, passing over any in which the forced bets leave nobody a decision."""
        while True:
            deal = self.draw(state)
            hand = deal.hand(self.rules)
            if not hand.is_over:
                return deal, hand
            state = deal.chance

    def has_decisions(self) -> bool:
        """Whether enough deals have a decision for :meth:`deal` to find one quickly."""
        return any(not self.draw(state).hand(self.rules).is_over for state in range(100))
