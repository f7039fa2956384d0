"""The course of one hand, from the blinds to the last pot."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import SupportsIndex, final

from ..cards import Card, CardError, CardsLike, Chance, parse_cards
from ..rules import Rules, Setup
from ..rules._internal import USUAL, HandError, flag
from . import _dealing, _showdown
from ._action import FOLD, Action
from ._betting import Betting
from ._errors import IllegalActionError
from ._events import BoardDealt, HandStarted, HoleCardsDealt, Names
from ._forced_bets import check_setup, post_forced_bets
from ._legal import Phase, not_your_turn, why_not_his
from ._narration import narrate, summary
from ._play import Play
from ._setup import checked_seat, seat_players
from ._state import Cards
from ._view import View

Code = IllegalActionError.Code

_BETTING = Phase.BETTING
_new = object.__new__

# Reasons to leave the fast path: the hand is a table's, or a plug-in might fail half-way.
_LOCKED, _PLUGINS = 1, 2


@final
class Hand(Play):
    """One deal. It posts the blinds, deals, and stops at the first decision.

    :param rules: the game.
    :param stacks: each seat's chips, clockwise; 0 is an empty seat.
    :param button: its seat, which may be empty. By default, the last occupied one.
    :param rng: a ``random.Random``, a seed, or ``None`` for the operating system's secure source.
        Every card is drawn now, and no generator is kept.
    :param hole_cards: cards by seat, as a list or a mapping; the rest are random.
    :param board: board cards in the order dealt, further boards included; the rest are random.
    :param setup: straddles, posts and whatever else is settled before the cards.
    :param manual_deal: draw nothing, and wait for :meth:`deal`. If ``hole_cards`` is given, the
        players are dealt in at once, and cards left out of it are unknown until shown.
    :param manual_showdown: have each player answer ``Action.show()`` or ``Action.muck()``.
    """

    __slots__ = ("_guard", "_manual_deal", "_undealt")

    _manual_deal: bool
    _undealt: tuple[int, ...]
    _guard: int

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
    ) -> None:
        chips, order, self._button = seat_players(rules, stacks, button)
        self._rules = rules
        self._order = tuple(order)
        self._starting = starting = tuple(chips)
        self._setup = setup = USUAL if setup is None else check_setup(setup, rules, starting)
        self._manual_deal = flag(manual_deal, "manual_deal")
        self._manual_showdown = flag(manual_showdown, "manual_showdown")
        self._guard = _PLUGINS if rules._has_plugins else 0
        self._boards = [()] * _dealing.boards_per_run(rules, setup)
        self._shown = {}
        self._mucked = self._undealt = self._payoffs = ()
        self._run_answers = {} if rules.max_runs > 1 else None
        self._layers = None
        self.is_over = False
        if hole_cards is None and board is None and not manual_deal:
            self._holes, self._stub = _dealing.shuffle_and_deal(self, rng)
        else:
            self._holes, self._stub = _dealing.arrange(self, hole_cards, board, rng, manual_deal)
        self._betting = betting = Betting(rules, chips, order)
        betting.log.append((HandStarted, self._button, starting))
        post_forced_bets(betting, self._order, setup)
        if manual_deal and hole_cards is None:
            self._undealt = self._order
            self._wait_for_cards()
        else:
            for seat in order:
                betting.log.append((HoleCardsDealt, seat))
            self._start_betting()

    @property
    def to_act(self) -> int | None:
        """The seat whose decision it is, or ``None``."""
        return self.legal_actions._seat

    @property
    def burned(self) -> tuple[Card, ...]:
        """The cards burned so far, one before each street. Dealing by hand records none."""
        per_run = _dealing.boards_per_run(self._rules, self._setup)
        # TDA 2024 rule 38. One burn serves both halves of a double board.
        streets = sum(e[0] is BoardDealt and e[3] % per_run == 0 for e in self._betting.log)
        return () if self._manual_deal else self._stub[::-1][:streets]

    @property
    def deal_to(self) -> int | None:
        """The seat whose hole cards :meth:`deal` waits for, or ``None``."""
        return self._undealt[0] if self._undealt else None

    @property
    def cards_due(self) -> int:
        """How many cards :meth:`deal` waits for; 0 if it waits for none."""
        if self._phase is not Phase.DEALING:
            return 0
        return 2 if self._undealt else 1 if self._boards[self._board_due()] else 3

    def act(self, action: Action, seat: int | None = None) -> None:
        """Play the action of the player to act, and carry on to the next decision.

        :param seat: who is acting, if that should be checked.
        :raises IllegalActionError: if the rules do not allow it. The hand is left as it was.
        """
        if self._guard or seat is not None:
            with self._guarded():
                self._check_turn(seat)
                return self.act(action)
        if action is not self.legal_actions._passive:
            legal = self.legal_actions
            action = legal._resolve(action)
            if self._phase is not _BETTING and legal._seat is not None:
                return self._answer(legal._seat, action)
        turn = self._betting.act(action)
        if turn is None:
            return self._end_street()
        self.legal_actions = turn
        return None

    def _check_turn(self, seat: int | None) -> None:
        if (
            seat is not None
            and self.legal_actions
            and checked_seat(seat, self._starting) != self.to_act
        ):
            message = f"it is seat {self.to_act}'s turn, not seat {seat}'s"
            raise not_your_turn(self._rules)._refusal(Code.OUT_OF_TURN, message)

    def deal(self, cards: CardsLike | None) -> None:
        """Supply the cards that a hand with ``manual_deal`` waits for.

        Hole cards come a player at a time, from the button's left; ``None`` or ``??`` stands for
        cards that stay unknown until shown. Board cards come a street and a board at a time.
        """
        if self._guard:
            with self._guarded():
                return self.deal(cards)
        due = self.cards_due
        if not due:
            message = "the hand is over" if self.is_over else f"seat {self.to_act} is to act"
            raise HandError(HandError.Code.NOT_DEALING, f"no cards are due: {message}")
        known = _dealing.read_hole(cards) if self._undealt else parse_cards(cards or ())
        if not self._undealt and len(known) != due:
            message = f"the next street is {due} card{'s' * (due > 1)}, not {len(known)}"
            raise CardError(CardError.Code.WRONG_COUNT, message)
        used = *self._holes, *self._shown.values(), *self._boards, self._stub
        _dealing.check_fresh(known, used, self._rules)
        if not self._undealt:
            self._stub = known
            return self._end_street()
        seat, self._undealt = self._undealt[0], self._undealt[1:]
        self._holes = (*self._holes[:seat], known, *self._holes[seat + 1 :])
        self._betting.log.append((HoleCardsDealt, seat))
        return None if self._undealt else self._start_betting()

    def forfeit(self, seat: int) -> None:
        """Fold a player's hand now, without disturbing the others' turns; at the showdown, muck it.

        A hand that is all-in or face up stays live, and the call is refused.
        """
        if self._guard:
            with self._guarded():
                return self.forfeit(seat)
        seat = checked_seat(seat, self._starting)
        if self.is_over or self._undealt:
            self.legal_actions._resolve(FOLD)  # raises, with the reason
        if reason := self._why_no_forfeit(seat):
            raise self.view(seat).legal_actions._refusal(Code.CANNOT_FOLD, f"seat {seat} {reason}")
        return self._forfeit(seat)

    def show(self, seat: int, cards: CardsLike | None = None) -> None:
        """Turn a player's cards up by choice once the hand is over: both, or those named."""
        if self._guard:
            with self._guarded():
                return self.show(seat, cards)
        seat = checked_seat(seat, self._starting)
        if not self.is_over:
            message = "cards may be shown once the hand is over"
            raise self.view(seat).legal_actions._refusal(Code.WRONG_PHASE, message)
        held = self.hole_cards[seat]
        named = held if cards is None else parse_cards(cards)
        reason = why_not_his(named, held, self._unseen())
        if reason or not named:
            raise self.legal_actions._refusal(Code.WRONG_CARDS, reason or "name the cards to show")
        already = self._shown.get(seat, ())
        if more := tuple(card for card in named if card not in already):
            _showdown.show(self, seat, already + more)
        return None

    def copy(self) -> Hand:
        """An independent and exact copy, the cards to come included. It is always free to play."""
        twin = _new(Hand)
        self._copy_whole(twin)
        twin._guard = self._guard & _PLUGINS
        return twin

    def _copy_whole(self, twin: Hand) -> None:
        self._copy_to(twin)
        twin.is_over = self.is_over
        twin.legal_actions = self.legal_actions
        twin._stub = self._stub
        twin._manual_deal = self._manual_deal
        twin._undealt = self._undealt

    def __copy__(self) -> Hand:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Hand:
        return self.copy()

    def view(self, seat: int | None = None) -> View:
        """What this seat may know; ``None`` is a spectator."""
        seat = None if seat is None else checked_seat(seat, self._starting, empty=True)
        return View(self, self.legal_actions, seat)

    def describe(self, names: Names = None, *, hole_cards: bool = False) -> str:
        """The hand so far, for a terminal. Hidden cards appear only if ``hole_cards`` is set."""
        seen = self if flag(hole_cards, "hole_cards") else self.view()
        return narrate(seen, self.to_act, self.legal_actions, names)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Hand: {summary(self, self.to_act)}>"

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()

    def _lock(self) -> None:
        """Make the hand read-only, except within ``_unlocked``."""
        self._guard |= _LOCKED

    @contextmanager
    def _unlocked(self) -> Iterator[Hand]:
        guard = self._guard
        self._guard &= ~_LOCKED
        try:
            yield self
        finally:
            self._guard = guard

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Refuse to change a table's hand, and undo a change that a plug-in breaks off."""
        if self._guard & _LOCKED:
            message = "this hand belongs to a table: use table.act(name, action), or play a copy()"
            raise HandError(HandError.Code.READ_ONLY, message)
        before = self.copy()
        self._guard = 0
        try:
            yield
        except BaseException:
            before._copy_whole(self)
            raise
        finally:
            self._guard = before._guard

    def _adopt(self, view: View, holes: tuple[Cards, ...], stub: Cards) -> None:
        """Become the hand that a view shows, with these hidden cards."""
        view._copy_to(self)
        self._holes, self._stub = holes, stub
        self.is_over, self.legal_actions = view.is_over, view.legal_actions
        self._manual_deal, self._undealt = False, ()
        self._guard = _PLUGINS if self._rules._has_plugins else 0
        log = self._betting.log
        if self._phase is _BETTING:
            self.legal_actions = self._betting.resume() or self.legal_actions
        elif undealt := [seat for seat in self._order if (HoleCardsDealt, seat) not in log]:
            log += [(HoleCardsDealt, seat) for seat in undealt]
            self._start_betting()
        elif not self.is_over:
            self._end_street()
