"""Count every deal, by the quickest method that applies. ``csrc/odds`` explains each.

Times are estimates in nanoseconds, from the size of the question and never from a clock, so that
every machine chooses alike.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..cards._internal import impossible_deal
from . import _kernels
from ._errors import OddsError
from ._jobs import JOB_TIME, Job, Runner
from ._spot import Spot
from ._tally import Tally

_ENDLESS = 3e16  # a year


class Count(NamedTuple):
    """One way to count a spot: so many steps, which ``job`` takes a span at a time."""

    job: Job
    steps: int
    step_time: float

    @property
    def time(self) -> float:
        return self.steps * self.step_time

    def run(self, runner: Runner) -> Tally:
        if self.time > _ENDLESS:
            message = "counting every deal would take years; sample, or narrow the ranges"
            raise OddsError(OddsError.Code.TOO_MANY_DEALS, message)
        span = math.ceil(JOB_TIME / self.step_time)
        tally = runner.total(self.job, 0, self.steps, span, self.steps)
        # Hold'em's methods subtract, which with weights such as 0.3 leaves dust in place of zero.
        dust = math.fsum(tally) * 1e-14
        if not dust:
            raise impossible_deal()
        return [weight if weight > dust else 0.0 for weight in tally]


def quickest_count(spot: Spot) -> Count:
    methods = _holdem_methods if spot.is_holdem else _variant_methods
    return min(methods(spot, _kernels.Kernel(spot)), key=lambda count: count.time)


def sweep_time(spot: Spot) -> float:
    """Of one run-out."""
    return 300 + 15 * min(sum(map(len, spot.ranges)), 1326)


def _at_once(count: Callable[[], Tally], time: float) -> Count:
    return Count(lambda start, stop: count(), 1, time)


def _holdem_methods(spot: Spot, kernel: _kernels.Kernel) -> Iterator[Count]:
    if len(spot.ranges) == 2 and spot.to_come <= 2 and kernel.can_sweep:
        yield _at_once(kernel.sweep_boards, spot.run_outs * sweep_time(spot))
    sizes = [Counter([combo >> 4 for combo in held]).values() for held in spot.ranges]
    # With many players the runs are cut short, so that no one matchup takes too long.
    for run_limit in (16, 8, 4, 2, 1):
        longest = math.prod(min(max(runs), run_limit) for runs in sizes)
        if kernel.slowness * _matchup_time(spot, longest) < kernel.longest_matchup:
            break
    matchups = math.prod(sum(-(-size // run_limit) for size in runs) for runs in sizes)
    each = kernel.slowness * _matchup_time(spot, math.prod(map(len, spot.ranges)) / matchups)
    yield Count(partial(kernel.count_matchups, run_limit), matchups, each)


def _matchup_time(spot: Spot, deals: float) -> float:
    players = len(spot.ranges)
    rank_sets = math.comb(12 + spot.to_come, spot.to_come)
    corrections = min(4 * deals, 4**players if players <= 4 else math.inf)
    boards = (rank_sets + 5) * (1 + corrections)
    return 3 * players * boards + 12 * deals


def _variant_methods(spot: Spot, kernel: _kernels.Kernel) -> Iterator[Count]:
    if all(spot.known) and spot.variant.must_play == 2 and spot.to_come >= 3:
        time = 10 * len(spot.known) * (100_000 + spot.run_outs)
        yield _at_once(kernel.count_by_triples, kernel.slowness * time)
    any_hand = math.comb(len(spot.stub), spot.variant.kept)
    players = zip(spot.ranges, spot.known, strict=True)
    deals = spot.run_outs * math.prod(
        1 if known else len(held) or any_hand for held, known in players
    )
    yield Count(kernel.count_deals, deals, kernel.slowness * spot.showdown_time)
