"""The running totals of a match, and the statistics that turn them into scores."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from operator import mul

from .._errors import BotError
from ._result import Score

#: The faults kept for each bot. The rest are only counted, so that memory stays flat.
_FAULTS_KEPT = 5
_Z95 = 1.959963984540054
#: Results are far from normal, so the mean of fewer samples has no interval worth stating.
_FEWEST_SAMPLES = 30


@dataclass(slots=True)
class Tally:
    """One bot's results, a sample for each deal. The sums are exact, so any cut gives the same."""

    chips: int = 0
    faults: int = 0
    samples: int = 0
    #: The sum of the samples, and of their squares.
    total: int | Fraction = 0
    squares: int | Fraction = 0
    by_hand: list[float] = field(default_factory=list)

    def record(
        self, chips: Sequence[int], values: Sequence[float], rotations: int, keep: bool
    ) -> None:
        """Count the hands of some deals: the chips won, and the values that they are scored at."""
        samples: Sequence[int | Fraction] = chips if values == chips else [*map(Fraction, values)]
        if rotations > 1:
            samples = [sum(samples[at : at + rotations]) for at in range(0, len(values), rotations)]
        self.chips += sum(chips)
        self.samples += len(samples)
        self.total += sum(samples)
        self.squares += sum(map(mul, samples, samples))
        if keep:
            self.by_hand += values

    def add(self, other: Tally) -> None:
        self.chips += other.chips
        self.faults += other.faults
        self.samples += other.samples
        self.total += other.total
        self.squares += other.squares
        self.by_hand += other.by_hand

    def score(self, hands: int, big_blind: int) -> Score:
        n, margin = self.samples, math.inf
        if n >= _FEWEST_SAMPLES:
            variance_of_total = (n * self.squares - self.total**2) / (n - 1)
            margin = _student(n - 1) * math.sqrt(variance_of_total) * 100 / (hands * big_blind)
        return Score(
            chips=self.chips,
            bb_per_100=float(self.total * 100 / (hands * big_blind)),
            margin=margin,
            faults=self.faults,
            by_hand=tuple(self.by_hand),
        )


def _student(freedom: int) -> float:
    """Student's t for 95%, by Fisher's series: right to four figures from 29 degrees up."""
    z = _Z95
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


@dataclass(slots=True)
class Report:
    """What some deals came to."""

    tallies: list[Tally]
    hands: int = 0
    rake: int = 0
    accounts: Counter[str] = field(default_factory=Counter)
    faults: list[BotError] = field(default_factory=list)
    histories: list[str] = field(default_factory=list)
    #: How many hands the histories' format could not hold, and the reason for the first.
    left_out: int = 0
    why_left_out: str = ""

    def keep(self, fault: BotError) -> None:
        if sum(each.bot == fault.bot for each in self.faults) < _FAULTS_KEPT:
            self.faults.append(fault)

    def add(self, other: Report) -> None:
        """Take in a later report, all but its histories."""
        self.hands += other.hands
        self.rake += other.rake
        self.accounts.update(other.accounts)
        self.left_out += other.left_out
        self.why_left_out = self.why_left_out or other.why_left_out
        for tally, more in zip(self.tallies, other.tallies, strict=True):
            tally.add(more)
        for fault in other.faults:
            self.keep(fault)
