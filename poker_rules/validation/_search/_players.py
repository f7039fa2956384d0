"""Who makes the moves: players of every temper, or a script of moves made before."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from ...hand import Action, ActionKind, Hand, LegalActions, Phase
from ...hand._internal import may_forfeit, nearest_wager
from ._dice import Dice
from ._faults import require
from ._scenario import Decision

WAGERS = ActionKind.BET, ActionKind.RAISE
#: Betting counts as endless if a raising war outlasts this many raises.
LONGEST_WAR = 200
_USUAL_RAISES = 30


class RandomPlayer:
    """Plays all the seats in one mood, from timid to wild.

    :param stayers: the seats that never give up, for their cards' sake. To one alone, all fold.
    :param war: how many times everyone raises the least, if this is to be a raising war.
    :param brisk: whether to play as a real table does, where most fold and few raise.
    """

    def __init__(
        self, dice: Dice, *, stayers: Collection[int] = (), war: int = 0, brisk: bool = False
    ) -> None:
        self.dice, self.war, self.stayers = dice, bool(war), stayers
        #: Whether anything may cut the hand short.
        self.is_free = not (war or stayers)
        self.fold_one_in = dice.pick([1.1, 1.3, 2] if brisk else [2, 5, 20])
        self.raise_one_in = dice.pick([1.5, 3, 8])
        #: Whether every wager is the largest, which leaves players short or broke.
        self.shoves = dice.one_in(6)
        self.raises_left = war or (dice.between(0, 4) if brisk else _USUAL_RAISES)

    def __call__(self, hand: Hand) -> Decision:
        dice, seat = self.dice, hand.to_act
        assert seat is not None
        if self.is_free and dice.one_in(50) and may_forfeit(hand, quitter := dice.pick(hand.live)):
            return Decision(quitter, "forfeit")
        return Decision(seat, "chop" if self.chops(hand) else self.action(hand))

    def chops(self, hand: Hand) -> bool:
        return self.is_free and hand.can_chop and self.dice.one_in(3)

    def action(self, hand: Hand) -> Action:
        dice, legal = self.dice, hand.legal_actions
        if hand.phase is not Phase.BETTING:
            answers = legal.choices()
            eager = answers[-1] if hand.phase is Phase.CONSENT else legal.default
            return dice.pick(answers) if self.is_free and dice.one_in(3) else eager
        if len(self.stayers) == 1 and hand.to_act not in self.stayers and legal.can_fold:
            return Action.fold()
        if legal.can_raise and self.raises_left and (self.war or dice.one_in(self.raise_one_in)):
            self.raises_left -= 1
            least, most = dice.pick(legal.wagers)
            sizes = [least, least, legal.pot_wager().amount, dice.between(least, most), most]
            size = legal.max_to if self.shoves else dice.pick(sizes)
            return nearest_wager(legal, legal.min_to if self.war else size)
        odds = self.fold_one_in * (1 if legal.to_call else 10)
        stays = self.war or hand.to_act in self.stayers
        if legal.can_fold and not stays and dice.one_in(odds):
            return Action.fold()
        return legal.check_or_call


class Script:
    """Makes some moves as nearly as a changed hand allows, and then checks or folds."""

    def __init__(self, moves: Iterable[Decision]) -> None:
        self.moves = list(moves)

    def __call__(self, hand: Hand) -> Decision:
        while self.moves and isinstance(self.moves[0].action, str):
            move = self.moves.pop(0)
            if hand.can_chop if move.action == "chop" else may_forfeit(hand, move.seat):
                return move
        seat, legal = hand.to_act, hand.legal_actions
        assert seat is not None
        for at, (mover, action) in enumerate(self.moves):
            if mover == seat and isinstance(action, Action) and answers(action, hand):
                del self.moves[at]
                return Decision(seat, nearest(action, legal))
        return Decision(seat, legal.default)


def answers(action: Action, hand: Hand) -> bool:
    """Whether an action is of the kind that the hand waits for."""
    is_a_bet = action.kind in (*WAGERS, ActionKind.CALL, ActionKind.CHECK, ActionKind.FOLD)
    return is_a_bet if hand.phase is Phase.BETTING else action in hand.legal_actions


def nearest(action: Action, legal: LegalActions) -> Action:
    if action.kind in WAGERS and legal.can_raise:
        return nearest_wager(legal, action.amount)
    return action if action in legal else legal.check_or_call


def check_end(raises: int, hand: Hand, action: Action | str) -> int:
    """Count this action among a hand's raises, of which there must be a last."""
    raises += isinstance(action, Action) and action.kind in WAGERS
    message = "after {} bets and raises, seat {} can still {}"
    require(raises <= LONGEST_WAR, "endless_betting", message, LONGEST_WAR, hand.to_act, action)
    return raises
