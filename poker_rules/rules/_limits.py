"""The built-in betting limits. They use only what any plug-in can."""

from __future__ import annotations

from dataclasses import KW_ONLY, field
from typing import TYPE_CHECKING, ClassVar, Literal, final

from .._util import frozen
from ._fields import PAID
from ._protocols import BettingRound
from ._street import Street

if TYPE_CHECKING:
    from ._rules import Rules


def _full_raise_rule(raised_by: int, step: int) -> tuple[bool, int]:
    """TDA 2024 rules 43-A and 47-A: only a full bet or raise sets a new step."""
    return (True, raised_by) if raised_by >= step else (False, step)


def _cap_in_words(cap: int | None) -> str:
    if cap is None:
        return "There is no cap on raises."
    return f"A street is capped at {cap} bet{'s' * (cap != 1)}."


@final
@frozen()
class NoLimit:
    """Any wager from a full bet or raise up to the whole stack."""

    steady: ClassVar[bool] = True

    def bounds(self, round: BettingRound, /) -> tuple[int, int | None] | None:
        """See :meth:`BettingLimit.bounds`."""
        return round.bet + round.step, None

    def effect(self, round: BettingRound, to: int, /) -> tuple[bool, int]:
        """See :meth:`BettingLimit.effect`."""
        return _full_raise_rule(to - round.bet, round.step)

    def __str__(self) -> str:
        return "No limit. A raise must be at least as large as the last full bet or raise."


@final
@frozen(kw_only=True)
class PotLimit:
    """No limit's minimum, and at most a call followed by a raise of the whole pot."""

    #: How the blinds count before the flop: as if both were posted in ``"full"`` (TDA 2024 rule
    #: 54-B), as really ``"posted"``, or with the ``"small_as_big"``.
    blinds: Literal["full", "posted", "small_as_big"] = "full"
    #: Whether antes and dead blinds count toward the pot before the flop.
    count_antes: bool = True

    def bounds(self, round: BettingRound, /) -> tuple[int, int | None] | None:
        """See :meth:`BettingLimit.bounds`."""
        least = round.bet + round.step
        return least, max(least, round.bet + self._pot_after_call(round))

    def effect(self, round: BettingRound, to: int, /) -> tuple[bool, int]:
        """See :meth:`BettingLimit.effect`."""
        return _full_raise_rule(to - round.bet, round.step)

    def _pot_after_call(self, round: BettingRound) -> int:
        middle = round.pot - sum(round.bets)
        bets = list(round.bets)
        bets[round.seat] = round.bet
        if round.street is not Street.PREFLOP:
            return middle + sum(bets)
        pot = sum(bets) + (middle if self.count_antes else 0)
        if self.blinds == "posted" or round.big_blind_seat is None:
            return pot
        small, big = round.rules.small_blind, round.rules.big_blind
        if small and self.blinds == "small_as_big":
            small = big
        for seat, blind in (round.small_blind_seat, small), (round.big_blind_seat, big):
            pot += max(0, blind - (0 if seat is None else bets[seat]))
        return pot

    def __str__(self) -> str:
        blinds = {
            "full": "both blinds count as posted in full",
            "posted": "the blinds count as they were really posted",
            "small_as_big": "the small blind counts as a big blind",
        }[self.blinds]
        antes = "" if self.count_antes else ", and antes do not count"
        return f"Pot limit: at most a call and a raise of the pot. Before the flop {blinds}{antes}."


@final
@frozen(kw_only=True)
class FixedLimit:
    """One size of wager: the small bet before and on the flop, the big bet afterwards."""

    steady: ClassVar[bool] = True

    #: ``None`` for the minimum bet, which is usually the big blind.
    small_bet: int | None = field(default=None, metadata=PAID)
    #: ``None`` for twice the small bet.
    big_bet: int | None = field(default=None, metadata=PAID)
    #: The most bets on one street, the opening one included; ``None`` for no cap.
    cap: int | None = 4
    #: Whether the cap is lifted on a street that two players began.
    uncapped_heads_up: bool = True
    #: Whether it is lifted only once two players are left in a tournament (TDA 2024 rule 48).
    capped_until_final_two: bool = False

    def bounds(self, round: BettingRound, /) -> tuple[int, int | None] | None:
        """See :meth:`BettingLimit.bounds`."""
        lifted = round.players == 2 and self.uncapped_heads_up and not self.capped_until_final_two
        if self.cap is not None and round.wagers >= self.cap and not lifted:
            return None
        # Measured from the last full bet, so that an all-in under half a bet is only completed.
        to = round.full_bet + self._size(round)
        return to, to

    def effect(self, round: BettingRound, to: int, /) -> tuple[bool, int]:
        """TDA 2024 rule 47-B: half a bet or more counts as a whole one."""
        half = (self._size(round) + 1) // 2
        return to - round.full_bet >= half, half

    def sizes(self, rules: Rules) -> tuple[int, int]:
        """The small bet and the big bet under these rules."""
        small = self.small_bet or rules.smallest_bet
        return small, self.big_bet or 2 * small

    def _size(self, round: BettingRound) -> int:
        small, big = self.sizes(round.rules)
        return small if round.street is Street.PREFLOP or round.street is Street.FLOP else big

    def __str__(self) -> str:
        lifted = " The cap is lifted on a street that began heads-up." * self.uncapped_heads_up
        if self.capped_until_final_two:
            lifted = " The cap is lifted only once two players are left in a tournament."
        return (
            f"Fixed limit: bets and raises are {self.small_bet or 'the minimum bet'} before and on "
            f"the flop, and {self.big_bet or 'twice that'} on the turn and river. "
            + _cap_in_words(self.cap)
            + (lifted if self.cap else "")
        )


@final
@frozen()
class SpreadLimit:
    """Any bet or raise within a spread, and no smaller than the street's last full one."""

    steady: ClassVar[bool] = True

    #: The smallest bet, and the least that a raise adds.
    min_bet: int = field(metadata=PAID)
    #: The largest bet, and the most that a raise adds.
    max_bet: int = field(metadata=PAID)
    _: KW_ONLY
    #: The most bets on one street, the opening one included; ``None`` for no cap.
    cap: int | None = None

    def bounds(self, round: BettingRound, /) -> tuple[int, int | None] | None:
        """See :meth:`BettingLimit.bounds`."""
        if self.cap is not None and round.wagers >= self.cap:
            return None
        return round.bet + self._step(round), round.bet + self.max_bet

    def effect(self, round: BettingRound, to: int, /) -> tuple[bool, int]:
        """See :meth:`BettingLimit.effect`."""
        return _full_raise_rule(to - round.bet, self._step(round))

    def _step(self, round: BettingRound) -> int:
        last = round.step if round.wagers else 0
        return min(max(last, self.min_bet), self.max_bet)

    def __str__(self) -> str:
        return (
            f"Spread limit: bet or raise by {self.min_bet} to {self.max_bet}, and by no less than "
            f"the last full bet or raise. {_cap_in_words(self.cap)}"
        )
