"""Drive a ``Hand`` through a record's steps. Nothing is added, left out or put right."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from ..._util import quoted
from ...cards import Card
from ...hand import Action, Hand, IllegalActionError, Phase
from ...hand._internal import CALL, CHECK, FOLD, reach
from ...rules import Rules
from .._errors import HistoryError, Violation, bad_argument
from .._record import History, checked_history
from .._step import FORCED_BETS, PLAYS, TURNS, Step, StepKind
from ._rulings import ruling
from ._showdown import Showdown
from ._start import start

Code = Violation.Code
Refusal = IllegalActionError.Code

_FOLD, _CHECK, _CALL = StepKind.FOLD, StepKind.CHECK, StepKind.CALL
_PASS, _WAGER, _BET = StepKind.CHECK_OR_CALL, StepKind.BET_OR_RAISE, StepKind.BET
_FORFEIT, _DISCARD, _CHOP = StepKind.FORFEIT, StepKind.DISCARD, StepKind.CHOP
_HOLE, _BOARD, _SHOW, _MUCK = StepKind.HOLE, StepKind.BOARD, StepKind.SHOW, StepKind.MUCK
_PLAIN = {_FOLD: FOLD, _CHECK: CHECK}
_NO_EFFECT = frozenset((_HOLE, StepKind.NOTE, StepKind.REFUND, StepKind.HOUSE_CHIPS))
_SIDE_PAYMENTS = frozenset((StepKind.WITHHELD, StepKind.TRANSFER))
_BETTING, _SHOWDOWN = Phase.BETTING, Phase.SHOWDOWN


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

    def __init__(self, history: History, rules: Rules | None = None) -> None:
        self.history, self._must_show = history, bool(rules and rules.showdown.all_in_face_up)
        #: The cards so far of a street that the record deals in parts.
        self._partial: tuple[Card, ...] = ()
        #: The steps of discards that were made ahead of their turn, by player.
        self._discards: dict[int | None, int] = {}
        self._has_begun = False
        #: Why there is no result, if the record turns out not to reach one.
        self.unfinished = ""
        #: How much more than the engine the room took from a player, and so had to give back.
        self.overpaid: dict[int, int] = {}
        #: Whether the record moves chips that the engine does not.
        self.side_payments = False
        self.hand = start(history, rules := rules or history.rules)
        if self._must_show and rules.betting.absent_all_in_folds and self._all_in_player_folds():
            # A room logs that fold after the betting, when the engine would have the hand face up.
            face_down = replace(rules.showdown, all_in_face_up=False)
            self.hand = start(history, rules.replace(showdown=face_down))

    def _all_in_player_folds(self) -> bool:
        all_in, folds = self.hand.all_in, (_FOLD, StepKind.FORFEIT)
        return any(step.kind in folds and step.player in all_in for step in self.history.steps)

    def play(self) -> Replay:
        """Play the whole record."""
        for _ in self.each_step():
            pass
        return self

    def each_step(self) -> Iterator[int]:
        """Play the record, yielding each step's index just before the step is played."""
        hand = self.hand
        for at, step in enumerate(self.history.steps):
            yield at
            kind = step.kind
            try:
                if kind in PLAYS:
                    self._has_begun, player = True, step.player or 0
                    if player != hand.to_act or hand.phase is not _BETTING:
                        self._play_unasked(at, step, player)
                    else:
                        hand.act(_PLAIN.get(kind) or self._action(at, step))
                elif kind not in _NO_EFFECT:
                    self._play_other(at, step)
                    if self.unfinished:
                        return
            except IllegalActionError as error:
                raise self._ruling(at, Refusal(error.code), error.figures.get("reason")) from None
        if hand.phase is _SHOWDOWN:
            self._show_down()
        if not hand.is_over and not self.unfinished:
            self.unfinished = "the record stops before the hand is over"

    def show_the_rest(self) -> None:
        Showdown(self.history, self.hand).show_the_rest()

    def _action(self, at: int, step: Step) -> Action:
        """The step of the player to act, as an action. What else the file says is checked here."""
        legal, kind = self.hand.legal_actions, step.kind
        if kind is _PASS:
            return legal.check_or_call
        if kind is _CALL and not step.amount and legal.can_check:
            return CHECK
        action = self._call(at, step) if kind is _CALL else self._wager(step)
        if step.all_in and action in legal:
            self._check_all_in(at, step)
        return action

    def _call(self, at: int, step: Step) -> Action:
        hand, legal, player = self.hand, self.hand.legal_actions, step.player or 0
        if step.amount == legal.to_call or legal.can_check:
            return CALL
        # Some rooms have the last player call a short big blind in full, and return the rest.
        full = min(hand.rules.big_blind, reach(hand, player)) - hand.bets[player]
        if hand.board or step.amount != full or full < legal.to_call:
            expected, rule = (
                f"a call of {self.history._spell(legal.to_call)}",
                "a call matches the bet",
            )
            raise self.history._fault(Code.WRONG_AMOUNT, at, None, expected, rule)
        self.overpaid[player] = full - legal.to_call
        return CALL

    def _wager(self, step: Step) -> Action:
        hand, legal, total = self.hand, self.hand.legal_actions, step.amount
        # PokerNow and pokerkit write no more than anyone can match, even if that is under the
        # minimum. It stands for the smallest legal wager, of which the rest comes back.
        if total < legal.min_to and total == self._deepest_opponent():
            raises = total > hand.bets[step.player or 0] + legal.to_call
            if raises and hand.rules.betting.uncallable_raise:
                self.overpaid[step.player or 0], total = total - legal.min_to, legal.min_to
        if step.kind is _WAGER:
            return legal.bet_or_raise(total)
        return Action.bet(total) if step.kind is _BET else Action.raise_to(total)

    def _check_all_in(self, at: int, step: Step) -> None:
        hand, player = self.hand, step.player or 0
        total = step.amount + (hand.bets[player] if step.kind is _CALL else 0)
        left = reach(hand, player) - total
        # PokerNow calls it all-in when a player puts in all that anyone can match.
        if left > 0 and total < self._deepest_opponent():
            expected, rule = f"{self.history._spell(left)} to be left", "all-in is the whole stack"
            raise self.history._fault(Code.WRONG_AMOUNT, at, None, expected, rule)

    def _deepest_opponent(self) -> int:
        hand = self.hand
        return max(reach(hand, seat) for seat in hand.live if seat != hand.to_act)

    def _play_other(self, at: int, step: Step) -> None:
        """Any step but a bet, call, check or fold."""
        hand, kind, player = self.hand, step.kind, step.player
        if kind is _BOARD:
            self._deal(at, step)
        elif kind in _SIDE_PAYMENTS:
            self.side_payments = True
        elif kind is _CHOP:
            hand.chop()
        elif player is None:
            return
        elif kind in FORCED_BETS:
            if self._has_begun:
                expected, rule = "it before the first action", "forced bets come before the cards"
                raise self.history._fault(Code.WRONG_BLINDS, at, None, expected, rule)
        elif kind is _FORFEIT:
            if player in hand.live or player not in hand.setup.absent:
                self._forfeit(at, player)
        elif kind is _DISCARD:
            self._discard(at, player)
        elif hand.phase is _BETTING:
            self._check_early(at, kind, player)

    def _check_early(self, at: int, kind: StepKind, player: int) -> None:
        """Refuse a show or a payment while the betting goes on."""
        if (kind is _SHOW or kind is _MUCK) and player in self.hand.live:
            # One who is all-in may turn their cards up early, but that does not end the betting.
            if player not in self.hand.all_in or self._nobody_acts_after(at):
                raise self._ruling(at, Refusal.WRONG_PHASE)
        elif kind is StepKind.COLLECT and self._nobody_acts_after(at):
            raise self._skipped(at)

    def _nobody_acts_after(self, at: int) -> bool:
        turns = (step.kind in TURNS for step in self.history.steps[at:])
        return self.history._source.paid_out and not any(turns)

    def _skipped(self, at: int) -> HistoryError:
        history, hand = self.history, self.hand
        violation = ruling(history, hand, at, Refusal.OUT_OF_TURN)
        skipped = history.players[hand.to_act or 0]
        message = f"{history._describe(history.steps[at])} before {skipped} has acted"
        return history._illegal(replace(violation, message=message))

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
        mucks = hand.phase is _SHOWDOWN and not self.history._source.customs.lists_the_showdown
        if kind is _FOLD and (idle or mucks or player in hand.all_in):
            return self._forfeit(at, player)
        if idle and kind in (_PASS, _CHECK):
            return None
        if idle and kind is _CALL and not hand.board and step.amount < hand.rules.big_blind:
            self.overpaid[player] = step.amount
            return None
        raise self._ruling(at, Refusal.OUT_OF_TURN)

    def _is_idle(self, at: int, player: int) -> bool:
        """Whether only this player has chips, and the street's betting ended before their turn."""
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
        self._make_discards()

    def _discard(self, at: int, player: int) -> None:
        """Players discard all at once, and the engine asks them in turn."""
        hand, steps = self.hand, self.history.steps
        if hand.phase is not Phase.DISCARD:
            raise self._ruling(at, Refusal.WRONG_PHASE)
        if player in self._discards or player not in hand.live:
            raise self._ruling(at, Refusal.OUT_OF_TURN)
        shown = {card for step in steps if step.kind is _SHOW for card in step.cards}
        if len(steps[at].cards) != hand.variant.discards or shown & {*steps[at].cards} - {None}:
            raise self._ruling(at, Refusal.WRONG_CARDS)
        self._discards[player] = at
        self._make_discards()

    def _make_discards(self) -> None:
        hand = self.hand
        while hand.phase is Phase.DISCARD and hand.to_act in self._discards:
            cards = self.history.steps[self._discards[hand.to_act]].cards
            hand.act(Action.discard(list(filter(None, cards))))

    def _deal(self, at: int, step: Step) -> None:
        hand = self.hand
        due = hand.cards_due
        if not due and hand.phase is _SHOWDOWN and len(hand.boards[-1]) < 5:
            self._show_down()
            due = hand.cards_due
        if not all(step.cards):
            self.unfinished = self.unfinished or "a board card is not known"
        if self.unfinished:
            return
        if not due:
            if hand.to_act is None or hand.phase is _SHOWDOWN:
                raise self._ruling(at, Refusal.HAND_OVER if hand.is_over else Refusal.WRONG_PHASE)
            raise self._skipped(at)
        cards: tuple[Card, ...] = self._partial + step.cards  # type: ignore[operator]
        self._partial = ()
        if len(cards) == due:
            hand.deal(cards)
        elif len(cards) < due and self.history._source.customs.lists_the_deal:
            self._partial = cards
        else:
            raise self._wrong_count(at)

    def _wrong_count(self, at: int) -> HistoryError:
        expected = "three cards" if self.hand.cards_due == 3 else "one card"
        rule = "the flop is three cards, the turn and river one each"
        return self.history._fault(Code.WRONG_CARDS, at, None, expected, rule)

    def _show_down(self) -> None:
        self.unfinished = Showdown(self.history, self.hand).play(self._must_show)

    def _ruling(self, at: int, code: Refusal, rule: str | None = None) -> HistoryError:
        return self.history._illegal(ruling(self.history, self.hand, at, code, rule))
