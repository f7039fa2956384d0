"""Count every deal. ``csrc/matchups.c`` and ``csrc/sweep.c`` explain the two methods.

Times are estimates in nanoseconds, from the size of the question and never from a clock, so that
every machine chooses alike.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from functools import partial

from ..cards._internal import all_combos
from ..cards._range_deal import impossible_deal
from ._jobs import JOB_TIME, Runner, Tally
from ._spot import Spot


class Count:
    """The quicker way to count a spot, and how long it would take."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._kernel = spot.kernel()
        sizes = [Counter([combo >> 4 for combo in held]).values() for held in spot.ranges]
        # With many players the runs are cut short, so that no one matchup takes too long.
        for self._run_limit in (16, 8, 4, 2, 1):
            longest = math.prod(min(max(runs), self._run_limit) for runs in sizes)
            if self._matchup_time(longest) < self._kernel.longest_matchup:
                break
        self._matchups = math.prod(
            sum(-(-size // self._run_limit) for size in runs) for runs in sizes
        )
        self._each = self._matchup_time(math.prod(map(len, spot.ranges)) / self._matchups)
        self.time = min(self._matchups * self._each, self._sweep_time())

    def _matchup_time(self, deals: float) -> float:
        players = len(self._spot.ranges)
        rank_sets = math.comb(12 + self._spot.to_come, self._spot.to_come)
        corrections = min(4 * deals, 4**players if players <= 4 else math.inf)
        boards = (rank_sets + 5) * (1 + corrections)
        return self._kernel.slowness * (3 * players * boards + 12 * deals)

    def _sweep_time(self) -> float:
        spot = self._spot
        if len(spot.ranges) != 2 or spot.to_come > 2 or not self._kernel.can_sweep:
            return math.inf
        combos = min(sum(map(len, spot.ranges)), 1326)
        return math.comb(len(spot.stub), spot.to_come) * (300 + 15 * combos)

    def run(self, runner: Runner) -> Tally:
        if self.time == self._sweep_time():
            if not _can_meet(*self._spot.ranges):
                raise impossible_deal()
            tally = self._kernel.sweep_boards()
            runner.report(1.0)
        else:
            job = partial(self._kernel.count_matchups, self._run_limit)
            step = math.ceil(JOB_TIME / self._each)
            tally = runner.total(job, 0, self._matchups, step, self._matchups)
        # Both methods subtract, which with weights such as 0.3 leaves dust in place of zero.
        dust = math.fsum(tally) * 1e-14
        if not dust:
            raise impossible_deal()
        return [weight if weight > dust else 0.0 for weight in tally]


def _can_meet(first: Mapping[int, float], second: Mapping[int, float]) -> bool:
    cards = all_combos()
    return any({*cards[mine]}.isdisjoint(cards[theirs]) for mine in first for theirs in second)
