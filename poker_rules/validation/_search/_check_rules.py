"""Search a set of rules for a hand or an evening that goes wrong."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..._util import MOST_CHIPS
from ...cards import Chance
from ...cards._internal import generator
from ...rules import Conflict, Rules, RulesError
from ...rules._internal import checked, unknown_choice, wrong_type
from . import _slips
from ._brief import Brief, brief_of, deals_of, texts
from ._cards import Layout, LayoutPicker
from ._coverage import Coverage
from ._dice import Dice
from ._evenings import Sitting, random_evening, shrink_evening
from ._faults import INVARIANTS, SLIPS
from ._report import Counterexample, RulesReport
from ._shrink import shrink_hand
from ._trial import Trial, random_trial

_DEEPEST = MOST_CHIPS // 100  # so that a whole table's chips are still an amount
#: The lesser search, of single hands or of evenings, is this many times smaller.
_LESSER = 4
_EVENING_HANDS = 10, 20, 30, 50
#: With no bet in this many hands, nobody can bet.
_MANY_HANDS = 20


def check_rules(
    rules: Rules,
    *,
    predicates: Mapping[str, Callable[..., object]] | Iterable[Callable[..., object]] = (),
    hands: int = 1000,
    max_stack: int | None = None,
    rng: Chance = 0,
    progress: Callable[[float], object] | None = None,
    strict: bool = False,
    waive: Iterable[str] = (),
    deals: Iterable[str | Mapping[str, Any]] = (),
    names: Iterable[str] = (),
) -> RulesReport:
    """Play awkward hands and evenings under these rules, and check the invariants and your own.

    :param predicates: functions that return true if all is as it should be: a mapping from their
        names, or a list of named functions. Each takes a finished ``hand``, or a ``hand`` and its
        ``table``, or one argument named ``table``, which it is given whenever no hand is on.
    :param hands: how many to play.
    :param max_stack: the most that a player may start a hand with.
    :param rng: a seed or a ``random.Random``; ``None`` searches other hands each time.
    :param progress: called after each hand with the fraction done.
    :param strict: also fail on what is probably a slip, and on a rule that was never exercised.
    :param waive: the names of checks to leave out of the verdict.
    :param deals: cards to deal again and again, each as ``"AsAh KdKc / Kh 9s 7d"``, or as a mapping
        of ``hole_cards``, ``board`` and ``stacks``. What is left out is drawn.
    :param names: players to seat, where a rule names some.
    :raises RulesError: if an argument is wrong. What the search finds is in the report.
    """
    found: list[Conflict] = []
    if not isinstance(rules, Rules):
        found.append(wrong_type("rules", rules, "a Rules; Rules.load reads a file"))
        rules, deals = Rules(), ()
    if progress is not None and not callable(progress):
        found.append(wrong_type("progress", progress, "a function"))
    hands = checked("hands", hands, int, found)
    max_stack = checked("max_stack", max_stack, int | None, found)
    strict = checked("strict", strict, bool, found)
    brief, own = brief_of(predicates, names, found), deals_of(deals, rules, found)
    coverage, waivers = Coverage(rules), texts("waive", waive, found)
    known = [*INVARIANTS, *SLIPS, *brief.predicates, *coverage.stated]
    unknown = (name for name in waivers if name not in known and _kind(name) not in known)
    found += (unknown_choice("waive", name, known) for name in unknown)
    if found:
        raise RulesError(found)

    brief = replace(brief, max_stack=min(max_stack or _DEEPEST, _DEEPEST))
    search = _Search(rules, brief, own, Dice(generator(rng)), coverage)
    for played in range(1, hands + 1):
        search.advance(played, hands)
        if progress:
            progress(played / hands)

    failures, warnings, waived = [], [], []
    for finding in search.findings(strict).values():
        check = finding.check
        if {check, _kind(check), check.removesuffix(": never_met")} & {*waivers}:
            waived.append(check)
        elif strict or _kind(check) not in SLIPS or check in brief.predicates:
            failures.append(search.shrunk(finding))
        else:
            warnings.append(search.shrunk(finding))
    return RulesReport(
        hands=hands,
        failures=tuple(failures),
        exercised=coverage.counts,
        warnings=tuple(warnings),
        waived=tuple(waived),
        evenings=search.evenings,
    )


def _kind(check: str) -> str:
    """A check's name without the plug-in or the rule that it is about."""
    return check.rpartition(": ")[2]


