"""The rules' terms of a wager, read once for a hand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from ...rules import FixedLimit, NoLimit, PotLimit, Rules, SpreadLimit
from ._plugins import ask_bounds, ask_effect

if TYPE_CHECKING:
    from ._betting import Wagering

_BUILT_IN: Final = (NoLimit, PotLimit, FixedLimit, SpreadLimit)


class Bounds:
    """The limit's answer, and the state of the betting that it was given for."""

    def __init__(self, betting: Wagering, answer: tuple[int, int | None] | None) -> None:
        self.capped = answer is None
        self.least, self.most = (0, None) if answer is None else answer
        self.street = betting.street
        self.bet = betting.bet
        self.full_bet = betting.full_bet
        self.step = betting.step
        self.wagers = betting.wagers
        self.players = betting.players

    def hold_for(self, betting: Wagering) -> bool:
        return (
            self.street is betting.street
            and self.bet == betting.bet
            and self.full_bet == betting.full_bet
            and self.step == betting.step
            and self.wagers == betting.wagers
            and self.players == betting.players
        )


class Limit:
    """Asks the betting limit. A user's own is shown a frozen round, and its answers are checked."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.rule: Any = rules.limit
        self.is_plugin = type(self.rule) not in _BUILT_IN
        self.steady = getattr(self.rule, "steady", False) is True
        self.restricted = bool(rules.restrictions)
        self.chip = rules.smallest_chip
        self.free_fold = rules.betting.free_fold
        self.last: Bounds | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Limit, (self.rules,)

    def bounds(self, betting: Wagering) -> Bounds:
        """A steady limit is asked once for each wager, as ``BettingLimit`` promises."""
        bounds = self.last
        if bounds is None or not self.steady or not bounds.hold_for(betting):
            answer = ask_bounds(betting) if self.is_plugin else self.rule.bounds(betting)
            bounds = self.last = Bounds(betting, answer)
        return bounds

    def effect(self, betting: Wagering, to: int) -> tuple[bool, int]:
        """Whether a wager is a full one, and the step from now on."""
        answer: tuple[bool, int] = (
            ask_effect(betting, to) if self.is_plugin else self.rule.effect(betting, to)
        )
        return answer
