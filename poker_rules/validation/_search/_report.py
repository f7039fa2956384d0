"""What a search found, as values and as text."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import final

from ..._util import paragraph, printable
from ...hand import Hand
from ...table import Table, TableError
from ._evenings import Evening
from ._scenario import Scenario

_LONGEST_LISTING = 60


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class Counterexample:
    """A check that failed, with a small hand or evening that shows it. ``str`` tells it in full."""

    #: The name of the invariant, the slip or the predicate.
    check: str
    #: What went wrong.
    message: str
    #: How many hands or evenings failed this check; 0 if it is not one hand that shows it.
    count: int
    _case: Scenario | Evening | None = field(default=None, repr=False, hash=False)
    _story: str = field(default="", repr=False)

    @property
    def source(self) -> str:
        """Python that plays the ``hand``, or the evening at a ``table``; empty if there is none.

        It needs ``rules``, the names in ``poker_rules.hand``, and for an evening ``Table``.
        """
        return self._case.source() if self._case else ""

    def replay(self) -> Hand:
        """Play the hand afresh, as far as the failure. Of an evening, this is the last hand.

        :raises PluginError: if that was the failure.
        :raises TableError: ``no_hand``, if no hand was dealt.
        """
        hand = self._case.replay() if isinstance(self._case, Scenario) else self.replay_table().hand
        if hand is None:
            raise TableError(TableError.Code.NO_HAND, f"{self.check} failed with no hand dealt")
        return hand.copy()

    def replay_table(self) -> Table:
        """Play the evening afresh, as far as the failure.

        :raises PluginError: if that was the failure.
        :raises TableError: ``no_hand``, if the check did not fail at a table.
        """
        if not isinstance(self._case, Evening):
            raise TableError(TableError.Code.NO_HAND, f"{self.check} did not fail at a table")
        return self._case.replay()

    def __str__(self) -> str:
        return _told(self, "FAILED")


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class RulesReport:
    """What :func:`check_rules` found. It is true when nothing failed; ``str`` tells it in full."""

    #: How many hands were searched.
    hands: int
    #: One small example for each check that failed.
    failures: tuple[Counterexample, ...]
    #: For each thing that these rules let happen, the number of hands in which it did; for what
    #: happens between hands and for a table rule, the number of evenings.
    exercised: Mapping[str, int] = field(hash=False)
    #: What is legal, but probably a slip. In a strict check these are among the failures.
    warnings: tuple[Counterexample, ...] = ()
    #: The checks that failed or warned, and were waived.
    waived: tuple[str, ...] = ()
    #: How many evenings were played at a table.
    evenings: int = 0

    @property
    def sound(self) -> bool:
        """Whether the search found no fault. That is evidence, not proof."""
        return not self.failures

    def __bool__(self) -> bool:
        return self.sound

    def __str__(self) -> str:
        counts = [f"{name} {count:,}" for name, count in self.exercised.items() if count]
        never = [name for name, count in self.exercised.items() if not count]
        parts = [
            _listing("Exercised", counts),
            _listing("Never met", never),
            _listing("Waived", list(self.waived)),
            *(_told(warning, "WARNING") for warning in self.warnings),
            *map(str, self.failures),
        ]
        slips = f", but {_count(len(self.warnings), 'warning')}" * bool(self.warnings)
        verdict = f"No fault in {_count(self.hands, 'hand')}{slips}. This is a search, not a proof."
        if self.failures:
            verdict = f"{_count(len(self.failures), 'check')} failed in {self.hands:,} hands."
        return "\n\n".join(filter(None, [*parts, verdict]))


def _told(example: Counterexample, verdict: str) -> str:
    if example.count:
        unit = "evening" if isinstance(example._case, Evening) else "hand"
        verdict += f" in {_count(example.count, unit)}"
    parts = printable(example.message), _abridged(example._story), _abridged(example.source)
    body = textwrap.indent("\n\n".join(filter(None, parts)), "    ")
    return f"{verdict}: {printable(example.check)}\n{body}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _listing(topic: str, items: list[str]) -> str:
    # A NUL stands in for each space within an item, which keeps the item on one line.
    unbroken = (printable(item).replace(" ", "\0") for item in items)
    return paragraph(topic, ", ".join(unbroken)).replace("\0", " ") if items else ""


def _abridged(text: str) -> str:
    lines = text.split("\n")
    if len(lines) > _LONGEST_LISTING:
        lines[15:-15] = [f"... {len(lines) - 30} more lines ..."]
    return "\n".join(lines)
