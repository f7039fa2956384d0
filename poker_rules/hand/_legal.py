"""What the player to act may do. ``Hand.act`` accepts exactly what this module does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, final

from .._util import MOST_CHIPS, quoted
from ..cards import Card
from ..rules import Rules
from ._action import BET, CALL, CHECK, FOLD, MUCK, RAISE, SHOW, Action, ActionKind, wager
from ._errors import ActionError, IllegalActionError

Code = IllegalActionError.Code

_FOLD, _CHECK, _CALL, _ALL_IN = (
    ActionKind.FOLD,
    ActionKind.CHECK,
    ActionKind.CALL,
    ActionKind.ALL_IN,
)


@final
class Phase(StrEnum):
    """What a hand waits for."""

    #: A betting action.
    BETTING = auto()
    #: Cards, from ``Hand.deal``.
    DEALING = auto()
    #: A player's word on how many times to run the board.
    CONSENT = auto()
    #: A player's show or muck.
    SHOWDOWN = auto()
    #: Nothing.
    OVER = auto()


class NoRaise(NamedTuple):
    """Why the player to act may not bet or raise."""

    code: Code
    reason: str
    #: Whether going all-in would be a raise, and so be refused, rather than a call.
    all_in_raises: bool


class Question(NamedTuple):
    """What is asked in place of a betting action."""

    phase: Phase
    #: The first is the default.
    answers: tuple[Action, ...] = ()
    #: For a show: the player's known cards, and those that his unknown ones could be.
    held: tuple[Card, ...] = ()
    unseen: tuple[Card, ...] = ()


#: The rules; the bet to match; the limit's least and most for a wager; and, unless a wager is
#: open to the player, why not. A bare tuple, since it is built for every wager.
Price: TypeAlias = tuple[Rules, int, int, int, NoRaise | Question | None]

NO_MAXIMUM = 100 * MOST_CHIPS


@final
class LegalActions:
    """What the player to act may do. It is empty and falsy when no player is to act.

    ``action in legal`` is true exactly when the hand would accept the action. Iterating gives
    each distinct action once, every amount of a wager included.
    """

    __slots__ = ("_passive", "_pot", "_price", "_put_in", "_seat", "_stack", "check_or_call")

    #: The action that stays in the hand for the fewest chips; outside betting, the default.
    check_or_call: Action
    _price: Price
    _seat: int | None
    _stack: int
    _put_in: int
    _pot: int
    #: The check or the call, whichever applies; outside the betting, a value that matches nothing.
    _passive: Action

    @property
    def _rules(self) -> Rules:
        return self._price[0]

    @property
    def _bet(self) -> int:
        return self._price[1]

    @property
    def _other(self) -> NoRaise | Question | None:
        return self._price[4]

    @property
    def default(self) -> Action:
        """The time-out action: check or fold (TDA 2024 rule 29), run once, or show."""
        if not isinstance(self._other, Question):
            return self.check_or_fold
        if not self._other.answers:
            raise self._not_now(self._other)
        return self._other.answers[0]

    @property
    def can_fold(self) -> bool:
        """Whether the player may fold."""
        return self._passive is CALL or (self._passive is CHECK and self._rules.betting.free_fold)

    @property
    def can_check(self) -> bool:
        """Whether the player may check."""
        return self._passive is CHECK

    @property
    def to_call(self) -> int:
        """The chips that a call adds, capped by the stack."""
        owed = self._price[1] - self._put_in
        return owed if owed < self._stack else self._stack

    @property
    def can_raise(self) -> bool:
        """Whether the player may bet or raise."""
        return self._price[4] is None

    @property
    def min_to(self) -> int:
        """The smallest bet or raise as a street total, capped by the stack; 0 if there is none."""
        least, all_in = self._price[2], self._put_in + self._stack
        return least if least < all_in else all_in

    @property
    def max_to(self) -> int:
        """The largest bet or raise as a street total, capped by the stack; 0 if there is none."""
        most, all_in = self._price[3], self._put_in + self._stack
        return all_in if all_in <= most else most - most % self.step

    @property
    def step(self) -> int:
        """The chip unit: wagers are multiples of it, all-ins aside."""
        return self._rules.smallest_chip

    @property
    def check_or_fold(self) -> Action:
        """The action that adds no chips; outside betting, the default."""
        return FOLD if self._passive is CALL else self.check_or_call

    def bet_or_raise(self, to: SupportsIndex) -> Action:
        """A bet or a raise to this total, whichever the moment calls for."""
        return wager(RAISE if self._price[1] else BET, to)

    def pot_wager(self, fraction: float = 1) -> Action:
        """The legal wager nearest to a call and a raise of this fraction of the pot."""
        if self._other is not None:
            raise self._no_wager(self._other)
        try:
            top, bottom = fraction.as_integer_ratio()
        except (AttributeError, OverflowError, ValueError):
            top = bottom = -1
        if top < 0 or isinstance(fraction, bool):
            message = f"a pot fraction is a number from 0 up, such as 0.5, not {quoted(fraction)}"
            raise ActionError(ActionError.Code.BAD_AMOUNT, message)
        exact = self._bet * bottom + (self._pot + self.to_call) * top
        chips = (2 * exact + bottom * self.step) // (2 * bottom * self.step)
        return self.bet_or_raise(min(max(chips * self.step, self.min_to), self.max_to))

    def choices(self, fractions: Iterable[float] = (0.5, 1)) -> list[Action]:
        """A short list of distinct legal actions, for search.

        It holds a fold if there is a bet to call, the check or call, a wager for each pot
        fraction, and the largest wager, which is all-in where the limit allows.
        """
        if isinstance(self._other, Question):
            return list(self._other.answers)
        if not isinstance(fractions, Iterable):
            message = f"pot fractions come in a list, such as [0.5, 1], not {quoted(fractions)}"
            raise ActionError(ActionError.Code.BAD_AMOUNT, message)
        actions = [FOLD, CALL] if self._passive is CALL else [CHECK]
        if self._other is None:
            amounts = {self.pot_wager(fraction)._amount for fraction in fractions}
            actions += map(self.bet_or_raise, sorted(amounts | {self.max_to}))
        return actions

    def to_dict(self) -> dict[str, Any]:
        """The figures, ready for JSON. ``actions`` lists the kinds that are open."""
        wagers = [self.bet_or_raise(self.min_to)] if self._other is None else []
        kinds = dict.fromkeys(action._kind.value for action in self._unsized() + wagers)
        return {
            "actions": list(kinds),
            "default": str(self.default) if self else None,
            "can_fold": self.can_fold,
            "can_check": self.can_check,
            "to_call": self.to_call,
            "can_raise": self.can_raise,
            "min_to": self.min_to,
            "max_to": self.max_to,
            "step": self.step,
            "max_runs": max((action._amount for action in self._unsized()), default=0),
        }

    def __bool__(self) -> bool:
        return self._seat is not None

    def __contains__(self, action: Any) -> bool:
        try:
            self._resolve(action)
        except IllegalActionError:
            return False
        return True

    def __iter__(self) -> Iterator[Action]:
        yield from self._unsized()
        if self._other is None:
            yield from map(self.bet_or_raise, range(self.min_to, self.max_to, self.step))
            yield self.bet_or_raise(self.max_to)

    def __len__(self) -> int:
        below_max = -((self.min_to - self.max_to) // self.step)
        return len(self._unsized()) + (below_max + 1 if self._other is None else 0)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, LegalActions) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self._price, self._seat, self._stack, self._put_in, self._pot)

    def __str__(self) -> str:
        words = [f"call {self.to_call}" if a is CALL else str(a) for a in self._unsized()]
        if self._other is None:
            most = f"-{self.max_to}" if self.max_to > self.min_to else ""
            words.append(f"{self.bet_or_raise(self.min_to)}{most}")
        return ", ".join(words) or "nothing"

    def __repr__(self) -> str:
        return f"<LegalActions: {self}>"

    def _key(self) -> tuple[object, ...]:
        sizes = self.to_call, self._bet, self._pot, self.min_to, self.max_to, self.step
        return self._seat, *self._unsized(), sizes

    def _unsized(self) -> list[Action]:
        if isinstance(self._other, Question):
            return list(self._other.answers)
        return [FOLD, self._passive] if self.can_fold else [self._passive]

    def _refusal(self, code: Code, message: str) -> IllegalActionError:
        return IllegalActionError(code, message, self)

    def _resolve(self, action: Action) -> Action:
        """The action as it will be played, with an all-in spelled out; or else the refusal."""
        if type(action) is not Action:
            hint = "Action.parse reads text" if isinstance(action, str) else "try Action.call()"
            raise self._refusal(Code.NOT_AN_ACTION, f"{quoted(action)} is not an Action; {hint}")
        kind, other = action._kind, self._price[4]
        if type(other) is Question:
            return self._answer(action, other)
        if kind is RAISE or kind is BET:
            return self._wager(action)
        if kind is _FOLD:
            if self._passive is CALL or self._rules.betting.free_fold:
                return FOLD
            raise self._refusal(Code.CANNOT_FOLD, "these rules refuse a fold when a check is free")
        if kind is self._passive._kind:
            return self._passive
        if kind is _ALL_IN:
            if type(other) is NoRaise and not other.all_in_raises:
                return self._passive
            return self._wager(self.bet_or_raise(self._put_in + self._stack))
        if kind is _CHECK:
            raise self._refusal(
                Code.CANNOT_CHECK, f"you cannot check: it is {self.to_call} to call"
            )
        if kind is _CALL:
            raise self._refusal(Code.NOTHING_TO_CALL, "there is nothing to call; you may check")
        raise self._refusal(Code.WRONG_PHASE, f"the betting is not over; you may {self}")

    def _wager(self, action: Action) -> Action:
        rules, bet, least, most, other = self._price
        to, all_in = action._amount, self._put_in + self._stack
        if action._kind is BET:
            if bet:
                message = f"the bet is already {bet}, so a wager is a raise"
                raise self._refusal(Code.CANNOT_BET, message)
        elif not bet:
            raise self._refusal(Code.NOTHING_TO_RAISE, "nobody has bet, so a wager is a bet")
        if other is not None:
            raise self._no_wager(other)
        # WSOP 2026 live-action rule 184: only an all-in may be short, or hold smaller chips.
        if to > most or to > all_in or (to < all_in and (to < least or to % rules.smallest_chip)):
            raise self._wrong_size(to)
        return action

    def _wrong_size(self, to: int) -> IllegalActionError:
        must = "a raise must be to" if self._bet else "a bet must be"
        if to < self.min_to:
            code = Code.RAISE_TOO_SMALL if self._bet else Code.BET_TOO_SMALL
            return self._refusal(code, f"{must} at least {self.min_to}; {to} is too small")
        if to < self.max_to:
            message = f"wagers are multiples of {self.step}, all-ins aside; {to} is not"
            return self._refusal(Code.NOT_A_MULTIPLE, message)
        if self.max_to == self._put_in + self._stack:
            message = f"{must} at most {self.max_to}, which is all-in; {to} is more than you have"
            return self._refusal(Code.NOT_ENOUGH_CHIPS, message)
        code = Code.RAISE_TOO_LARGE if self._bet else Code.BET_TOO_LARGE
        return self._refusal(code, f"{must} at most {self.max_to}; {to} is too large")

    def _no_wager(self, why: NoRaise | Question) -> IllegalActionError:
        if isinstance(why, Question):
            return self._not_now(why)
        return self._refusal(why.code, f"{why.reason}; you may {self}")

    def _not_now(self, question: Question) -> IllegalActionError:
        if question.answers:
            return self._refusal(Code.WRONG_PHASE, f"the betting is over; you may {self}")
        if question.phase is Phase.OVER:
            return self._refusal(Code.HAND_OVER, "the hand is over")
        if question.phase is Phase.DEALING:
            return self._refusal(Code.WRONG_PHASE, "the hand is waiting for cards to be dealt")
        return self._refusal(Code.OUT_OF_TURN, "it is not your turn")

    def _answer(self, action: Action, question: Question) -> Action:
        if action in question.answers:
            return action
        if question.answers and question.phase is Phase.CONSENT and action._kind is ActionKind.RUN:
            most = question.answers[-1]._amount
            message = f"the board can be run at most {most} times, not {action._amount}"
            raise self._refusal(Code.TOO_MANY_RUNS, message)
        if not question.answers or question.phase is not Phase.SHOWDOWN:
            raise self._not_now(question)
        if action == MUCK:
            raise self._refusal(Code.CANNOT_MUCK, "with a player all-in, every hand must be shown")
        if action._kind is not SHOW._kind:
            raise self._not_now(question)
        # TDA 2024 rule 13-A: both cards, even when playing the board.
        if len(action._cards) != 2:
            raise self._refusal(Code.WRONG_CARDS, "name both hole cards to show the hand")
        if reason := why_not_his(action._cards, question.held, question.unseen):
            raise self._refusal(Code.WRONG_CARDS, reason)
        return action


def why_not_his(cards: tuple[Card, ...], held: tuple[Card, ...], unseen: tuple[Card, ...]) -> str:
    """Why a player cannot be holding these cards, without saying what he does hold."""
    if len({*cards, *held}) > 2:
        return "those are not the cards that this player was dealt"
    for card in cards:
        if card not in held and card not in unseen:
            return f"{card} was dealt elsewhere, or is not in the deck"
    return ""


def asking(rules: Rules, seat: int | None, question: Question) -> LegalActions:
    return _rebuild((rules, 0, 0, 0, question), seat, 0, 0, 0)


def not_your_turn(rules: Rules) -> LegalActions:
    """What a player is told while another decides: that one's choices may hold his cards."""
    return asking(rules, None, Question(Phase.BETTING))


def _rebuild(price: Price, seat: int | None, stack: int, put_in: int, pot: int) -> LegalActions:
    legal = LegalActions()
    question = price[4]
    legal._price, legal._seat = price, seat
    legal._stack, legal._put_in, legal._pot = stack, put_in, pot
    if type(question) is Question:
        legal._passive = _NO_ACTION
        legal.check_or_call = question.answers[0] if question.answers else CHECK
    else:
        legal._passive = legal.check_or_call = CALL if price[1] > put_in else CHECK
    return legal


_NO_ACTION = Action(ActionKind.CHECK, 0, ())
