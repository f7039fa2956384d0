from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, final

from ..errors import PokerError

if TYPE_CHECKING:
    from ._legal import LegalActions


@final
class ActionError(PokerError):
    """Something that is not an action at all, whatever the state of the hand."""

    class Code(StrEnum):
        #: Text or data that names no action.
        UNREADABLE_ACTION = auto()
        #: An amount, a number of runs or a pot fraction is not a number of the right kind.
        BAD_AMOUNT = auto()


@final
class IllegalActionError(PokerError):
    """An action that the rules do not allow at this moment."""

    class Code(StrEnum):
        #: What was passed is not an ``Action``.
        NOT_AN_ACTION = auto()
        #: The hand is over.
        HAND_OVER = auto()
        #: It is not this player's turn.
        OUT_OF_TURN = auto()
        #: The hand waits for something else: cards, a bet, a number of runs or a show.
        WRONG_PHASE = auto()
        #: There is a bet to call.
        CANNOT_CHECK = auto()
        #: There is no bet to call.
        NOTHING_TO_CALL = auto()
        #: The rules refuse a fold when a check is free, or the player has no hand to give up.
        CANNOT_FOLD = auto()
        #: There is a bet already, so the wager is a raise.
        CANNOT_BET = auto()
        #: There is no bet yet, so the wager is a bet.
        NOTHING_TO_RAISE = auto()
        #: A bet under the minimum that is not all-in.
        BET_TOO_SMALL = auto()
        #: A raise under the minimum that is not all-in.
        RAISE_TOO_SMALL = auto()
        #: A bet over the limit.
        BET_TOO_LARGE = auto()
        #: A raise over the limit.
        RAISE_TOO_LARGE = auto()
        #: The player does not have that many chips in play.
        NOT_ENOUGH_CHIPS = auto()
        #: The amount cannot be made from the smallest chip.
        NOT_A_MULTIPLE = auto()
        #: The player has acted, and has not faced a full raise since.
        NOT_REOPENED = auto()
        #: The limit allows no more wagers on this street.
        CAPPED = auto()
        #: No opponent has chips to call a raise with.
        NOBODY_CAN_CALL = auto()
        #: More runs than the rules or the deck allow.
        TOO_MANY_RUNS = auto()
        #: All-in hands must be turned up.
        CANNOT_MUCK = auto()
        #: The cards shown or discarded are not this player's, or are needed and not given.
        WRONG_CARDS = auto()
        #: A house rule forbids the action. Its reason is among the figures.
        RESTRICTED = auto()
        #: The rules have no chop, or the hand is not folded to the blinds.
        CANNOT_CHOP = auto()
        #: The rules have no rabbit hunt, or this hand has no cards to come that may be seen.
        CANNOT_RABBIT_HUNT = auto()

    #: What could have been done instead.
    legal: LegalActions

    def __init__(self, code: Code, message: str, legal: LegalActions, **figures: Any) -> None:
        terms = {name: getattr(legal, name) for name in ("to_call", "min_to", "max_to", "step")}
        super().__init__(code, message, **terms, **figures)
        self.legal = legal
