"""Play random deals. ``csrc/odds/sample.c`` explains how they stay unbiased."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace

from ..cards._internal import impossible_deal
from . import _kernels
from ._jobs import JOB_TIME, Runner, added
from ._result import Equity, equity_of
from ._spot import Spot
from ._tally import POT, Tally, tally_size

#: Each trial is allowed 2**24 steps of a 64-bit counter; the last few serve the pilot run.
MAX_TRIALS = 10**12
_PILOT = 32
_MOST_RUNS = 26
_PATIENCE_AT_ONCE, _PATIENCE_IN_TURN, _NO_LIMIT = 200 * _PILOT, 20_000, 2**63


class Sampler:
    """A run of trials that can be extended. A pilot run finds out how the ranges can be dealt.

    A kernel's sums are the tally, the tally of squared weights, and then for each player the
    squares of their winnings in each trial, where a trial is run more than once.
    """

    def __init__(self, spot: Spot, seed: int, *, may_rerun: bool = False) -> None:
        self._spot = spot
        stub = spot.stub - spot.held
        ranges = [{} if _is_random(held, len(stub)) else held for held in spot.ranges]
        # Narrow ranges go first, where they meet fewest dead ends, and random hands last.
        seats = sorted(range(len(ranges)), key=lambda seat: len(ranges[seat]) or math.inf)
        # Where each of the caller's players is in the tallies.
        self._places = list(map(seats.index, range(len(seats))))
        ranges, known = [ranges[seat] for seat in seats], [spot.known[seat] for seat in seats]
        self._kernel = _kernels.Kernel(spot._replace(stub=stub, ranges=ranges, known=known))
        self._seed = seed
        self._sums: Tally = []
        self._trials = 0

        self._in_turn, self.runs = False, 1
        played, attempts = self._pilot(_PATIENCE_AT_ONCE)
        draws = math.fsum(len(held) / math.fsum(held.values()) for held in ranges if held)
        if played < _PILOT:
            self._in_turn = True
            played, attempts = self._pilot(_PATIENCE_IN_TURN)
            draws = sum(map(len, ranges)) / 2
        if not played:
            raise impossible_deal(", or so seldom that no way was found")
        crowded = len(list(filter(None, ranges))) > 3 and attempts > 2 * played
        if may_rerun and crowded and spot.is_holdem and not spot.board and not self._in_turn:
            # The hands cost more to deal than a board, and decide less: each deal plays several.
            self.runs = min(math.isqrt(9 * attempts // played), _MOST_RUNS)
        time = self.runs * spot.showdown_time + 4 * draws * attempts / played
        self._step = math.ceil(JOB_TIME / time)

    def _pilot(self, patience: int) -> tuple[int, int]:
        span = MAX_TRIALS, MAX_TRIALS + _PILOT
        played, failed, _ = self._kernel.sample(self._seed, *span, patience, self._in_turn)
        return played, played + failed

    def _job(self, start: int, stop: int) -> Tally:
        return self._kernel.sample(self._seed, start, stop, _NO_LIMIT, self._in_turn, self.runs)[2]

    def extend_to(self, trials: int, runner: Runner, goal: int) -> Equity:
        """The result of all the trials so far."""
        more = runner.total(self._job, self._trials, trials, self._step, goal)
        self._sums, self._trials = added(self._sums, more), trials
        size = tally_size(self._spot)
        tally, squares, winnings = (
            self._sums[:size],
            self._sums[size : 2 * size],
            self._sums[2 * size :],
        )
        result = equity_of(self._spot, self._places, tally, squares, trials * self.runs)
        if self.runs == 1:
            return result
        spread = max(
            winnings[place] / (POT * self.runs) ** 2 - trials * mean * mean
            for place, mean in zip(self._places, result.equities, strict=True)
        )
        return replace(result, standard_error=math.sqrt(max(spread, 0)) / trials)


def _is_random(held: Mapping[int, float], cards: int) -> bool:
    return len(held) == math.comb(cards, 2) > 1 and min(held.values()) == 1
