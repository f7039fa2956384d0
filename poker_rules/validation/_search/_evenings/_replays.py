"""Play an evening again with one thing changed, and see whether anything else does."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ....errors import PokerError
from ....rules import Rules, RulesError
from ....rules._internal import has_hook
from .. import _slips
from .._cards import disguised
from .._faults import Broken
from ._evening import Step
from ._sitting import Answer, Sitting, asked

#: The checks that only :func:`check_replays` fails.
OF_REPLAYS = "impure_plugin", "save_and_restore", "gives_away_cards"


class _Difference(NamedTuple):
    #: The place of the request in the evening.
    at: int
    first: Answer
    again: Answer

    def __str__(self) -> str:
        first, again = (_lines(answer) for answer in (self.first, self.again))
        told = next(pair for pair in zip(first, again, strict=False) if pair[0] != pair[1])
        return f'"{told[0]}" became "{told[1]}"'


def _lines(answer: Answer) -> list[str]:
    events = (f"{event} {getattr(event, 'stacks', '')}".strip() for event in answer.events)
    return [answer.refusal or "accepted", *events, answer.choices, str(answer.states), repr(answer)]


def _first_difference(
    sitting: Sitting,
    changed: Mapping[int, Step | None],
    seen: Callable[[Answer], object] = lambda answer: answer,
    rules: Rules | None = None,
) -> _Difference | None:
    """:param changed: other requests, by their place; ``None`` leaves one out."""
    table = replace(sitting.opening, rules=rules or sitting.rules).start()
    for at, (original, first) in enumerate(zip(sitting.steps, sitting.answers, strict=False)):
        if (step := changed.get(at, original)) is None:
            continue
        try:
            table, again, _ = asked(table, step, with_states=rules is None)
        except PokerError as error:
            again = Answer(refusal=str(error))
        if seen(again) != seen(first):
            return _Difference(at, first, again)
    return None


def _unsaved(sitting: Sitting) -> dict[int, Step | None]:
    return {at: None for at, step in enumerate(sitting.steps) if step.method == "restore"}


def check_replays(sitting: Sitting) -> None:
    """Play it with no saves, and with other cards for all who never showed.

    If a spectator could tell, find out which of those is to blame, or whether neither is.
    """
    unsaved = _unsaved(sitting)
    hands = sitting.hands.items() if sitting.rules.table_rules else ()
    twins = {
        at: sitting.steps[at].with_cards(names, disguised(hand, at)) for at, (hand, names) in hands
    }
    if difference := _first_difference(sitting, unsaved | twins, _in_public):
        _check_memory(sitting, unsaved)
        _check_hidden_cards(sitting, twins, difference)


def _check_memory(sitting: Sitting, unsaved: dict[int, Step | None]) -> None:
    # A plug-in that answers by chance may happen to agree with itself a few times.
    if difference := _first_difference(sitting, unsaved):
        for _ in range(3):
            if again := _first_difference(sitting, {}):
                sitting.found_after["impure_plugin"] = again.at + 1
                cause = "a plug-in depends on more than its state and its arguments"
                raise Broken("impure_plugin", f"{cause}: played again, {again}")
        sitting.found_after["save_and_restore"] = difference.at + 1
        cause = "a save loses something that a plug-in remembers"
        raise Broken("save_and_restore", f"{cause}: never saved, {difference}")


def _check_hidden_cards(sitting: Sitting, twins: dict[int, Step], difference: _Difference) -> None:
    # What a rule kept to itself and acts on hands later tells little, so only this hand counts.
    last = [(at, step) for at, step in twins.items() if at <= difference.at][-1:]
    alone = _first_difference(sitting, _unsaved(sitting) | dict(last), _in_public)
    if not alone or alone.at != difference.at or alone.again.refusal:
        return
    if _slips.shows(alone.first.events) == _slips.shows(alone.again.events):
        seen = alone._replace(first=_in_public(alone.first), again=_in_public(alone.again))
        sitting.found_after.setdefault("gives_away_cards", alone.at + 1)
        sitting.faults.setdefault(*_slips.gives_away(f"with other cards, {seen}. That"))


def _in_public(answer: Answer) -> Answer:
    return answer._replace(events=tuple(event.seen_by(None) for event in answer.events), choices="")


def rules_at_work(sitting: Sitting) -> Iterator[bool]:
    """For each table rule, whether the evening would have gone otherwise without it."""
    rules = sitting.rules.table_rules
    for at, rule in enumerate(rules):
        try:
            others = sitting.rules.replace(table_rules=[*rules[:at], *rules[at + 1 :]])
        except RulesError:
            yield True  # the other rules cannot do without it
            continue
        states = [answer.states for answer in sitting.answers if answer.states]
        keeps_score = _only_keeps_score(rule) and any(each != states[0] for each in states)
        yield keeps_score or bool(_first_difference(sitting, _unsaved(sitting), _in_play, others))


def _in_play(answer: Answer) -> Answer:
    return answer._replace(states=None)


def _only_keeps_score(rule: object) -> bool:
    """Whether a rule seems to be there only for what it shows, as a leader board is."""
    asks = has_hook(rule, "before_hand") or has_hook(rule, "buy_in_bounds")
    pays = inspect.getmembers(type(rule), inspect.isgeneratorfunction)
    return has_hook(rule, "public") and not asks and not pays
