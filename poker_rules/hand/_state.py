"""What can be read of a hand. ``Hand`` and ``View`` share it; a view holds only what is known."""

from __future__ import annotations

from collections.abc import Mapping

from ..cards import Card
from ..rules import Pot, Rules, Setup, Street, Variant
from ._core import _requests, _views
from ._core._ending import _results
from ._core._state import State
from ._core._words import street_of
from ._events import Event
from ._phase import Phase
from ._shown import ShownHand


class Readable:
    __slots__ = ()

    _state: State

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._state.terms.rules

    @property
    def variant(self) -> Variant:
        """The game that is dealt: the rules' own, or that of their bomb pots."""
        return self._state.terms.variant

    @property
    def setup(self) -> Setup:
        """What was settled before the cards."""
        return self._state.terms.setup

    @property
    def button(self) -> int:
        """The button's seat. A dead button's seat is empty."""
        return self._state.terms.button

    @property
    def small_blind_seat(self) -> int | None:
        """Who posted the small blind, if anyone."""
        return self._state.betting.small_blind_seat

    @property
    def big_blind_seat(self) -> int | None:
        """Who posted the big blind, if anyone."""
        return self._state.betting.big_blind_seat

    @property
    def phase(self) -> Phase:
        """What the hand waits for."""
        return self._state.turn.phase

    @property
    def to_act(self) -> int | None:
        """The seat whose decision it is, or ``None``."""
        return self._state.turn.seat

    @property
    def street(self) -> Street:
        """The last street dealt to the first board."""
        return street_of(self._state.boards[0])

    @property
    def starting_stacks(self) -> tuple[int, ...]:
        """Each seat's chips before anything was posted."""
        return self._state.terms.starting_stacks

    @property
    def stacks(self) -> tuple[int, ...]:
        """Each seat's chips behind. Once the hand is over they include its winnings."""
        return _results.stacks(self._state)

    @property
    def bets(self) -> tuple[int, ...]:
        """The chips in front of each seat on this street."""
        return tuple(self._state.betting.bets)

    @property
    def total_pot(self) -> int:
        """Every chip put in and not returned: the pots and the bets together."""
        return self._state.betting.pot

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have neither folded nor mucked."""
        return tuple(sorted(self._state.claimants()))

    @property
    def all_in(self) -> tuple[int, ...]:
        """The seats that have not folded and have put in all that they can."""
        betting = self._state.betting
        return tuple(sorted(set(betting.live).difference(betting.active)))

    @property
    def can_chop(self) -> bool:
        """Whether the blinds may now agree to take their chips back."""
        return not _requests.why_no_chop(self._state)

    @property
    def payoffs(self) -> tuple[int, ...]:
        """What each seat won or lost, net of rake and bonuses; zeros until the hand is over."""
        return self._state.payoffs or (0,) * len(self.starting_stacks)

    @property
    def rake(self) -> int:
        """The chips raked from all pots."""
        return _results.rake(self._state)

    @property
    def bonuses(self) -> tuple[int, ...]:
        """What each seat gained or paid in bonuses."""
        return _results.bonuses(self._state)

    @property
    def accounts(self) -> Mapping[str, int]:
        """What each of the house's accounts gained or paid, by its name.

        Once the hand is over, these, the rake and the payoffs add up to 0.
        """
        return _results.accounts(self._state)

    @property
    def hole_cards(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat holds, as far as they are known; empty where they are not."""
        return _results.hole_cards(self._state)

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """The community cards: one board, or several."""
        return self._state.boards

    @property
    def board(self) -> tuple[Card, ...]:
        """The first board."""
        return self._state.boards[0]

    @property
    def rabbit(self) -> tuple[tuple[Card, ...], ...]:
        """After a rabbit hunt, the cards that each board would have had; otherwise empty."""
        return self._state.rabbit

    @property
    def shown(self) -> tuple[ShownHand, ...]:
        """The hands that are face up, in the order shown."""
        return _results.shown_hands(self._state)

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The pots of the completed streets, main pot first. The rest is in :attr:`bets`."""
        return _results.pots(self._state)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, numbered from 1. A view's hold no other player's hidden cards."""
        return tuple(_results.events(self._state, 0, 1))

    @property
    def betting_key(self) -> bytes:
        """A key for a solver: equal exactly when the posts and the betting actions so far are.

        It says nothing of the cards, and is the same on the hand and on each of its views.
        """
        return _views.betting_key(self._state)
