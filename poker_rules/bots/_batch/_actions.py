"""A batch's actions, which are integers: reading a caller's, and what each means in a hand."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..._util import checked_list, quoted, whole
from ...hand import Action, ActionKind, Hand, IllegalActionError, View
from .._options import refuse

FOLD, CHECK_OR_CALL = -1, 0


def read_actions(actions: Any, size: int) -> array[int]:
    """A private copy, so that nothing can change between the check and the play."""
    codes = _copy_of_buffer(actions) or _copy_of_list(actions)
    if len(codes) != size:
        raise refuse(f"give one action for each of the {size:,} slots, not {len(codes):,}")
    return codes


def _copy_of_buffer(actions: Any) -> array[int] | None:
    """The quick way, for one row of this machine's integers."""
    with suppress(TypeError, ValueError, OverflowError), memoryview(actions) as view:
        if view.ndim == 1 and view.format in ("l", "q") and view.itemsize == 8:
            return array("q", view.tobytes())
        if view.ndim == 1 and view.format in "bhHiIlLqQ":
            return array("q", view.tolist())
    return None


def _copy_of_list(actions: Any) -> array[int]:
    codes = array("q")
    for slot, action in enumerate(checked_list(actions, "the actions", refuse)):
        code = whole(action)
        if code is None or not -(2**63) <= code < 2**63:
            message = f"slot {slot}: an action is a whole number of 64 bits, not {quoted(action)}"
            raise refuse(message, slot=slot)
        codes.append(code)
    return codes


def play(hand: Hand, codes: Iterable[int]) -> Hand:
    for code in codes:
        hand.act(_action(code, hand))
    return hand


def _action(code: int, hand: Hand) -> Action:
    legal = hand.legal_actions
    if code == FOLD:
        return Action.fold()
    if code == CHECK_OR_CALL:
        return legal.check_or_call
    if code < 0:
        message = f"{code} is no action: -1 folds, 0 checks or calls, and n bets or raises to n"
        raise IllegalActionError(IllegalActionError.Code.NOT_AN_ACTION, message, legal)
    if not legal.discards:
        return legal.bet_or_raise(code)
    cards = hand.view(hand.to_act).cards
    if code >> len(cards):
        message = f"a discard has a bit for each of {len(cards)} hole cards, and {code} has more"
        raise IllegalActionError(IllegalActionError.Code.WRONG_CARDS, message, legal)
    return Action.discard([card for place, card in enumerate(cards) if code >> place & 1])


def code_of(action: Action, view: View) -> int:
    if action.kind is ActionKind.FOLD:
        return FOLD
    if action.kind is ActionKind.DISCARD:
        return sum(1 << view.cards.index(card) for card in action.cards)
    return action.amount


def played_in_slot(hand: Hand, code: int, slot: int) -> Hand:
    """A copy of the hand after this action, or else its refusal with the slot named."""
    try:
        return play(hand.copy(), [code])
    except IllegalActionError as refusal:
        refusal.args = (f"slot {slot}: {refusal}",)
        refusal.figures["slot"] = slot
        raise
