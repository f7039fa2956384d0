"""One deal, as users play it. The rules themselves are in ``_core``."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import SupportsIndex, final

from ..cards import Card, CardsLike, Chance, parse_cards
from ..rules import Rules, Setup, Street
from ..rules._internal import HandError, flag
from ._action import Action
from ._core import _course, _requests, _seats, _views
from ._core._ending import _results
from ._core._state import State
from ._core._words import street_of
from ._events import Names
from ._legal import LegalActions
from ._rendering._narration import narrate, summary
from ._state import Readable
from ._view import View

_new = object.__new__
_act = _course.act


@final
class Hand(Readable):
    """One deal. It posts the blinds, deals, and stops at the first decision.

    :param rules: the game.
    :param stacks: each seat's chips, clockwise; 0 is an empty seat.
    :param button: its seat, which may be empty. By default, the last occupied one.
    :param rng: a ``random.Random``, a NumPy generator, a seed, or ``None`` for the operating
        system's secure source. Every card is drawn now, and no generator is kept.
    :param hole_cards: cards by seat, as a list or a mapping; the rest are random.
    :param board: board cards in the order dealt, further boards included; the rest are random.
    :param setup: straddles, posts and whatever else is settled before the cards.
    :param manual_deal: draw nothing, and wait for :meth:`deal`. If ``hole_cards`` is given, the
        players are dealt in at once, and cards left out of it are unknown until shown.
    :param manual_showdown: have each player answer ``Action.show()`` or ``Action.muck()``.
    :param names: the players' names by seat, for plug-ins to see.
    """

    __slots__ = ("_locked", "_state", "is_over", "legal_actions")

    # Plain attributes, not properties, because a bot reads both at every turn.

    #: Whether the pots have been awarded.
    is_over: bool
    #: What the player to act may do.
    legal_actions: LegalActions
    #: Whether the hand is a table's, and may be changed only through that.
    _locked: bool

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[SupportsIndex],
        *,
        button: int | None = None,
        rng: Chance = None,
        hole_cards: Sequence[CardsLike | None] | Mapping[int, CardsLike | None] | None = None,
        board: CardsLike | None = None,
        setup: Setup | None = None,
        manual_deal: bool = False,
        manual_showdown: bool = False,
        names: Names = None,
    ) -> None:
        state = _course.seat_players(rules, stacks, button, setup, manual_deal is True)
        if manual_deal is not False or manual_showdown is not False:
            flag(manual_deal, "manual_deal")
            state.terms.manual_showdown = flag(manual_showdown, "manual_showdown")
        if names is not None:
            state.betting.names = _seats.checked_names(names, state.terms.starting_stacks)
        _course.deal_in(state, hole_cards, board, rng)
        self._locked = False
        self._become(state)

    @classmethod
    def from_spot(
        cls,
        rules: Rules,
        stacks: Iterable[SupportsIndex],
        *,
        pot: int,
        board: CardsLike | None = None,
        street: Street | None = None,
        button: int | None = None,
        rng: Chance = None,
        hole_cards: Sequence[CardsLike | None] | Mapping[int, CardsLike | None] | None = None,
    ) -> Hand:
        """A hand that starts at the beginning of a later street, as a solver's subgame does.

        The pot is nobody's, so the payoffs add up to it.

        :param stacks: the chips behind.
        :param street: by default, the one that ``board`` has reached. The cards of ``board`` beyond
            that street are the ones to come, and any that it lacks are random.

        >>> Hand.from_spot(Rules(1, 2), [90, 90], pot=20, board="2c 7d 9h Js")
        <Hand: turn 2c 7d 9h Js, pot 20, seat 0 to act>
        """
        cards = parse_cards(() if board is None else board)
        on_each = len(cards) // _seats.checked_rules(rules).variant.boards
        reached = street_of(cards[:on_each]) if on_each >= 3 else Street.FLOP
        setup = Setup(street=reached if street is None else street, splash={"pot": pot})
        return cls(
            rules, stacks, button=button, rng=rng, hole_cards=hole_cards, board=cards, setup=setup
        )

    def _become(self, state: State) -> None:
        self._state = state
        self.legal_actions = state.turn.legal_actions()
        self.is_over = state.is_over

    @property
    def burned(self) -> tuple[Card, ...]:
        """The cards burned so far, one before each street. Dealing by hand records none."""
        return _results.burned(self._state)

    @property
    def deal_to(self) -> int | None:
        """The seat whose hole cards :meth:`deal` waits for, or ``None``."""
        return next(iter(self._state.undealt), None)

    @property
    def cards_due(self) -> int:
        """How many cards :meth:`deal` waits for; 0 if it waits for none."""
        return _requests.cards_due(self._state)

    def act(self, action: Action, seat: int | None = None) -> None:
        """Play the action of the player to act, and carry on to the next decision.

        :param seat: who is acting, if that should be checked.
        :raises IllegalActionError: if the rules do not allow it. The hand is left as it was.
        """
        if self._locked:
            raise _read_only()
        if seat is not None:
            _requests.check_turn(self._state, seat)
        legal = _act(self._state, action)
        if legal is None:
            self._become(self._state)
        else:
            self.legal_actions = legal

    def deal(self, cards: CardsLike | None) -> None:
        """Supply the cards that a hand with ``manual_deal`` waits for.

        Hole cards come a player at a time, from the button's left; ``None`` or ``??`` stands for
        cards that stay unknown until shown. Board cards come a street and a board at a time.
        """
        self._request(_requests.deal, cards)

    def forfeit(self, seat: int) -> None:
        """Fold a player's hand now, without disturbing the others' turns; at the showdown, muck it.

        A hand that is all-in or face up stays live, and the call is refused.
        """
        self._request(_requests.forfeit, seat)

    def show(self, seat: int, cards: CardsLike | None = None) -> None:
        """Turn a player's cards up by choice once the hand is over: all, or those named."""
        self._request(_requests.show, seat, cards)

    def chop(self) -> None:
        """End the hand with the blinds' chips returned, as both have agreed. See ``can_chop``."""
        self._request(_requests.chop)

    def rabbit_hunt(self) -> None:
        """After a hand that ended early, turn up the rest of the board, if the rules allow it."""
        self._request(_requests.rabbit_hunt)

    def _request(self, change: Callable[..., None], *arguments: object) -> None:
        if self._locked:
            raise _read_only()
        if self._state.terms.sheet.has_plugins:
            _course.all_or_nothing(self._state, change, *arguments)
        else:
            change(self._state, *arguments)
        self._become(self._state)

    def copy(self) -> Hand:
        """An independent and exact copy, the cards to come included. It is always free to play."""
        twin = _new(Hand)
        twin._state = self._state.copy()
        twin._locked = False
        twin.legal_actions = self.legal_actions
        twin.is_over = self.is_over
        return twin

    def __copy__(self) -> Hand:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Hand:
        return self.copy()

    def view(self, seat: int | None = None) -> View:
        """What this seat may know; ``None`` is a spectator."""
        return _views.view_of(self._state, seat, _hand_of)

    def describe(self, names: Names = None, *, hole_cards: bool = False) -> str:
        """The hand so far, for a terminal. Hidden cards appear only if ``hole_cards`` is set."""
        seen = self if flag(hole_cards, "hole_cards") else self.view()
        return narrate(seen, self.legal_actions, names)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Hand: {summary(self)}>"

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()


def turns(hand: Hand) -> Iterator[tuple[int, int, View]]:
    """Each turn's number, seat and view, until nobody is to act. The caller plays the turns."""
    return _views.turns(hand._state, _hand_of)


def _hand_of(state: State) -> Hand:
    hand = _new(Hand)
    hand._locked = False
    hand._become(state)
    return hand


def _read_only() -> HandError:
    message = "this hand belongs to a table: use table.act(name, action), or play a copy()"
    return HandError(HandError.Code.READ_ONLY, message)
