"""What a match found."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, final

from ..._util import printable
from .._errors import BotError


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    """How one bot did."""

    #: The chips that it won, net of rake, drops, bonuses and what table rules pay.
    chips: int
    #: Its win rate, in big blinds per 100 hands. Under ``all_in_ev`` it is the expected one.
    bb_per_100: float
    #: Half the width of the win rate's 95% confidence interval; infinite under 30 deals.
    margin: float
    #: How many times it raised an exception or played illegally.
    faults: int
    #: Under ``by_hand``, the chips that each hand was scored at, in the order played.
    by_hand: tuple[float, ...] = field(default=(), repr=False)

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
    #: What each house account gained. With the rake and the bots' chips, these add up to 0.
    accounts: Mapping[str, int] = field(default_factory=dict, hash=False)
    #: Whether all-ins were scored at their expected value.
    all_in_ev: bool = False
    #: How many hands are missing from the histories, because their format cannot hold them.
    left_out: int = 0

    def to_dict(self) -> dict[str, Any]:
        """The result, ready for JSON. An infinite margin is ``None``.

        ``by_hand``, ``accounts``, ``all_in_ev`` and ``left_out`` appear only where they apply.
        """
        scores = {
            name: {
                "chips": score.chips,
                "bb_per_100": score.bb_per_100,
                "margin": score.margin if math.isfinite(score.margin) else None,
                "faults": score.faults,
                **({"by_hand": list(score.by_hand)} if score.by_hand else {}),
            }
            for name, score in self.scores.items()
        }
        facts = {name: getattr(self, name) for name in ("hands", "seed", "duplicate", "rake")}
        extras = {
            "accounts": dict(self.accounts),
            "all_in_ev": self.all_in_ev,
            "left_out": self.left_out,
        }
        facts |= {name: value for name, value in extras.items() if value}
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
        return "\n".join([", ".join(self._title()), *map(str.rstrip, lines)])

    def _title(self) -> Iterator[str]:
        yield f"{self.hands:,} {'duplicate ' * self.duplicate}hand{'s' * (self.hands != 1)}"
        yield f"seed {self.seed}"
        if self.rake:
            yield f"rake {self.rake:,}"
        for name, chips in self.accounts.items():
            yield f"{printable(name)} {chips:+,}"
        if self.all_in_ev:
            yield "all-ins at their expected value"
        if self.left_out:
            yield f"{self.left_out:,} left out of the histories"
