"""What a search under some rules should meet, and how to tell that it did."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from ...errors import PokerError
from ...hand import (
    Acted,
    BetReturned,
    Chopped,
    Discarded,
    Event,
    Forfeited,
    Hand,
    Posted,
    PotAwarded,
    Shown,
)
from ...rules import Rules
from ...rules._internal import labels
from ...table import HandVoided, Left, Moved, SatOut
from ._evenings import Sitting, rules_at_work
from ._players import WAGERS
from ._trial import Trial, course_of

_Test: TypeAlias = Callable[[Hand, tuple[Event, ...]], object]
_VERBS = {"bonuses": "paid", "drops": "taken", "restrictions": "applied"}


class _Plugin(NamedTuple):
    field: str
    #: Its place in that field's list.
    at: int


class Coverage:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.tests = {name: test for applies, name, test in _turns_of_play(rules) if applies}
        options = {name: test for applies, name, test in _options(rules) if applies}
        self.tests |= options
        self.plugins = {
            f"{label} {verb}": _Plugin(field, at)
            for field, verb in _VERBS.items()
            for at, label in enumerate(labels(getattr(rules, field)))
        }
        self.table_rules = [f"{label} applied" for label in labels(rules.table_rules)]
        #: What the rules ask for, as against what merely happens in poker.
        self.stated: dict[str, Literal["option", "plug-in"]] = dict.fromkeys(options, "option")
        self.stated.update((name, "plug-in") for name in (*self.plugins, *self.table_rules))
        self.counts = dict.fromkeys([*self.tests, *self.stated], 0)
        self.shortened: dict[tuple[str, int], tuple[Rules, Rules]] = {}

    def count_hand(self, trial: Trial) -> None:
        if hand := trial.hand:
            events = hand.events
            for name, test in self.tests.items():
                self.counts[name] += bool(test(hand, events))
            for name, plugin in self.plugins.items():
                self.counts[name] += self._is_at_work(plugin, trial, hand)

    def count_evening(self, sitting: Sitting) -> None:
        for trial in sitting.trials:
            self.count_hand(trial)
        if self.table_rules:
            for name, is_at_work in zip(self.table_rules, rules_at_work(sitting), strict=True):
                self.counts[name] += is_at_work
            kinds = {type(event) for answer in sitting.answers for event in answer.events}
            methods = {step.method for step in sitting.evening().steps}
            met = {
                "departure": Left in kinds,
                "rebuy": "add_chips" in methods,
                "sitting out": SatOut in kinds,
                "change of seat": Moved in kinds,
                "void hand": HandVoided in kinds,
                "time passing": "tick" in methods,
                "save and restore": "restore" in methods,
            }
            self.counts |= {name: self.counts.get(name, 0) + met[name] for name in met}

    def _is_at_work(self, plugin: _Plugin, trial: Trial, hand: Hand) -> bool:
        """Whether the hand goes otherwise with this plug-in than with only those before it."""
        field, at = plugin
        listed = getattr(hand.rules, field)
        if at >= len(listed) or (field == "drops" and not hand.accounts):
            return False
        if field == "bonuses" and not (any(hand.bonuses) or hand.accounts):
            return False
        with suppress(PokerError):
            without, up_to = (
                trial.course if count == len(listed) else self._course(trial, field, count)
                for count in (at, at + 1)
            )
            return without != up_to
        return True  # the other rules cannot do without it

    def _course(self, trial: Trial, field: str, count: int) -> list[object]:
        rules = trial.scenario.rules
        whole, short = self.shortened.get((field, count), (None, rules))
        if whole is not rules:
            short = rules.replace(**{field: getattr(rules, field)[:count]})
            self.shortened[field, count] = rules, short
        return course_of(replace(trial.scenario, rules=short))


def _any(kind: type[Event], /, **fields: object) -> _Test:
    return lambda hand, events: any(
        type(event) is kind and all(getattr(event, name) == fields[name] for name in fields)
        for event in events
    )


def _players(count: int) -> _Test:
    return lambda hand, _: sum(map(bool, hand.starting_stacks)) == count


def _runs(count: int) -> _Test:
    return lambda hand, _: len(hand.boards) == count * hand.variant.boards


def _splits(events: tuple[Event, ...]) -> list[list[int]]:
    """The shares of each part of a pot that was tied."""
    parts: dict[object, list[int]] = {}
    for event in events:
        if type(event) is PotAwarded:
            parts.setdefault((event.pot, event.board, event.half), []).append(event.amount)
    return [shares for shares in parts.values() if len(shares) > 1]


def _straddles(events: tuple[Event, ...]) -> int:
    return sum(type(event) is Posted and event.kind == "straddle" for event in events)


def _has_a_wager(hand: Hand, events: tuple[Event, ...]) -> bool:
    return any(type(event) is Acted and event.action.kind in WAGERS for event in events)


def _is_capped(hand: Hand, _: object) -> bool:
    return any(hand.starting_stacks[seat] > (hand.rules.cap or 0) for seat in hand.all_in)


def _turns_of_play(rules: Rules) -> Iterator[tuple[object, str, _Test]]:
    for count in range(2, rules.max_players + 1):
        yield True, f"{count} players", _players(count)
    yield True, "bet or raise", _has_a_wager
    yield True, "showdown", _any(Shown)
    yield True, "all-in", _any(Acted, all_in=True)
    yield True, "all-in on a forced bet", _any(Posted, all_in=True)
    yield True, "uncalled bet", _any(BetReturned)
    yield rules.max_players > 2, "side pot", _any(PotAwarded, pot=1)
    yield True, "split pot", lambda _, events: _splits(events)
    yield True, "odd chip", lambda _, events: any(len({*each}) > 1 for each in _splits(events))
    yield True, "forfeit", _any(Forfeited)
    has_posts, dead = rules.max_players > 2 and rules.big_blind, rules.seating.button == "dead"
    yield has_posts, "posted blind", lambda hand, _: hand.setup.posts
    yield dead, "dead button", lambda hand, _: not hand.starting_stacks[hand.button]
    yield dead and has_posts, "dead small blind", lambda hand, _: hand.setup.dead_small_blind


def _options(rules: Rules) -> Iterator[tuple[object, str, _Test]]:
    yield rules.ante, "ante", _any(Posted, kind="live_blind" if rules.live_antes else "ante")
    yield rules.big_blind_ante, "big-blind ante", _any(Posted, kind="big_blind_ante")
    yield rules.button_ante, "button ante", _any(Posted, kind="button_ante")
    yield rules.third_blind, "third blind", _any(Posted, kind="third_blind")
    straddle, bomb, rake = rules.straddle, rules.bomb_pot, rules.rake
    yield straddle, "straddle", lambda _, events: _straddles(events)
    yield straddle and straddle.restraddles != 0, "re-straddle", lambda _, e: _straddles(e) > 1
    yield bomb, "bomb pot", lambda hand, _: hand.setup.bomb_pot
    yield rules.max_runs > 1, "run twice", _runs(2)
    yield rules.max_runs > 2, "run three times", _runs(3)
    yield rules.cap, "cap reached", _is_capped
    yield rules.betting.chop, "chop", _any(Chopped)
    games = rules.variant, rules.variant_of(bomb_pot=True)
    yield any(game.discards for game in games), "discard", _any(Discarded)
    yield any(game.low for game in games), "low half", _any(PotAwarded, half="low")
    yield rake, "rake", lambda hand, _: hand.rake
    yield rake and rake.cap, "rake at its cap", lambda hand, _: rake and hand.rake == rake.cap
