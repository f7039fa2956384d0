"""What the player to act may do. A hand accepts exactly what ``resolve`` does."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from ..._util import quoted
from .._action import Action, ActionKind, wager
from .._errors import IllegalActionError
from .._phase import Phase
from . import mypyc_attr
from ._legal import Legal
from ._words import BET, BETTING, CALL, CHECK, FOLD, RAISE

if TYPE_CHECKING:
    from .._legal import LegalActions

Code: TypeAlias = IllegalActionError.Code
#: The totals from one legal wager to another, both included.
Span: TypeAlias = tuple[int, int]

# Actions are values, and the same few wagers come up again and again.
_bet: Final = lru_cache(1024)(Action.bet)
_raise_to: Final = lru_cache(1024)(Action.raise_to)


@mypyc_attr(acyclic=True, free_list_len=1)
class Bounds:
    """The limit's answer, with the least rounded up to the chip."""

    def __init__(self, answer: tuple[int, int | None] | None, chip: int) -> None:
        least, most = (0, None) if answer is None else answer
        self.capped = answer is None
        self.least = least + -least % chip
        self.most = None if most is None else max(most, self.least)

    def __reduce__(self) -> tuple[Any, ...]:
        return Bounds, (None if self.capped else (self.least, self.most), 1)


@mypyc_attr(acyclic=True)
class Turn:
    """What a hand waits for. As it stands here, nothing is open to anybody."""

    can_fold: bool = False
    can_check: bool = False
    can_call: bool = False
    can_raise: bool = False
    #: The amount to match, and the chips that matching it takes from this player.
    bet: int = 0
    to_call: int = 0
    pot: int = 0
    min_to: int = 0
    max_to: int = 0
    #: The most that any opponent can have in front of them.
    deepest: int = 0
    #: The least that a full wager is to, whether or not the player has that much.
    full_to: int = 0
    #: How many cards the player must discard.
    discards: int = 0
    #: Why a restriction has closed something, if one has.
    restriction: str = ""

    def __init__(self, phase: Phase, seat: int | None, chip: int) -> None:
        self.phase = phase
        self.seat = seat
        #: Wagers are multiples of this, all-ins aside.
        self.chip = chip
        #: The action that stays in the hand for the fewest chips; outside betting, the default.
        self.check_or_call = CHECK

    def __reduce__(self) -> tuple[Any, ...]:
        return Turn, (self.phase, self.seat, self.chip)

    def legal_actions(self) -> LegalActions:
        return Legal(self)  # type: ignore[return-value]

    def check_or_fold(self) -> Action:
        return self.check_or_call

    def unsized(self) -> list[Action]:
        """The open actions, bets and raises aside."""
        return []

    def wagers(self) -> list[Span]:
        return []

    def wager_to(self, to: object) -> Action:
        if type(to) is int:
            return _raise_to(to) if self.bet else _bet(to)
        return wager(RAISE if self.bet else BET, to)

    def nearest_wager(self, top: int, bottom: int = 1) -> int:
        """The legal total nearest to ``top / bottom``; of two that are as near, the larger."""
        if not self.can_raise:
            raise self.no_betting()
        rounded = (2 * top + bottom * self.chip) // (2 * bottom * self.chip) * self.chip
        nearest = self.max_to
        for least, most in reversed(self.wagers()):
            total = min(max(rounded, least), most)
            if abs(total - rounded) < abs(nearest - rounded):
                nearest = total
        return nearest

    def words(self) -> list[str]:
        """The open actions for people to read. They give no hidden card away."""
        return [str(action) for action in self.unsized()]

    def describe(self) -> str:
        return ", ".join(self.words()) or "nothing"

    def resolve(self, action: object) -> Action:
        """The action as it will be played, with an all-in spelled out; or else the refusal."""
        self.check_is_action(action)
        raise self.no_betting()

    def check_is_action(self, action: object) -> Action:
        if not isinstance(action, Action):
            hint = "Action.parse reads text" if isinstance(action, str) else "try Action.call()"
            raise self.refusal(Code.NOT_AN_ACTION, f"{quoted(action)} is not an Action; {hint}")
        return action

    def no_betting(self) -> IllegalActionError:
        """The refusal of a wager that is not open at all."""
        if self.phase is Phase.OVER:
            return self.refusal(Code.HAND_OVER, "the hand is over")
        if self.phase is Phase.DEALING:
            return self.refusal(Code.WRONG_PHASE, "the hand is waiting for cards to be dealt")
        return self.refusal(Code.OUT_OF_TURN, "it is not your turn")

    def refusal(self, code: Code, message: str) -> IllegalActionError:
        return IllegalActionError(code, message, self.legal_actions())


