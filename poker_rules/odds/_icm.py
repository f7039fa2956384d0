"""What tournament chips are worth in prizes, by the independent chip model (Malmuth-Harville).

A player's chance of first place is their share of the chips. Each later place is drawn in the same
way among those who are left.
"""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import accumulate
from numbers import Number
from typing import Any, Self, SupportsFloat, final

from .._util import MOST_CHIPS, checked_count, checked_flag, checked_list
from ..cards import Chance
from ..cards._internal import below
from ._errors import OddsError, bad_option

_refuse = partial(OddsError, OddsError.Code.BAD_OPTION)

# A step is one player weighed for one place: a few million take a second.
_QUICK_STEPS, _MOST_STEPS = 3 * 10**6, 10**8
_USUAL_DRAWS, _FEWEST_TRIALS, _MOST_TRIALS = 10**6, 100, 10**9


@final
class ExpectedPrizes(tuple[float, ...]):
    """What :func:`icm` found: a tuple of each stack's expected prize, in the order given."""

    _standard_error: float
    _trials: int

    def __new__(cls, prizes: Iterable[float], standard_error: float = 0.0, trials: int = 0) -> Self:
        found = super().__new__(cls, prizes)
        found._standard_error, found._trials = standard_error, trials
        return found

    @property
    def exact(self) -> bool:
        """Whether every finishing order was counted."""
        return not self._trials

    @property
    def standard_error(self) -> float:
        """The largest standard error among the prizes, in their own unit; 0 when exact."""
        return self._standard_error

    @property
    def trials(self) -> int:
        """The number of random finishing orders drawn; 0 when exact."""
        return self._trials


def icm(
    stacks: Iterable[SupportsFloat],
    prizes: Iterable[SupportsFloat],
    *,
    exact: bool | None = None,
    trials: int | None = None,
    rng: Chance = None,
) -> ExpectedPrizes:
    """Each stack's expected prize, by the independent chip model.

    Unless told how, it is exact where that takes about a second or less: for up to 18 players, and
    for more when few places are paid. Otherwise it samples.

    >>> [round(prize, 3) for prize in icm([5000, 3000, 2000], [50, 30, 20])]
    [38.393, 32.75, 28.857]

    :param stacks: The chips of those still in. Players with none tie for the last places.
    :param prizes: By place, from first. Those beyond the number of stacks are paid already.
    :param exact: ``True`` counts every finishing order; ``False`` samples.
    :param trials: Sample this many finishing orders.
    :param rng: The same seed gives the same sample.
    :raises OddsError: if an amount or option is wrong, or an exact count would take too long.
    """
    chips, by_place = _amounts(stacks, "stacks"), _amounts(prizes, "prizes")
    if not any(chips):
        raise OddsError(OddsError.Code.PLAYER_COUNT, "icm needs at least one stack with chips")
    if trials is not None:
        trials = checked_count(trials, "trials", _refuse, 2, _MOST_TRIALS)
    if exact is not None and checked_flag(exact, "exact", _refuse) and trials:
        raise _refuse("an exact count takes no trials; those are for sampling")
    seed = below(2**64, rng)

    live = [stack for stack in chips if stack]
    paid = by_place[: len(live)]
    while paid and not paid[-1]:
        paid.pop()
    steps = _steps(len(live), len(paid))
    if exact and steps > _MOST_STEPS:
        message = f"{len(live)} players and {len(paid)} prizes are too many to count; sample them"
        raise OddsError(OddsError.Code.TOO_MANY_DEALS, message)
    if exact or (exact is None and trials is None and steps <= _QUICK_STEPS):
        worth, error, trials = _counted(live, paid), 0.0, 0
    else:
        trials = trials or max(_USUAL_DRAWS // len(live), _FEWEST_TRIALS)
        worth, error = _sampled(live, paid, trials, random.Random(seed))

    # Equal stacks are worth the same, whatever the luck of a sample.
    by_stack = defaultdict(list)
    for stack, prize in zip(live, worth, strict=True):
        by_stack[stack].append(prize)
    mean = {stack: math.fsum(each) / len(each) for stack, each in by_stack.items()}
    if busted := len(chips) - len(live):
        mean[0] = math.fsum(by_place[len(live) : len(chips)]) / busted
    return ExpectedPrizes(map(mean.__getitem__, chips), error, trials)


def _amounts(values: object, what: str) -> list[float]:
    return [_amount(value, what) for value in checked_list(values, what, _refuse)]


def _amount(value: Any, what: str) -> float:
    try:
        real = isinstance(value, Number) and not isinstance(value, bool | complex)
        amount = float(value) if real else math.nan
    except (TypeError, ValueError, OverflowError):
        amount = math.nan
    # Within these bounds, no ratio or square of amounts overflows.
    if amount != 0 and not 1e-30 <= amount <= float(MOST_CHIPS):
        raise bad_option(f"each of the {what}", "0 or a positive number up to 1e100", value)
    return amount


def _steps(players: int, paid: int) -> int:
    """The work of an exact count, or some number above the limit."""
    steps = 0
    for taken in range(paid):
        steps += math.comb(players, taken) * (players - taken)
        if steps > _MOST_STEPS:
            break
    return steps


def _counted(stacks: list[float], prizes: list[float]) -> list[float]:
    """Who gets a place depends on who took those above it, but not on their order."""
    worth = [0.0] * len(stacks)
    players = [(player, 1 << player, stack) for player, stack in enumerate(stacks)]
    chances = {0: 1.0}  # by the set of those who took the places above, a bit a player
    for place, prize in enumerate(prizes, 1):
        following: dict[int, float] = defaultdict(float)
        for placed, chance in chances.items():
            left = [each for each in players if not placed & each[1]]
            per_chip = chance / sum([stack for _, _, stack in left])
            for player, bit, stack in left:
                worth[player] += per_chip * stack * prize
                if place < len(prizes):
                    following[placed | bit] += per_chip * stack
        chances = following
    return worth


def _sampled(
    stacks: list[float], prizes: list[float], trials: int, source: random.Random
) -> tuple[list[float], float]:
    """The mean of many finishing orders, and its largest standard error.

    Each player waits an exponential time at a rate equal to their stack, and the order of those
    times is the model's. A trial does not give a prize to the player who drew it: it shares it by
    chips among all who could have. The mean is the same, and the noise far less.
    """
    players = range(len(stacks))
    prizes = prizes + [0.0] * (len(stacks) - len(prizes))
    sums, squares = [0.0] * len(stacks), [0.0] * len(stacks)
    for _ in range(trials):
        times = [-math.log(1 - source.random()) / stack for stack in stacks]
        order = sorted(players, key=times.__getitem__)
        chips_left = list(accumulate([stacks[player] for player in reversed(order)]))
        per_chip = 0.0
        for player, prize, chips in zip(order, prizes, reversed(chips_left), strict=True):
            per_chip += prize / chips
            won = per_chip * stacks[player]
            sums[player] += won
            squares[player] += won * won
    spread = max(
        square - total * total / trials for total, square in zip(sums, squares, strict=True)
    )
    return [total / trials for total in sums], math.sqrt(max(spread, 0) / (trials - 1) / trials)
