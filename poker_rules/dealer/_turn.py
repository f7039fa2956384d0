"""The turn that is being ruled on. All that the dealer knows of the betting is read here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, get_args

from .._util import checked_count, quoted
from ..hand import Acted, Action, ActionKind, Hand, IllegalActionError, Phase, Posted
from ..hand._internal import betting_round, full_raise, nearest_wager
from ..rules import Street
from ._errors import DealerError, bad_chips, wrong_type
from ._motions import Chips, Motion, TakeBack
from ._ruling import Choice, Ruling

Code = DealerError.Code

Book: TypeAlias = Literal["tda_2024", "tda_2026", "wsop_live"]

WAGERS = ActionKind.BET, ActionKind.RAISE


def checked_hand(hand: object) -> Hand:
    if not isinstance(hand, Hand):
        message = f"a ruling needs a Hand, such as table.hand, not a {type(hand).__name__}"
        raise wrong_type(message)
    return hand


def checked_book(book: Book) -> Book:
    if not isinstance(book, str) or book not in get_args(Book):
        message = f"the book is one of {', '.join(get_args(Book))}, not {quoted(book)}"
        raise DealerError(Code.UNKNOWN_BOOK, message)
    return book


def actions_on(hand: Hand, street: Street) -> list[Acted]:
    return [event for event in hand.events if isinstance(event, Acted) and event.street is street]


def is_substantial(actions: Sequence[Action]) -> bool:
    """TDA 2024 rule 36: two actions of which one puts in chips, or any three."""
    chips = any(action.kind not in (ActionKind.FOLD, ActionKind.CHECK) for action in actions)
    return len(actions) >= (2 if chips else 3)


class Turn:
    """Amounts are street totals, as in the engine."""

    def __init__(self, hand: Hand, motions: Iterable[Motion] = (), in_front: object = None) -> None:
        self.hand = checked_hand(hand)
        seat, legal = hand.to_act, hand.legal_actions
        if seat is None or hand.phase is not Phase.BETTING:
            message = f"nobody is to bet in {hand!r}, whose phase is {hand.phase}"
            raise DealerError(Code.NOT_BETTING, message)
        self.legal = legal
        self.put_in = hand.bets[seat]
        self.call_to = self.put_in + legal.to_call
        #: The check or the call, whichever applies. A restriction may forbid it.
        self.stay = Action.call() if legal.to_call else Action.check()
        self.round = betting_round(hand)
        self.all_in = self.put_in + self.round.stack
        self.bet = self.round.bet
        #: The smallest full raise adds this much, whether or not the player has it.
        self.full_raise = full_raise(hand)
        #: The value of the chips in front of the player when their turn came, and when it ended.
        self.before = self.put_in
        if in_front is not None:
            self.before = checked_count(in_front, "in_front", bad_chips, self.put_in)
        self.after = self._follow(motions, self.put_in + hand.stacks[seat])

    def _follow(self, motions: Iterable[Motion], owned: int) -> int:
        totals = [self.before]
        for motion in motions:
            if isinstance(motion, Chips):
                totals.append(totals[-1] + sum(motion.values))
            elif isinstance(motion, TakeBack):
                totals.append(totals[-1] - sum(motion.values))
                if totals[-1] < 0:
                    message = f"{motion} takes more than the {totals[-2]} in front of the player"
                    raise DealerError(Code.NO_SUCH_CHIPS, message)
        if max(totals) > owned:
            message = f"the player has {owned} in all, and cannot have {max(totals)} in front"
            raise DealerError(Code.NO_SUCH_CHIPS, message)
        return totals[-1]

    def prices(self) -> list[int]:
        """What there has been to call on this street: the blinds, and then each wager."""
        if self.hand.street is not Street.PREFLOP or self.hand.big_blind_seat is None:
            return self.wagers()
        blinds, posted = [self.hand.rules.big_blind], Counter[int]()
        for post in self.hand.events:
            # A blind who straddles adds to what they have posted.
            if isinstance(post, Posted) and post.is_live:
                posted[post.seat] += post.amount
                if posted[post.seat] > blinds[-1]:
                    blinds.append(posted[post.seat])
        return blinds + self.wagers()

    def wagers(self) -> list[int]:
        actions = (event.action for event in actions_on(self.hand, self.hand.street))
        return [action.amount for action in actions if action.kind in WAGERS]

    def nearest_wager(self, to: int) -> Action:
        """The legal wager nearest to this total; a check or call where none is open."""
        legal = self.legal
        if not legal.can_raise:
            return self.stay
        return nearest_wager(legal, to if to >= legal.max_to else to - to % legal.step)

    def options(self, *, may_raise: bool = True) -> list[Action]:
        legal = self.legal
        actions = [Action.fold()] * bool(legal.to_call) + [legal.check_or_call]
        if may_raise:
            actions += self.nearest_wager(0), self.nearest_wager(self.all_in)
        return actions

    def total_of(self, action: Action) -> int:
        """What is in front of the player once this action is played."""
        if action.kind in WAGERS:
            return action.amount
        return self.call_to if action.kind is ActionKind.CALL else self.put_in

    def choice(self, action: Action, forfeited: int = 0) -> Choice:
        surplus = self.after - self.total_of(action) - forfeited
        return Choice(action, returned=max(surplus, 0), owed=max(-surplus, 0), forfeited=forfeited)

    def held_to(self, action: Action, reason: str, rule: str) -> Ruling:
        return self.left_to("player", [action], reason, rule)

    def held_to_wager(self, to: int, reason: str, rule: str) -> Ruling:
        """Hold the player to this bet or raise, or to the nearest thing that the rules allow."""
        action = self.nearest_wager(to)
        if not self.legal.can_raise:
            reason += ", but no raise is open"
        elif to < self.legal.min_to:
            reason += f", and the minimum is {action.amount}"
        elif action.amount > to:
            reason += f", and {to} is lifted to the {action.amount} allowed"
        elif action.amount < to:
            reason += f", and {to} is cut to the {action.amount} allowed"
        return self.held_to(action, reason, rule)

    def left_to(
        self, who: Literal["floor", "player"], actions: Iterable[Action], reason: str, rule: str
    ) -> Ruling:
        return self.among(who, map(self.choice, dict.fromkeys(actions)), reason, rule)

    def among(
        self, who: Literal["floor", "player"], choices: Iterable[Choice], reason: str, rule: str
    ) -> Ruling:
        """Rule for those of the choices that are open. The house's restrictions outrank a book."""
        by_the_book = tuple(choices)
        allowed = tuple(choice for choice in by_the_book if choice.action in self.legal)
        if not allowed:
            reason += f", by {rule}, but {self._why_not(by_the_book[0].action)}"
            return self.left_to("player", self.options(), reason, "house rule")
        decided_by = who if len(allowed) > 1 else None
        return Ruling(choices=allowed, decided_by=decided_by, reason=reason, rule=rule)

    def _why_not(self, action: Action) -> str:
        try:
            self.hand.copy().act(action)
        except IllegalActionError as refusal:
            return str(refusal)
        raise AssertionError("the action is legal")
