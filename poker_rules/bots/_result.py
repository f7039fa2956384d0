"""What a match found, and the statistics behind it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, final

from .._util import printable
from ._errors import BotError

_Z95 = 1.959963984540054
#: Results are far from normal, so the mean of fewer samples has no interval worth stating.
_FEWEST_SAMPLES = 30


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    """How one bot did."""

    #: The chips that it won, net of rake and bonuses.
    chips: int
    #: Its win rate, in big blinds per 100 hands.
    bb_per_100: float
    #: Half the width of the win rate's 95% confidence interval; infinite under 30 deals.
    margin: float
    #: How many of its decisions were replaced by a check or a fold.
    faults: int

    @property
    def interval(self) -> tuple[float, float]:
        """The win rate's 95% confidence interval."""
        return self.bb_per_100 - self.margin, self.bb_per_100 + self.margin


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class MatchResult:
    """What :func:`play_match` found. ``str`` of it is a table for a terminal."""

    #: Each bot's score by name, in the order given.
    scores: Mapping[str, Score] = field(hash=False)
    #: How many hands were played.
    hands: int
    #: Given as ``rng``, it plays this match again.
    seed: int
    #: Whether each deal was played once from every seat.
    duplicate: bool
    #: The chips raked from all hands.
    rake: int
    #: Each bot's first few faults, in the order played.
    faults: tuple[BotError, ...] = field(compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The result, ready for JSON. An infinite margin is ``None``."""
        scores = {
            name: {
                "chips": score.chips,
                "bb_per_100": score.bb_per_100,
                "margin": score.margin if math.isfinite(score.margin) else None,
                "faults": score.faults,
            }
            for name, score in self.scores.items()
        }
        facts = {name: getattr(self, name) for name in ("hands", "seed", "duplicate", "rake")}
        return {**facts, "scores": scores, "faults": list(map(str, self.faults))}

    def __str__(self) -> str:
        rows = [("Bot", "Chips", "bb/100", "95% interval", "Faults" if self.faults else "")]
        for name, score in self.scores.items():
            known = math.isfinite(score.margin)
            interval = "{:+,.1f} to {:+,.1f}".format(*score.interval) if known else "too few hands"
            figures = f"{score.chips:+,}", f"{score.bb_per_100:+,.1f}", interval
            rows.append((printable(name), *figures, f"{score.faults:,}" if self.faults else ""))
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [
            "  ".join([name.ljust(first), *map(str.rjust, row, widths)]) for name, *row in rows
        ]
        title = f"{self.hands:,} {'duplicate ' * self.duplicate}hand{'s' * (self.hands != 1)}"
        rake = f", rake {self.rake:,}" if self.rake else ""
        return "\n".join([f"{title}, seed {self.seed}{rake}", *map(str.rstrip, lines)])


@dataclass(slots=True)
class Tally:
    """One bot's results, a sample for each deal. Integers add up alike in any order."""

    samples: int = 0
    chips: int = 0
    squares: int = 0
    faults: int = 0

    def record(self, chips: int) -> None:
        self.samples += 1
        self.chips += chips
        self.squares += chips * chips

    def add(self, other: Tally) -> None:
        self.samples += other.samples
        self.chips += other.chips
        self.squares += other.squares
        self.faults += other.faults

    def score(self, hands: int, big_blind: int) -> Score:
        n, margin = self.samples, math.inf
        if n >= _FEWEST_SAMPLES:
            variance_of_total = (n * self.squares - self.chips**2) / (n - 1)
            margin = _student(n - 1) * math.sqrt(variance_of_total) * 100 / (hands * big_blind)
        rate = self.chips * 100 / (hands * big_blind)
        return Score(chips=self.chips, bb_per_100=rate, margin=margin, faults=self.faults)


def _student(freedom: int) -> float:
    """Student's t for 95%, by Fisher's series: right to four figures from 29 degrees up."""
    z = _Z95
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
