"""Run a long count in short jobs, so that it can use threads, report progress and be stopped."""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple, TypeAlias

from ._tally import Tally

Job: TypeAlias = Callable[[int, int], Tally]

#: About how long one job should take, in nanoseconds.
JOB_TIME = 4e6


class Runner(NamedTuple):
    threads: int = 1
    progress: Callable[[float], object] | None = None

    def report(self, fraction: float) -> None:
        if self.progress is not None:
            self.progress(fraction)

    def part(self, index: int, parts: int) -> Runner:
        """The runner for one of several equal parts of the work."""
        return self._replace(progress=lambda fraction: self.report((index + fraction) / parts))

    def total(self, job: Job, start: int, stop: int, step: int, goal: int) -> Tally:
        """Add up the jobs in order, so that threads cannot change even the rounding."""
        total: Tally = []
        starts = range(start, stop, step)
        spans = ((first, min(first + step, stop)) for first in starts)
        threads = min(self.threads, len(starts))
        tallies = _in_threads(job, spans, threads) if threads > 1 else (job(*s) for s in spans)
        try:
            for first, tally in zip(starts, tallies, strict=True):
                total = added(total, tally)
                self.report(min(first + step, stop) / goal)
        finally:
            tallies.close()
        return total


def added(total: Tally, tally: Tally) -> Tally:
    return list(map(operator.add, total, tally)) if total else tally


def _in_threads(
    job: Job, spans: Iterator[tuple[int, int]], threads: int
) -> Generator[Tally, None, None]:
    from concurrent.futures import Future, ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads, "poker-rules")
    pending: deque[Future[Tally]] = deque()
    try:
        for span in spans:
            pending.append(pool.submit(job, *span))
            if len(pending) > 4 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
