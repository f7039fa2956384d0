"""What can be read of a hand. ``Hand`` and ``View`` share it; a view holds only what is known."""

from __future__ import annotations

from dataclasses import dataclass
from operator import add
from typing import final

from ..cards import Card, HandRank, best_five, evaluate
from ..rules import Pot, Rules, Setup, Street
from ._betting import Betting
from ._events import BonusPaid, Event, HoleCardsDealt, PotAwarded, RakeTaken
from ._legal import Phase
from ._pots import Layer, layers

Cards = tuple[Card, ...]

STREET_OF_BOARD = {0: Street.PREFLOP, 3: Street.FLOP, 4: Street.TURN, 5: Street.RIVER}
_OVER = Phase.OVER


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class ShownHand:
    """Cards that a player has turned up."""

    #: Whose they are.
    seat: int
    #: Both cards; or one, if he chose to show one after the hand.
    cards: tuple[Card, ...]
    #: The hand's rank on each board; empty before the flop, and for a single card.
    ranks: tuple[HandRank, ...]
    #: The five cards that play on each board.
    best_fives: tuple[tuple[Card, ...], ...]


class HandState:
    __slots__ = (
        "_betting",
        "_boards",
        "_button",
        "_holes",
        "_layers",
        "_manual_showdown",
        "_mucked",
        "_order",
        "_payoffs",
        "_phase",
        "_rules",
        "_run_answers",
        "_setup",
        "_shown",
        "_starting",
    )

    # Only the betting and the boards are changed in place, so a copy can share everything else.
    _betting: Betting
    _rules: Rules
    _setup: Setup
    _button: int
    _manual_showdown: bool
    _starting: tuple[int, ...]
    #: The seats dealt in, from the button's left.
    _order: tuple[int, ...]
    _phase: Phase
    #: Empty until the hand is over.
    _payoffs: tuple[int, ...]
    #: The cards known at the deal, by seat.
    _holes: tuple[Cards, ...]
    _boards: list[Cards]
    _shown: dict[int, Cards]
    _mucked: tuple[int, ...]
    #: By seat, how many runs were agreed to so far; ``None`` once the number is settled.
    _run_answers: dict[int, int] | None
    #: The pots, fixed once the showdown begins: a muck must not merge them.
    _layers: list[Layer] | None

    def _copy_to(self, twin: HandState) -> None:
        twin._betting = self._betting.copy()
        twin._rules = self._rules
        twin._setup = self._setup
        twin._button = self._button
        twin._manual_showdown = self._manual_showdown
        twin._starting = self._starting
        twin._order = self._order
        twin._phase = self._phase
        twin._payoffs = self._payoffs
        twin._holes = self._holes
        twin._boards = self._boards.copy()
        twin._shown = self._shown
        twin._mucked = self._mucked
        twin._run_answers = self._run_answers
        twin._layers = self._layers

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    @property
    def setup(self) -> Setup:
        """What was settled before the cards."""
        return self._setup

    @property
    def button(self) -> int:
        """The button's seat. A dead button's seat is empty."""
        return self._button

    @property
    def small_blind_seat(self) -> int | None:
        """Who posted the small blind, if anyone."""
        return self._betting.small_blind_seat

    @property
    def big_blind_seat(self) -> int | None:
        """Who posted the big blind, if anyone."""
        return self._betting.big_blind_seat

    @property
    def phase(self) -> Phase:
        """What the hand waits for."""
        return self._phase

    @property
    def is_over(self) -> bool:
        """Whether the pots have been awarded."""
        return self._phase is _OVER

    @property
    def street(self) -> Street:
        """The last street dealt to the first board."""
        return STREET_OF_BOARD[len(self._boards[0])]

    @property
    def starting_stacks(self) -> tuple[int, ...]:
        """Each seat's chips before anything was posted."""
        return self._starting

    @property
    def stacks(self) -> tuple[int, ...]:
        """Each seat's chips behind. Once the hand is over they include its winnings."""
        if self._betting.reserve:
            return tuple(map(add, self._betting.stacks, self._betting.reserve))
        return tuple(self._betting.stacks)

    @property
    def bets(self) -> tuple[int, ...]:
        """The chips in front of each seat on this street."""
        return tuple(self._betting.bets)

    @property
    def total_pot(self) -> int:
        """Every chip put in and not returned: the pots and the bets together."""
        return self._betting.pot

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have neither folded nor mucked."""
        return tuple(seat for seat in sorted(self._betting.live) if seat not in self._mucked)

    @property
    def all_in(self) -> tuple[int, ...]:
        """The seats that have not folded and have put in all that they can."""
        return tuple(sorted(set(self._betting.live) - set(self._betting.active)))

    @property
    def payoffs(self) -> tuple[int, ...]:
        """What each seat won or lost, net of rake and bonuses; zeros until the hand is over."""
        return self._payoffs or (0,) * len(self._starting)

    @property
    def rake(self) -> int:
        """The chips raked from all pots."""
        return sum(entry[2] for entry in self._betting.log if entry[0] is RakeTaken)

    @property
    def bonuses(self) -> tuple[int, ...]:
        """What each seat gained or paid in bonuses."""
        net = [0] * len(self._starting)
        for _, payer, payee, amount, _ in (e for e in self._betting.log if e[0] is BonusPaid):
            net[payer] -= amount
            net[payee] += amount
        return tuple(net)

    @property
    def hole_cards(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, as far as they are known; empty where they are not."""
        if not self._shown:
            return self._holes
        return tuple(
            held + tuple(card for card in self._shown.get(seat, ()) if card not in held)
            for seat, held in enumerate(self._holes)
        )

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """The community cards: one board, or several."""
        return tuple(self._boards)

    @property
    def board(self) -> tuple[Card, ...]:
        """The first board."""
        return self._boards[0]

    @property
    def shown(self) -> tuple[ShownHand, ...]:
        """The hands that are face up, in the order shown."""
        ranking = self._rules.ranking
        hands = []
        for seat, cards in self._shown.items():
            held = [cards + board for board in self._boards if board and len(cards) == 2]
            ranks = tuple(evaluate(each, ranking=ranking) for each in held)
            fives = tuple(best_five(each, ranking=ranking) for each in held)
            hands.append(ShownHand(seat=seat, cards=cards, ranks=ranks, best_fives=fives))
        return tuple(hands)

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The pots of the completed streets, main pot first. The rest is in :attr:`bets`."""
        pots = layers(self._betting) if self._layers is None else self._layers
        raked = [0] * len(pots)
        boards = self._boards if self._phase is _OVER else []
        awards: list[tuple[dict[int, int], ...]] = [tuple({} for _ in boards) for _ in pots]
        for entry in self._betting.log if boards else ():
            if entry[0] is RakeTaken:
                raked[entry[1]] = entry[2]
            elif entry[0] is PotAwarded:
                _, pot, board, seat, amount, _ = entry
                awards[pot][board][seat] = amount
        return tuple(
            Pot(amount, tuple(sorted(eligible)), rake, won)
            for (amount, eligible), rake, won in zip(pots, raked, awards, strict=True)
        )

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, numbered from 1. A view's hold no other player's hole cards."""
        return tuple(self._events(0, 1))

    def _events(self, start: int, first_number: int) -> list[Event]:
        """The events from this place in the log on, numbered as the caller counts them."""
        return [
            # The log holds no hidden card, so that a view can copy it as it is.
            HoleCardsDealt(number, fields[0], self._holes[fields[0]])
            if kind is HoleCardsDealt
            else kind(number, *fields)
            for number, (kind, *fields) in enumerate(self._betting.log[start:], first_number)
        ]

    def _unseen(self) -> Cards:
        """The cards of the deck whose place is not known."""
        known = *self._holes, *self._shown.values(), *self._boards
        seen = {card._index for cards in known for card in cards}
        return tuple([card for card in self._rules._deck if card._index not in seen])
