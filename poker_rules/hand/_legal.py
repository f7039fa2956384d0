"""What the player to act may do, as users see it. ``_core/_turn.py`` holds the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from inspect import Signature
from typing import Any, SupportsIndex, final

from .. import wire
from .._util import quoted
from ..rules._internal import flag
from ._action import Action, ActionKind
from ._core._legal import Legal
from ._errors import ActionError
from ._merging import merged_into_base
from ._phase import Phase


@final
@merged_into_base
class LegalActions(Legal):
    """What the player to act may do. It is empty and falsy when no player is to act.

    ``action in legal`` is true exactly when the hand would accept the action. Iterating gives
    each distinct action once, every amount of a wager included.
    """

    __slots__ = ()
    __signature__ = Signature()

    #: The action that stays in the hand for the fewest chips; outside betting, the default.
    check_or_call: Action

    def bet_or_raise(self, to: SupportsIndex) -> Action:
        """A bet or a raise to this total, whichever the moment calls for."""
        return self._turn.wager_to(to)

    def pot_wager(self, fraction: float = 1) -> Action:
        """The legal wager nearest to a call and a raise of this fraction of the pot."""
        turn = self._turn
        if not turn.can_raise:
            raise turn.no_betting()
        try:
            top, bottom = map(int, fraction.as_integer_ratio())
        except (AttributeError, OverflowError, ValueError):
            top = bottom = -1
        if top < 0 or isinstance(fraction, bool):
            message = f"a pot fraction is a number from 0 up, such as 0.5, not {quoted(fraction)}"
            raise ActionError(ActionError.Code.BAD_AMOUNT, message)
        exact = turn.bet * bottom + (turn.pot + turn.to_call) * top
        return turn.wager_to(turn.nearest_wager(exact, bottom))

    def choices(
        self, fractions: Iterable[float] = (0.5, 1), *, merge: bool = False
    ) -> list[Action]:
        """A short list of distinct legal actions, for search.

        It holds a fold if there is a bet to call, the check or call, a wager for each pot
        fraction, and the largest wager, which is all-in where the limit allows.

        :param merge: keep only the largest of the wagers that put every opponent all-in, since
            they all come to the same.
        """
        turn = self._turn
        if turn.phase is not Phase.BETTING or turn.seat is None:
            return turn.unsized()
        if not isinstance(fractions, Iterable):
            message = f"pot fractions come in a list, such as [0.5, 1], not {quoted(fractions)}"
            raise ActionError(ActionError.Code.BAD_AMOUNT, message)
        actions = [self.check_or_call] if turn.can_check else turn.unsized()
        if turn.can_raise:
            totals = {self.pot_wager(fraction).amount for fraction in fractions}
            if merge is not False and flag(merge, "merge"):
                totals = {total for total in totals if total < turn.deepest}
            actions += map(turn.wager_to, sorted(totals | {turn.max_to}))
        return actions

    def to_dict(self) -> wire.LegalActionsDict:
        """The figures, ready for JSON. ``actions`` lists the kinds that are open."""
        turn = self._turn
        actions = turn.unsized() + [turn.wager_to(least) for least, _ in turn.wagers()]
        runs = [action.amount for action in actions if action.kind is ActionKind.RUN]
        kinds: list[Any] = list(dict.fromkeys(action.kind.value for action in actions))
        data: wire.LegalActionsDict = {
            "actions": kinds,
            "default": str(self.default) if self else None,
            "can_fold": turn.can_fold,
            "can_check": turn.can_check,
            "to_call": turn.to_call,
            "can_raise": turn.can_raise,
            "min_to": turn.min_to,
            "max_to": turn.max_to,
            "step": turn.chip,
            "max_runs": max(runs, default=0),
        }
        if turn.discards:
            data["discards"] = turn.discards
        if turn.restriction:
            data["wagers"] = [list(span) for span in turn.wagers()]
            data["restriction"] = turn.restriction
        return data

    def __iter__(self) -> Iterator[Action]:
        turn = self._turn
        yield from turn.unsized()
        for least, most in turn.wagers():
            yield from map(turn.wager_to, range(least, most, turn.chip))
            yield turn.wager_to(most)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, LegalActions) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return LegalActions, (self._turn,)

    def __str__(self) -> str:
        return self._turn.describe()

    def __repr__(self) -> str:
        return f"<LegalActions: {self}>"

    def _key(self) -> tuple[object, ...]:
        turn = self._turn
        sizes = turn.to_call, turn.bet, turn.pot, turn.chip, *turn.wagers()
        return turn.seat, *turn.unsized(), sizes
