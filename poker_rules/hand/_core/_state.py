"""Everything about one hand as it stands, and what follows from it directly."""

from __future__ import annotations

from typing import Any, Final

from ...cards import Card
from ...rules import Setup
from ...rules._internal import deck_of
from . import mypyc_attr
from ._betting import Wagering
from ._questions import Holding
from ._sheet import RuleSheet
from ._turn import Turn
from ._words import Cards

_NO_CARDS: Final[dict[int, Cards]] = {}
_NO_HOLES: Final[list[Cards]] = []
_NO_SEATS: Final[list[int]] = []


class Terms:
    """What is fixed from the deal onward. A hand's copies and views all share it."""

    def __init__(
        self, sheet: RuleSheet, setup: Setup, button: int, stacks: tuple[int, ...], order: list[int]
    ) -> None:
        self.sheet = sheet
        self.rules = sheet.rules
        self.setup = setup
        game = sheet.bomb_pot_game if setup.bomb_pot else sheet.game
        self.variant = game.variant
        self.hole_cards = game.hole_cards
        self.must_play = game.must_play
        self.discards = game.discards
        self.boards = game.boards
        self.low = game.low
        self.button = button
        self.starting_stacks = stacks
        #: The seats dealt in, from the button's left.
        self.order = order
        #: No cards, for each seat.
        self.no_holes: list[Cards] = [()] * len(stacks)
        self.manual_showdown = False
        #: By seat: the chips that a cap keeps out of the hand. Empty without a cap.
        self.reserve = _NO_SEATS
        #: By seat: the most that the player can put into the pots' layers.
        self.depths = _NO_SEATS
        #: The chips that join the main pot, whoever paid them.
        self.dead = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Terms, (self.sheet, self.setup, 0, (), []), self.__getstate__()


@mypyc_attr(acyclic=True)
class Layer:
    """A pot's chips, and the seats that can win it, from the button's left."""

    def __init__(self, amount: int, eligible: list[int]) -> None:
        self.amount = amount
        self.eligible = eligible

    def __reduce__(self) -> tuple[Any, ...]:
        return Layer, (self.amount, self.eligible)


@mypyc_attr(free_list_len=1)
class State:
    """Only the betting is changed in place. Any other field is replaced, so copies can share it."""

    def __init__(self, terms: Terms, betting: Wagering, turn: Turn) -> None:
        self.terms = terms
        self.betting = betting
        #: What the hand waits for.
        self.turn = turn
        #: By seat, the cards known at the deal.
        self.holes = _NO_HOLES
        #: The known cards among those thrown away, for each player who has discarded.
        self.discarded = _NO_CARDS
        #: The cards to come. Boards are dealt from its front, and cards are burned from its back.
        self.stub: Cards = ()
        self.boards: tuple[Cards, ...] = ()
        self.manual_deal = False
        #: The seats whose hole cards are awaited.
        self.undealt = _NO_SEATS
        #: Whether everything that comes before the first betting has been done.
        self.begun = False
        self.shown = _NO_CARDS
        self.mucked = _NO_SEATS
        #: By seat, how many runs were agreed to so far; ``None`` once the number is settled.
        self.run_answers: dict[int, int] | None = None
        #: The pots, fixed once the showdown begins: a muck must not merge them.
        self.layers: list[Layer] | None = None
        #: For each board, the rest of it as a rabbit hunt turned it up.
        self.rabbit: tuple[Cards, ...] = ()
        #: The winners of the main pot, and each seat's result; empty until the pots are awarded.
        self.winners = _NO_SEATS
        self.payoffs: tuple[int, ...] = ()
        self.is_over = False

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self.terms, self.betting, self.turn), self.__getstate__()

    def copy(self) -> State:
        twin = State(self.terms, self.betting.copy(), self.turn)
        twin._take_the_rest(self)
        return twin

    def become(self, other: State) -> None:
        self.betting = other.betting
        self.turn = other.turn
        self._take_the_rest(other)

    def _take_the_rest(self, other: State) -> None:
        self.holes = other.holes
        self.discarded = other.discarded
        self.stub = other.stub
        self.boards = other.boards
        self.manual_deal = other.manual_deal
        self.undealt = other.undealt
        self.begun = other.begun
        self.shown = other.shown
        self.mucked = other.mucked
        self.run_answers = other.run_answers
        self.layers = other.layers
        self.rabbit = other.rabbit
        self.winners = other.winners
        self.payoffs = other.payoffs
        self.is_over = other.is_over

    def claimants(self) -> list[int]:
        """The players who have neither folded nor mucked, from the button's left."""
        if not self.mucked:
            return self.betting.live
        return [seat for seat in self.betting.live if seat not in self.mucked]

    def net(self) -> tuple[int, ...]:
        starting = self.terms.starting_stacks
        return tuple([chips - starting[seat] for seat, chips in enumerate(self.betting.stacks)])

    def has_all_in(self) -> bool:
        return len(self.betting.active) < len(self.betting.live)

    def cards_held(self, seat: int) -> int:
        """How many cards the player holds now, known or not."""
        has_discarded = bool(self.discarded) and seat in self.discarded
        return self.terms.hole_cards - (self.terms.discards if has_discarded else 0)

    def unshown(self, seat: int) -> Cards:
        """The cards that are known from the deal, and have not been discarded."""
        if not self.discarded or seat not in self.discarded:
            return self.holes[seat]
        return tuple([card for card in self.holes[seat] if card not in self.discarded[seat]])

    def known(self, seat: int) -> Cards:
        """The cards that the player is known to hold, from the deal or from showing them."""
        held = self.unshown(seat)
        if not self.shown or seat not in self.shown:
            return held
        return held + tuple([card for card in self.shown[seat] if card not in held])

    def holding(self, seat: int) -> Holding:
        known, count = self.known(seat), self.cards_held(seat)
        return Holding(known, count, self.unseen() if len(known) < count else ())

    def placed(self) -> list[Card]:
        """The cards whose place is known, those to come aside."""
        groups = [*self.holes, *self.discarded.values(), *self.shown.values(), *self.boards]
        return [card for cards in [*groups, *self.rabbit] for card in cards]

    def unseen(self) -> Cards:
        """The cards of the deck whose place is not known."""
        placed = {id(card) for card in self.placed()}  # there is one object for each card
        return tuple([card for card in deck_of(self.terms.rules) if id(card) not in placed])
