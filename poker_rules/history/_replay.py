"""Drive a ``Hand`` through a record's steps. Nothing is added, left out or put right."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from .._util import quoted
from ..cards import Card
from ..hand import Action, Hand, IllegalActionError, Phase
from ..hand._internal import CALL, CHECK, FOLD, betting_round
from ..rules import Rules
from ._errors import HistoryError, Violation, bad_argument
from ._record import History, checked_history
from ._reveal import Reveals
from ._rulings import ruling
from ._start import start
from ._step import FORCED_BETS, PLAYS, TURNS, Step, StepKind

Code = Violation.Code
Refusal = IllegalActionError.Code

_FOLD, _PASS, _WAGER = StepKind.FOLD, StepKind.CHECK_OR_CALL, StepKind.BET_OR_RAISE
_HOLE, _BOARD, _SHOW, _MUCK = StepKind.HOLE, StepKind.BOARD, StepKind.SHOW, StepKind.MUCK
_BETTING, _DEALING, _SHOWDOWN = Phase.BETTING, Phase.DEALING, Phase.SHOWDOWN


def replay(history: History, *, rules: Rules | None = None) -> Iterator[Hand]:
    """Yield the hand as it stood at each betting decision, and then as it ended.

    Each is a copy, free to play on from. It is dealt and shown down by hand, since the record
    knows only the cards that came. Seats are indexes into ``history.players``, and amounts are
    chips. A room's rake is not taken.

    :param rules: what to play under, stakes included, in place of ``history.rules``.
    :raises HistoryError: on reaching a step that the rules do not allow. A record that stops early
        raises nothing: its last state is not over.
    """
    checked_history(history)
    if rules is not None and not isinstance(rules, Rules):
        raise bad_argument(f"rules must be a Rules, not {quoted(rules)}")

    def states() -> Iterator[Hand]:
        run = Replay(history, rules)
        for at in run.each_step():
            step = history.steps[at]
            if step.kind in PLAYS and run.hand.phase is _BETTING and step.player == run.hand.to_act:
                yield run.hand.copy()
        run.show_the_rest()
        yield run.hand

    return states()


class Replay:
    """One pass through a record. An illegal step raises a ``HistoryError`` with the violation."""

    __slots__ = (
        "_last_turn",
        "_partial",
        "_strict",
        "hand",
        "history",
        "house_chips",
        "overpaid",
        "unfinished",
    )

    def __init__(self, history: History, rules: Rules | None = None) -> None:
        self.history, self._strict = history, rules is not None
        self._partial: tuple[Card, ...] = ()
        self._last_turn: int | None = None
        #: Why there is no result, if the record turns out not to reach one.
        self.unfinished = ""
        #: How much more than the engine the room took from a player, and so had to give back.
        self.overpaid: dict[int, int] = {}
        self.hand, self.house_chips = start(history, rules or history.rules)

    def play(self) -> Replay:
        """Play the whole record."""
        for _ in self.each_step():
            pass
        return self

    def each_step(self) -> Iterator[int]:
        """Play the record, yielding each step's index just before the step is played."""
        for at, step in enumerate(self.history.steps):
            yield at
            try:
                self._play_step(at, step)
            except IllegalActionError as error:
                raise self._ruling(at, Refusal(error.code)) from None
            if self.unfinished:
                return
        self._finish()

    def _finish(self) -> None:
        if self.hand.phase is _SHOWDOWN:
            self._show_down()
        if not self.hand.is_over and not self.unfinished:
            self.unfinished = "the record stops before the hand is over"

    def _play_step(self, at: int, step: Step) -> None:
        hand, kind, player = self.hand, step.kind, step.player
        if kind is _BOARD:
            self._deal(at, step)
        elif kind is _SHOW or kind is _MUCK:
            early = hand.phase is _BETTING and player in hand.live
            # One who is all-in may turn his cards up early, but that does not end the betting.
            if early and (player not in hand.all_in or self._betting_is_over(at)):
                raise self._ruling(at, Refusal.WRONG_PHASE)
        elif kind is StepKind.COLLECT and hand.phase is _BETTING and self._betting_is_over(at):
            raise self._skipped(at)
        elif player is None:
            return
        elif kind in PLAYS:
            if player == hand.to_act and hand.phase is _BETTING:
                hand.act(self._stated_action(at, step))
            else:
                self._play_unasked(at, step, player)
        elif kind is StepKind.FORFEIT:
            if player in hand.live or player not in hand.setup.absent:
                self._forfeit(at, player)
        elif kind in FORCED_BETS and self._after_play(at):
            expected, rule = "it before the first action", "forced bets come before the cards"
            raise self.history._fault(Code.WRONG_BLINDS, at, None, expected, rule)

    def _betting_is_over(self, at: int) -> bool:
        """Whether the record goes on to its end with nobody acting after this step."""
        if self._last_turn is None:
            turns = (index for index, step in enumerate(self.history.steps) if step.kind in TURNS)
            self._last_turn = max(turns, default=-1)
        return at > self._last_turn and not self.history._source.cut_off

    def _skipped(self, at: int) -> HistoryError:
        history, hand = self.history, self.hand
        violation = ruling(history, hand, at, Refusal.OUT_OF_TURN)
        skipped = history.players[hand.to_act or 0]
        message = f"{history._describe(history.steps[at])} before {skipped} has acted"
        return history._illegal(replace(violation, message=message))

    def _after_play(self, at: int) -> bool:
        """Whether a play comes before this forced bet. Any before the last one was caught there."""
        steps = self.history.steps
        earlier = (steps[index] for index in range(at - 1, -1, -1))
        return any(map(_is_play, takewhile(lambda step: step.kind not in FORCED_BETS, earlier)))

    def _stated_action(self, at: int, step: Step) -> Action:
        """The step as an action. What else the file says of it is checked here."""
        legal, kind = self.hand.legal_actions, step.kind
        if kind is _FOLD or kind is _PASS:
            return FOLD if kind is _FOLD else legal.check_or_call
        if kind is StepKind.CHECK or (
            kind is StepKind.CALL and not step.amount and legal.can_check
        ):
            return CHECK
        betting = betting_round(self.hand)
        put_in, stack = betting.bets[betting.seat], betting.stack
        if kind is StepKind.CALL:
            action, total = self._call(at, step, put_in, stack), put_in + step.amount
        else:
            action, total = self._wager(step), step.amount
        left = put_in + stack - total
        # PokerNow calls it all-in when a player puts in all that anyone can match.
        if step.all_in and left > 0 and action in legal and total < self._deepest_opponent():
            expected = f"{self.history._spell(left)} to be left"
            raise self.history._fault(
                Code.WRONG_AMOUNT, at, None, expected, "all-in is the whole stack"
            )
        return action

    def _call(self, at: int, step: Step, put_in: int, stack: int) -> Action:
        hand, legal = self.hand, self.hand.legal_actions
        if legal.can_check or step.amount == legal.to_call:
            return CALL
        # Some rooms have the last player call a short big blind in full, and return the rest.
        full = min(hand.rules.big_blind - put_in, stack)
        if hand.board or step.amount != full or full < legal.to_call:
            expected = f"a call of {self.history._spell(legal.to_call)}"
            raise self.history._fault(
                Code.WRONG_AMOUNT, at, None, expected, "a call matches the bet"
            )
        self.overpaid[step.player or 0] = full - legal.to_call
        return CALL

    def _wager(self, step: Step) -> Action:
        legal, total = self.hand.legal_actions, step.amount
        # PokerNow and pokerkit write no more than anyone can match, even if that is under the
        # minimum. It stands for the smallest legal wager, of which the rest comes back.
        trimmed = total < legal.min_to and betting_round(self.hand).bet < total
        trimmed = trimmed and total == self._deepest_opponent()
        if trimmed and self.hand.rules.betting.uncallable_raise:
            self.overpaid[step.player or 0], total = total - legal.min_to, legal.min_to
        if step.kind is _WAGER:
            return legal.bet_or_raise(total)
        return Action.bet(total) if step.kind is StepKind.BET else Action.raise_to(total)

    def _deepest_opponent(self) -> int:
        hand, cap = self.hand, self.hand.rules.cap
        beyond_cap = [max(stack - cap, 0) if cap else 0 for stack in hand.starting_stacks]
        others = (seat for seat in hand.live if seat != hand.to_act)
        return max(hand.bets[seat] + hand.stacks[seat] - beyond_cap[seat] for seat in others)

    def _play_unasked(self, at: int, step: Step, player: int) -> None:
        """What rooms log for a player who has nothing to decide, and so gets no turn."""
        hand, kind = self.hand, step.kind
        if self._partial:
            raise self._wrong_count(at - 1)
        if hand.is_over:
            raise self._ruling(at, Refusal.HAND_OVER)
        if player not in hand.live:
            raise self._ruling(at, Refusal.OUT_OF_TURN)
        idle = self._is_idle(at, player)
        at_showdown = hand.phase is _SHOWDOWN and self.history._source.format != "phh"
        if kind is _FOLD and (idle or at_showdown or player in hand.all_in):
            return self._forfeit(at, player)
        if idle and kind in (_PASS, StepKind.CHECK):
            return None
        if idle and kind is StepKind.CALL and not hand.board and step.amount < hand.rules.big_blind:
            self.overpaid[player] = step.amount
            return None
        raise self._ruling(at, Refusal.OUT_OF_TURN)

    def _is_idle(self, at: int, player: int) -> bool:
        """Whether he alone has chips, and this street's betting ended before his turn came."""
        hand = self.hand
        if hand.phase is _BETTING or set(hand.live) - set(hand.all_in) != {player}:
            return False
        street = takewhile(lambda step: step.kind is not _BOARD, self.history.steps[:at][::-1])
        actors = {step.player for step in street if step.kind in PLAYS}
        return player not in actors and (bool(actors) or not hand.board)

    def _forfeit(self, at: int, player: int) -> None:
        if player in self.history.sitting_out:
            raise self._ruling(at, Refusal.OUT_OF_TURN)
        self.hand.forfeit(player)

    def _deal(self, at: int, step: Step) -> None:
        hand = self.hand
        if hand.phase is _SHOWDOWN and len(hand.boards[-1]) < 5:
            self._show_down()
        if None in step.cards:
            self.unfinished = self.unfinished or "a board card is not known"
        if self.unfinished:
            return
        due = hand.cards_due
        if not due:
            if hand.to_act is None or hand.phase is not _BETTING:
                raise self._ruling(at, Refusal.HAND_OVER if hand.is_over else Refusal.WRONG_PHASE)
            raise self._skipped(at)
        cards: tuple[Card, ...] = self._partial + step.cards  # type: ignore[operator]
        self._partial = ()
        if len(cards) == due:
            hand.deal(cards)
        elif len(cards) < due and self.history._source.format == "phh":
            self._partial = cards  # PHH may deal a flop card by card.
        else:
            raise self._wrong_count(at)

    def _wrong_count(self, at: int) -> HistoryError:
        expected = "three cards" if self.hand.cards_due == 3 else "one card"
        rule = "the flop is three cards, the turn and river one each"
        return self.history._fault(Code.WRONG_CARDS, at, None, expected, rule)

    def _show_down(self) -> None:
        self.unfinished = Reveals(self.history, self.hand).show_down(self._strict)

    def show_the_rest(self) -> None:
        Reveals(self.history, self.hand).show_the_rest()

    def _ruling(self, at: int, code: Refusal) -> HistoryError:
        return self.history._illegal(ruling(self.history, self.hand, at, code))


def _is_play(step: Step) -> bool:
    return step.kind in PLAYS
