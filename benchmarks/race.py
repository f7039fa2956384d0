"""Time two libraries at the same work."""

from __future__ import annotations

import gc
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


class Skipped(Exception):
    """A row cannot run here, for want of data; the message says which."""


@dataclass(frozen=True, kw_only=True)
class Race:
    title: str
    peer: str
    #: Each does the whole work once, from nothing, and returns its answers.
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    #: Given our answers and theirs, whether they are the same.
    agree: Callable[[Any, Any], bool]
    #: How many hands, trials or calls the work is; times are shown for one.
    count: int = 1
    #: The peer's count, where it is too slow to do as much.
    their_count: int | None = None
    #: The least acceptable ratio of their time to ours; None for a row that is only reported.
    target: float | None = None


@dataclass(frozen=True)
class Result:
    race: Race
    agreed: bool
    ours: float  # seconds
    theirs: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    @property
    def passed(self) -> bool:
        return self.agreed and self.ratio >= (self.race.target or 0)


def run(race: Race, seconds: float, clock: Callable[[], float] = time.perf_counter) -> Result:
    """Medians of at least five turns each, taken alternately, after one to compare the answers."""
    agreed = race.agree(race.ours(), race.theirs())
    times: tuple[list[float], list[float]] = ([], [])
    gc.collect()
    gc.freeze()  # neither side should pay for sweeping the other's inputs
    end = time.perf_counter() + seconds
    while len(times[0]) < 5 or time.perf_counter() < end:
        for work, taken in zip((race.ours, race.theirs), times, strict=True):
            start = clock()
            work()
            taken.append(clock() - start)
    gc.unfreeze()
    ours, theirs = map(statistics.median, times)
    return Result(race, agreed, ours / race.count, theirs / (race.their_count or race.count))
