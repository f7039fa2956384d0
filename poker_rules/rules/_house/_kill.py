"""Kill pots, after section 13 of Robert's Rules of Poker."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import field, replace
from typing import TYPE_CHECKING, final

from ..._util import frozen
from .._errors import Conflict, clash
from .._fields import THRESHOLD
from .._limits import FixedLimit, SpreadLimit
from .._protocols import BettingLimit, Outcome
from .._setup import Post, Setup
from .._table_rule import State, TableFacts, TableRule

if TYPE_CHECKING:
    from .._rules import Rules


@final
@frozen(kw_only=True)
class Kill(TableRule):
    """Whoever wins two pots running posts a larger blind, and the limits rise for that hand.

    Views show who has a ``leg_up``, the first win, and the ``killers``, who owe the blind.
    """

    #: Whether the blind and the limits rise by a half, up to a whole chip, and do not double.
    half: bool = False
    #: In high-low, scooping one pot of this size kills the next; ``None`` for five big bets.
    scoop: int | None = field(default=None, metadata=THRESHOLD)

    def initial_state(self) -> State:
        return {"leg_up": None, "killers": []}

    def public(self, state: State, /) -> State:
        return state

    def changes(self, rules: Rules, /) -> list[str]:
        return ["min_bet"] if _raised_limit(rules, self) == rules.limit else ["min_bet", "limit"]

    def before_hand(self, state: State, table: TableFacts, /) -> Iterator[Rules | Setup]:
        seats = [table.seat_of[name] for name in state["killers"] if name in table.dealt_in]
        if seats and not table.setup.bomb_pot:
            blind = _raised(table.rules.big_blind, table.rules, self)
            yield killed(table.rules, self)
            yield Setup(posts=[Post(seat, live=blind) for seat in seats], to_call=blind)

    def after_hand(self, state: State, table: TableFacts, outcome: Outcome, /) -> None:
        if outcome.setup.bomb_pot or not outcome.winners:
            return  # the kill waits, as the blinds do
        winners = [outcome.names[seat] for seat in outcome.winners]
        if outcome.variant.low:
            least = self.scoop or 5 * _bets(table.rules)[1]
            scooped = len(winners) == 1 and outcome.pots[0].amount >= least
            killers, leg_up = winners if scooped else [], None
        else:
            killers = [name for name in winners if name in state["killers"]]
            leg_up = state["leg_up"] if state["leg_up"] in winners else None
            if len(winners) == 1:
                if leg_up and _won_a_full_bet(outcome):
                    killers = winners
                leg_up = winners[0]
        # Sitting the hand out does not get rid of a kill.
        still_owing = [name for name in state["killers"] if name not in table.dealt_in]
        state.update(leg_up=leg_up, killers=still_owing + killers)

    def on_leave(self, state: State, table: TableFacts, name: str, /) -> None:
        if state["leg_up"] == name:
            state["leg_up"] = None
        if name in state["killers"]:
            state["killers"].remove(name)

    def conflicts(self, rules: Rules, /) -> Iterator[Conflict]:
        """Refuse a game in which the blind cannot be posted."""
        blind = _raised(rules.big_blind, rules, self)
        if not blind:
            yield clash("table_rules", "a kill raises the big blind, and there is none", "set one")
        elif rules.cap and rules.cap < blind + rules.ante:
            least = blind + rules.ante
            yield clash("cap", f"{rules.cap} does not cover a kill", f"give at least {least}")

    def __str__(self) -> str:
        kind, rise = ("Half kill", "rise by a half") if self.half else ("Kill", "double")
        return (
            f"{kind}: whoever wins two pots running, the second with a full bet beyond the blinds, "
            f"posts a live blind and acts in turn. The price of a call and the stakes {rise} for "
            "that hand. In high-low it takes one scoop of at least "
            f"{self.scoop or 'five big bets'} instead."
        )


def killed(rules: Rules, kill: Kill) -> Rules:
    """The rules of a kill pot."""
    min_bet = _raised(rules.smallest_bet, rules, kill)
    return rules.replace(min_bet=min_bet, limit=_raised_limit(rules, kill))


def _raised(amount: int, rules: Rules, kill: Kill) -> int:
    chips = amount // rules.smallest_chip
    return amount + ((chips + 1) // 2 * rules.smallest_chip if kill.half else amount)


def _raised_limit(rules: Rules, kill: Kill) -> BettingLimit:
    """A limit that states no sizes of its own follows the minimum bet."""
    limit = rules.limit
    if isinstance(limit, FixedLimit):
        sizes = limit.small_bet, limit.big_bet
        small, big = (size and _raised(size, rules, kill) for size in sizes)
        return replace(limit, small_bet=small, big_bet=big)
    if isinstance(limit, SpreadLimit):
        least, most = _raised(limit.min_bet, rules, kill), _raised(limit.max_bet, rules, kill)
        return replace(limit, min_bet=least, max_bet=most)
    return limit


def _bets(rules: Rules) -> tuple[int, int]:
    """The small and the big bet, or what stands for them under another limit."""
    return (rules.limit if isinstance(rules.limit, FixedLimit) else FixedLimit()).sizes(rules)


def _won_a_full_bet(outcome: Outcome) -> bool:
    """Whether the winner took a full bet from the others, apart from what they had to post."""
    [winner] = outcome.winners
    matched = outcome.contributions[winner]
    wagered = [
        min(outcome.contributions[seat] - outcome.posted[seat], matched)
        for seat in outcome.seats
        if seat != winner
    ]
    return sum(max(chips, 0) for chips in wagered) >= _bets(outcome.rules)[0]