class _Search:
    def __init__(
        self, rules: Rules, brief: Brief, own: list[Layout], dice: Dice, coverage: Coverage
    ) -> None:
        self.rules, self.brief, self.dice, self.coverage = rules, brief, dice, coverage
        self.dealer = LayoutPicker(rules, own, dice)
        #: The evenings have dice of their own, so that they leave the single hands as they are.
        self.table_dice = Dice(generator(dice.between(0, 2**32)))
        is_about_tables = rules.table_rules or brief.of_tables or brief.of_both
        self.table_dealer = LayoutPicker(rules, own, self.table_dice) if is_about_tables else None
        self.single_hands = self.table_hands = self.evenings = 0
        self.was_dealt = False
        #: For each check, how many hands and evenings failed it, and the shortest of them.
        self.hands_failed: Counter[str] = Counter()
        self.evenings_failed: Counter[str] = Counter()
        self.trials: dict[str, Trial] = {}
        self.sittings: dict[str, Sitting] = {}

    def advance(self, played: int, hands: int) -> None:
        """Bring both searches up to this many of the hands asked for."""
        if self.single_hands * (_LESSER if self.rules.table_rules else 1) < played:
            self._play_hand()
        share = 1 if self.table_dealer else _LESSER
        if self.table_hands * share < played:
            self._play_evening(-(-hands // share))

    def _play_hand(self) -> None:
        trial = random_trial(self.rules, self.dice, self.dealer, self.brief)
        self.single_hands += 1
        self.coverage.count_hand(trial)
        self.hands_failed.update(trial.faults.keys())
        for check in trial.faults:
            self.trials[check] = min(self.trials.get(check, trial), trial, key=_length)

    def _play_evening(self, in_all: int) -> None:
        dice = self.table_dice
        # The third evening is long, for a blind dodger and for rules that count hands or hours.
        length = in_all if self.evenings == 2 else dice.pick(_EVENING_HANDS)
        length = min(length, in_all - self.table_hands, max(in_all // 3, _EVENING_HANDS[0]))
        sitting = random_evening(
            self.rules, self.brief, dice, self.table_dealer, self.evenings, length
        )
        self.evenings += 1
        self.table_hands += max(len(sitting.hands), min(length, 5))
        self.was_dealt |= bool(sitting.hands or sitting.faults)
        self.coverage.count_evening(sitting)
        self.evenings_failed.update(sitting.faults.keys())
        for check in sitting.faults:
            rivals = self.sittings.get(check, sitting), sitting
            self.sittings[check] = min(rivals, key=lambda each: each.evening(check).size())

    def findings(self, strict: bool) -> dict[str, Counterexample]:
        """Each check that failed, as yet without an example."""
        found = {
            check: Counterexample(check=check, message="", count=count)
            for check, count in {**self.evenings_failed, **self.hands_failed}.items()
        }
        for check, message in self._in_the_whole(strict):
            found.setdefault(check, Counterexample(check=check, message=message, count=0))
        return found

    def _in_the_whole(self, strict: bool) -> Iterator[tuple[str, str]]:
        """What no one hand or evening shows."""
        yield from _slips.in_stakes(self.rules)
        yield from _slips.in_ranking(self.rules)
        counts, stated = self.coverage.counts, self.coverage.stated
        if not self.was_dealt:
            yield "table_stalls", "no two players could sit down and be dealt a hand"
        if counts["showdown"] >= _MANY_HANDS and not counts["bet or raise"]:
            yield "nobody_can_bet", "nobody could bet or raise in any hand"
        faulty = {check.partition(": plugin_")[0] for check in self.sittings | self.trials}
        for name, kind in stated.items():
            if kind == "plug-in" and name.split()[0] in faulty:
                continue  # its fault is what stopped it
            if not counts[name] and (strict or kind == "plug-in"):
                remedy = "Search more hands, or give the deals or names that call for it"
                yield f"{name}: never_met", f"this {kind} made no difference to any hand. {remedy}"

    def shrunk(self, finding: Counterexample) -> Counterexample:
        check = finding.check
        if check in self.trials:
            trial, claims = self.trials[check], self.brief.only(check).of_hands
            hand, message = shrink_hand(trial.scenario, check, trial.faults[check], claims)
            return replace(finding, message=message, _case=hand, _story=hand.story())
        if check in self.sittings:
            evening, message = shrink_evening(self.sittings[check], check)
            return replace(finding, message=message, _case=evening, _story=evening.story())
        return finding


def _length(trial: Trial) -> int:
    return 3 * len(trial.scenario.stacks) + len(trial.scenario.moves)
