"""A bet or raise of the wrong size that others have already acted on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, final

from .._util import checked_count, checked_flag, quoted, whole
from ..hand import Action, ActionKind, Hand, Phase
from ..rules import PotLimit
from ._errors import DealerError, bad_chips, wrong_type
from ._ruling import tda
from ._turn import WAGERS, Turn, is_substantial
from ._turn_order import is_betting_action

Code = DealerError.Code


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """What becomes of a wager of the wrong size."""

    #: The street total that it now comes to.
    to: int
    #: Whether it stands as it was made.
    stands: bool
    #: The wager and the actions after it, each legal in its turn. It is empty where an illegal
    #: amount stands, because a hand plays only legal ones.
    actions: tuple[Action, ...]
    #: Why, as a dealer would put it. The wording may change between releases.
    reason: str
    #: The book and the rule's number.
    rule: str

    def __str__(self) -> str:
        outcome = f"{self.to} stands" if self.stands else f"Corrected to {self.to}"
        return f"{outcome}. {self.reason} ({self.rule})."


def correct_wager(
    hand: Hand,
    to: int,
    later: Iterable[tuple[int, Action]] = (),
    *,
    meant_pot: bool = False,
    street_over: bool = False,
) -> Correction:
    """Put right a bet or raise by the player to act that was too small or too large.

    :param to: the street total that the player made it.
    :param later: the seat and action of each player who acted before it was noticed.
    :param meant_pot: in pot limit, whether they meant to bet the pot and it was miscounted.
    :param street_over: whether the next card is out, or the showdown has begun.
    """
    turn, to = Turn(hand), checked_count(to, "the wager", bad_chips, 1)
    actions = _checked_actions(later)
    legal, pot_limit = turn.legal, isinstance(hand.rules.limit, PotLimit)
    meant_pot = checked_flag(meant_pot, "meant_pot", wrong_type)
    miscounted = meant_pot and pot_limit and to < legal.max_to
    too_late = checked_flag(street_over, "street_over", wrong_type)
    illegal = legal.bet_or_raise(to) not in legal
    rule = tda("52-B" if miscounted or (pot_limit and to > legal.max_to) else "52-A")
    if illegal and too_late:
        reason = "The street is over, so the error stands"
        return Correction(to=to, stands=True, actions=(), reason=reason, rule=rule)
    right, reason = to, "It is a legal wager"
    if miscounted and not too_late and not is_substantial([action for _, action in actions]):
        right, reason = legal.max_to, "A short count is made good until there is substantial action"
    elif illegal:
        reason = "An illegal amount is corrected for everyone until the street is over"
    elif miscounted:
        reason = "It is too late to make a short count good"
    wager = turn.nearest_wager(right) if legal.can_raise else legal.check_or_call
    played = _replayed(hand, wager, actions, to)
    total, stands = turn.total_of(wager), wager.amount == to
    return Correction(to=total, stands=stands, actions=played, reason=reason, rule=rule)


def _checked_actions(later: Any) -> list[tuple[int, Action]]:
    pairs = list(later) if isinstance(later, Iterable) else [later]
    for pair in pairs:
        is_pair = isinstance(pair, tuple | list) and len(pair) == 2
        if not is_pair or whole(pair[0]) is None or not is_betting_action(pair[1]):
            wanted = "a seat and a betting action, such as (3, Action.call())"
            raise wrong_type(f"each of later is {wanted}, not {quoted(pair)}")
    return pairs


def _replayed(
    hand: Hand, wager: Action, later: list[tuple[int, Action]], faced: int
) -> tuple[Action, ...]:
    """The same decisions at the right price. Nobody gains a raise (WSOP live-action rule 142)."""
    street, hand = hand.street, hand.copy()
    hand.act(wager)
    played = [wager]
    for seat, action in later:
        if hand.phase is not Phase.BETTING or hand.street is not street:
            break
        if seat in hand.all_in:
            continue  # the corrected price took their last chips, so this turn never came
        if seat != hand.to_act:
            message = f"seat {hand.to_act} acts after {played[-1]}, not seat {seat}"
            raise DealerError(Code.WRONG_ORDER, message)
        turn = Turn(hand)
        to = turn.all_in if action.kind is ActionKind.ALL_IN else action.amount
        if action.kind in WAGERS or to > faced:
            action, faced = turn.nearest_wager(to), to
        elif action.kind is ActionKind.CHECK and turn.legal.to_call:
            raise DealerError(Code.WRONG_ORDER, f"seat {seat} cannot have checked after a wager")
        elif action.kind is not ActionKind.FOLD or not turn.legal.can_fold:
            action = turn.stay
        if action not in turn.legal:
            message = f"a house rule does not let seat {seat} {action} at the corrected price"
            raise DealerError(Code.WRONG_ORDER, message)
        hand.act(action)
        played.append(action)
    return tuple(played)