@mypyc_attr(acyclic=True, free_list_len=1)
class BettingTurn(Turn):
    """A player's turn to bet. No wager is open until ``open_wagers`` says so."""

    #: Why the player may not bet or raise.
    no_raise: Code | None = None
    no_raise_reason: str = ""
    #: The wagers that are left, if a restriction has closed anything.
    spans: list[Span] | None = None

    def __init__(
        self, seat: int, chip: int, bet: int, put_in: int, stack: int, pot: int, deepest: int
    ) -> None:
        self.phase = BETTING
        self.seat = seat
        self.chip = chip
        self.bet = bet
        self.pot = pot
        self.deepest = deepest
        #: The total that is the player's whole stack.
        self.all_in = put_in + stack
        if bet > put_in:
            self.check_or_call = CALL
            self.can_call = self.can_fold = True
            self.to_call = bet - put_in if bet < self.all_in else stack
        else:
            self.check_or_call = CHECK
            self.can_check = True

    def __reduce__(self) -> tuple[Any, ...]:
        return BettingTurn, (0, 0, self.to_call, 0, 0, 0, 0), self.__getstate__()

    def open_wagers(self, bounds: Bounds) -> None:
        """The stack caps what the limit allows."""
        all_in, most = self.all_in, bounds.most
        self.can_raise = True
        self.full_to = bounds.least
        self.min_to = bounds.least if bounds.least < all_in else all_in
        self.max_to = all_in if most is None or most >= all_in else most - most % self.chip

    def close_wagers(self, code: Code, reason: str) -> None:
        self.no_raise = code
        self.no_raise_reason = reason

    def restrict(self, fold: bool, check_or_call: bool, wagers: list[Span], reason: str) -> None:
        """Close whatever a restriction does not leave open."""
        before = self.unsized(), self.wagers()
        spans = self._within(wagers)
        self.can_fold = self.can_fold and fold
        self.can_check = self.can_check and check_or_call
        self.can_call = self.can_call and check_or_call
        if before != (self.unsized(), spans):
            self.spans = spans
            self.restriction = reason or "a house rule forbids that"
            self.can_raise = bool(spans)
            self.min_to = spans[0][0] if spans else 0
            self.max_to = spans[-1][1] if spans else 0
            if not self.can_check and not self.can_call:
                self.check_or_call = self.wager_to(self.min_to) if spans else FOLD

    def _within(self, allowed: list[Span]) -> list[Span]:
        """The open wagers that lie in these spans, in order and with neighbours joined."""
        spans: list[Span] = []
        for open_least, open_most in self.wagers():
            for allowed_least, allowed_most in sorted(allowed):
                least, most = max(open_least, allowed_least), min(open_most, allowed_most)
                if least > most:
                    continue
                least = min(least + -least % self.chip, self.all_in)
                most = most if most == self.all_in else most - most % self.chip
                if least > most:
                    continue
                if spans and least <= spans[-1][1] + self.chip:
                    spans[-1] = spans[-1][0], max(most, spans[-1][1])
                else:
                    spans.append((least, most))
        return spans

    def check_or_fold(self) -> Action:
        return FOLD if self.can_fold and not self.can_check else self.check_or_call

    def unsized(self) -> list[Action]:
        folds = [FOLD] if self.can_fold else []
        return folds + ([self.check_or_call] if self.can_check or self.can_call else [])

    def wagers(self) -> list[Span]:
        if self.spans is not None:
            return self.spans
        return [(self.min_to, self.max_to)] if self.can_raise else []

    def words(self) -> list[str]:
        words = [f"call {self.to_call}" if each is CALL else str(each) for each in self.unsized()]
        sizes = [f"{least}-{most}" if most > least else f"{most}" for least, most in self.wagers()]
        if sizes:
            words.append(f"{'raise to' if self.bet else 'bet'} {' or '.join(sizes)}")
        return words

    def resolve(self, action: object) -> Action:
        if action is self.check_or_call:
            return self.check_or_call
        if action is CALL:
            return self._call()
        if action is CHECK:
            return self._check()
        if action is FOLD:
            return self._fold()
        checked = self.check_is_action(action)
        kind = checked._kind
        if kind is RAISE or kind is BET:
            return self._wager(checked)
        if kind is ActionKind.ALL_IN:
            return self._all_in()
        for usual in FOLD, CHECK, CALL:
            if kind is usual._kind:
                return self.resolve(usual)
        raise self.refusal(Code.WRONG_PHASE, f"the betting is not over; you may {self.describe()}")

    def _fold(self) -> Action:
        if self.can_fold:
            return FOLD
        if self.restriction:
            raise self._restricted()
        raise self.refusal(Code.CANNOT_FOLD, "these rules refuse a fold when a check is free")

    def _check(self) -> Action:
        if self.can_check:
            return CHECK
        if not self.to_call:
            raise self._restricted()
        raise self.refusal(Code.CANNOT_CHECK, f"you cannot check: it is {self.to_call} to call")

    def _call(self) -> Action:
        if self.can_call:
            return CALL
        if self.to_call:
            raise self._restricted()
        message = f"there is nothing to call; you may {self.check_or_call}"
        raise self.refusal(Code.NOTHING_TO_CALL, message)

    def _all_in(self) -> Action:
        """With no raise open, an all-in that could only ever amount to a call is one."""
        only_a_call = self.all_in <= self.bet or self.deepest <= self.bet
        if self.no_raise is not None and only_a_call:
            return self._call() if self.to_call else self._check()
        return self._wager(self.wager_to(self.all_in))

    def _wager(self, action: Action) -> Action:
        to, is_bet = action._amount, action._kind is BET
        if is_bet and self.bet:
            message = f"the bet is already {self.bet}, so a wager is a raise"
            raise self.refusal(Code.CANNOT_BET, message)
        if not is_bet and not self.bet:
            raise self.refusal(Code.NOTHING_TO_RAISE, "nobody has bet, so a wager is a bet")
        if not self.can_raise:
            raise self.no_betting()
        if self.spans is not None and not any(least <= to <= most for least, most in self.spans):
            raise self._restricted()
        # WSOP 2026 live-action rule 184: only an all-in may hold smaller chips.
        if to < self.min_to or to > self.max_to or (to % self.chip and to != self.all_in):
            raise self._wrong_size(to)
        return action

    def _wrong_size(self, to: int) -> IllegalActionError:
        must = "a raise must be to" if self.bet else "a bet must be"
        if to < self.min_to:
            code = Code.RAISE_TOO_SMALL if self.bet else Code.BET_TOO_SMALL
            message = f"{must} at least {self.min_to}; {to} is too small"
        elif to < self.max_to:
            code = Code.NOT_A_MULTIPLE
            message = f"wagers are multiples of {self.chip}, all-ins aside; {to} is not"
        elif self.max_to == self.all_in:
            code = Code.NOT_ENOUGH_CHIPS
            message = f"{must} at most {self.max_to}, which is all-in; {to} is more than you have"
        else:
            code = Code.RAISE_TOO_LARGE if self.bet else Code.BET_TOO_LARGE
            message = f"{must} at most {self.max_to}; {to} is too large"
        return IllegalActionError(code, message, self.legal_actions(), amount=to)

    def no_betting(self) -> IllegalActionError:
        if self.no_raise is None:
            return self._restricted()
        return self.refusal(self.no_raise, f"{self.no_raise_reason}; you may {self.describe()}")

    def _restricted(self) -> IllegalActionError:
        message = f"{self.restriction}; you may {self.describe()}"
        legal = self.legal_actions()
        return IllegalActionError(Code.RESTRICTED, message, legal, reason=self.restriction)
