"""Search a set of rules for a hand that goes wrong."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, final

from ..._util import printable
from ...cards import Chance
from ...cards._internal import generator
from ...hand import Hand
from ...rules import Conflict, Rules, RulesError
from ...rules._internal import checked, paragraph, wrong_type
from ._coverage import features
from ._scenario import Scenario, make_move
from ._shrink import shrink
from ._trial import Predicates, Trial, random_trial

_LONGEST_LISTING = 60


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class Counterexample:
    """A small hand in which a check failed. ``str`` tells it in full."""

    #: The name of the invariant or of the predicate.
    check: str
    #: What went wrong in this hand.
    message: str
    #: How many of the hands searched failed this check.
    count: int
    _scenario: Scenario = field(repr=False)
    _story: str = field(repr=False)

    @property
    def source(self) -> str:
        """Python that plays the hand, given ``rules`` and the names in ``poker_rules.hand``."""
        return self._scenario.source()

    def replay(self) -> Hand:
        """Play the hand afresh, as far as the failure.

        :raises PluginError: if that was the failure.
        """
        hand = self._scenario.start()
        for move in self._scenario.moves:
            make_move(hand, move)
        return hand

    def __str__(self) -> str:
        heading = f"FAILED in {_count(self.count, 'hand')}: {printable(self.check)}"
        parts = printable(self.message), _abridged(self._story), _abridged(self.source)
        return heading + "\n" + textwrap.indent("\n\n".join(filter(None, parts)), "    ")


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class RulesReport:
    """What :func:`check_rules` found. It is true when nothing failed; ``str`` tells it in full."""

    #: How many hands were searched.
    hands: int
    #: One small hand for each check that failed.
    failures: tuple[Counterexample, ...]
    #: For each thing that these rules let happen, the number of hands in which it did.
    exercised: Mapping[str, int] = field(hash=False)

    @property
    def sound(self) -> bool:
        """Whether the search found no fault. That is evidence, not proof."""
        return not self.failures

    def __bool__(self) -> bool:
        return self.sound

    def __str__(self) -> str:
        counts = [f"{name} {count:,}" for name, count in self.exercised.items() if count]
        never = [name for name, count in self.exercised.items() if not count]
        parts = [_listing("Exercised", counts), _listing("Never met", never)]
        verdict = f"No fault in {_count(self.hands, 'hand')}. This is a search, not a proof."
        if self.failures:
            verdict = f"{_count(len(self.failures), 'check')} failed in {self.hands:,} hands."
        return "\n\n".join(filter(None, [*parts, *map(str, self.failures), verdict]))


def check_rules(
    rules: Rules,
    *,
    predicates: Mapping[str, Callable[[Hand], object]] | Iterable[Callable[[Hand], object]] = (),
    hands: int = 1000,
    max_stack: int | None = None,
    rng: Chance = 0,
    progress: Callable[[float], object] | None = None,
) -> RulesReport:
    """Play awkward hands under these rules, and check the engine's invariants and your own.

    :param predicates: functions that are given each finished hand and return true if it is as it
        should be: a mapping from their names, or a list of named functions.
    :param hands: how many to play.
    :param max_stack: the most that a player may start a hand with.
    :param rng: a seed or a ``random.Random``; ``None`` searches other hands each time.
    :param progress: called after each hand with the fraction done.
    :raises RulesError: if an argument is wrong. What the search finds is in the report.
    """
    found: list[Conflict] = []
    if not isinstance(rules, Rules):
        found.append(wrong_type("rules", rules, "a Rules; Rules.load reads a file"))
    if progress is not None and not callable(progress):
        found.append(wrong_type("progress", progress, "a function"))
    hands = checked("hands", hands, int, found)
    max_stack = checked("max_stack", max_stack, int | None, found)
    named = _named(predicates, found)
    if found:
        raise RulesError(found)

    chance, tests = generator(rng), features(rules)
    exercised = dict.fromkeys(tests, 0)
    failed: Counter[str] = Counter()
    shortest: dict[str, Trial] = {}
    for played in range(1, hands + 1):
        trial = random_trial(rules, chance, named, max_stack)
        if trial.hand and trial.hand.is_over:
            events = trial.hand.events
            for name, test in tests.items():
                exercised[name] += bool(test(trial.hand, events))
        for check in trial.faults:
            failed[check] += 1
            shortest[check] = min(shortest.get(check, trial), trial, key=_length)
        if progress:
            progress(played / hands)
    failures = (_shrunk(shortest[check], check, count, named) for check, count in failed.items())
    return RulesReport(hands=hands, failures=tuple(failures), exercised=exercised)


def _named(predicates: Any, found: list[Conflict]) -> Predicates:
    named: dict[str, Any] = {}
    if isinstance(predicates, Mapping):
        named = {str(name): predicate for name, predicate in predicates.items()}
    else:
        listed = isinstance(predicates, Iterable) and not isinstance(predicates, str)
        for number, predicate in enumerate(predicates if listed else [predicates], 1):
            name = getattr(predicate, "__name__", "")
            named[name if name.isidentifier() and name not in named else f"predicate {number}"] = (
                predicate
            )
    wrong = (each for each in named.values() if not callable(each))
    found += (wrong_type("predicates", each, "functions of a finished hand") for each in wrong)
    return named


def _length(trial: Trial) -> int:
    return 3 * len(trial.scenario.stacks) + len(trial.scenario.moves)


def _shrunk(trial: Trial, check: str, count: int, predicates: Predicates) -> Counterexample:
    own = {name: predicate for name, predicate in predicates.items() if name == check}
    scenario, hand, faults = shrink(trial, check, own)
    story = hand.describe(hole_cards=True) if hand else ""
    return Counterexample(
        check=check, message=faults[check], count=count, _scenario=scenario, _story=story
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _listing(topic: str, items: list[str]) -> str:
    # A NUL stands in for each space within an item, which keeps the item on one line.
    unbroken = (printable(item).replace(" ", "\0") for item in items)
    return paragraph(topic, ", ".join(unbroken)).replace("\0", " ")


def _abridged(text: str) -> str:
    lines = text.split("\n")
    if len(lines) > _LONGEST_LISTING:
        lines[15:-15] = [f"... {len(lines) - 30} more lines ..."]
    return "\n".join(lines)
