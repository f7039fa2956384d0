"""What a bot reads of its choices at every turn."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from ...rules._internal import HandError
from .._action import Action
from .._errors import ActionError, IllegalActionError
from . import mypyc_attr

if TYPE_CHECKING:
    from ._turn import Turn


@mypyc_attr(acyclic=True, free_list_len=1)
class Legal:
    """A turn as users hold it: ``LegalActions``, whose methods are in ``hand/_legal.py``."""

    __slots__ = ("_turn", "check_or_call")

    def __init__(self, _turn: Turn | None = None) -> None:
        if _turn is None:
            raise HandError(HandError.Code.WRONG_TYPE, "LegalActions come from hand.legal_actions")
        self._turn = _turn
        self.check_or_call = _turn.check_or_call

    @property
    def default(self) -> Action:
        """The time-out action: check or fold (TDA 2024 rule 29), run once, or show.

        In a discard, the last cards dealt go.
        """
        if self._turn.seat is None:
            raise self._turn.no_betting()
        return self._turn.check_or_fold()

    @property
    def can_fold(self) -> bool:
        """Whether the player may fold."""
        return self._turn.can_fold

    @property
    def can_check(self) -> bool:
        """Whether the player may check."""
        return self._turn.can_check

    @property
    def can_call(self) -> bool:
        """Whether there is a bet, and the player may call it."""
        return self._turn.can_call

    @property
    def to_call(self) -> int:
        """The chips that a call adds, capped by the stack."""
        return self._turn.to_call

    @property
    def can_raise(self) -> bool:
        """Whether the player may bet or raise."""
        return self._turn.can_raise

    @property
    def min_to(self) -> int:
        """The smallest bet or raise as a street total, capped by the stack; 0 if there is none."""
        return self._turn.min_to

    @property
    def max_to(self) -> int:
        """The largest bet or raise as a street total, capped by the stack; 0 if there is none."""
        return self._turn.max_to

    @property
    def wagers(self) -> tuple[tuple[int, int], ...]:
        """The open totals as spans ``(least, most)``. Only a restriction makes more than one."""
        return tuple(self._turn.wagers())

    @property
    def step(self) -> int:
        """The chip unit: wagers are multiples of it, all-ins aside."""
        return self._turn.chip

    @property
    def discards(self) -> int:
        """How many cards the player must discard now."""
        return self._turn.discards

    @property
    def check_or_fold(self) -> Action:
        """The action that adds no chips; outside betting, the default."""
        return self._turn.check_or_fold()

    # A compiled class cannot be given these three afterwards.

    def __bool__(self) -> bool:
        return self._turn.seat is not None

    def __contains__(self, action: object) -> bool:
        try:
            self._turn.resolve(action)
        except IllegalActionError:
            return False
        return True

    def __len__(self) -> int:
        count = len(self._turn.unsized())
        for least, most in self._turn.wagers():
            count += 1 - (least - most) // self._turn.chip
        if count > sys.maxsize:
            message = f"{count} actions are too many to count or list; use min_to and max_to"
            raise ActionError(ActionError.Code.BAD_AMOUNT, message)
        return count
