"""Cut a failing evening down to a short one that fails the same check."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from ....errors import PokerError
from .._faults import noting
from .._players import answers, check_end, nearest
from .._shrink import shortened, shrink
from ._evening import PLAY, Evening, Step
from ._replays import OF_REPLAYS, check_replays
from ._sitting import Sitting


def shrink_evening(sitting: Sitting, check: str) -> tuple[Evening, str]:
    brief = sitting.brief.only(check)
    thorough = any(check in trial.faults for trial in sitting.trials)

    def attempt(simpler: Evening) -> tuple[Evening, str | None, int]:
        again = Sitting(simpler, brief, thorough=thorough)
        with noting(again.faults):
            again.open()
            _follow(again, simpler.steps, check)
            if check in OF_REPLAYS and check not in again.faults:
                check_replays(again)
        # A request costs about a quarter of what a checked move of a single hand does.
        cost = len(again.steps) // (1 if thorough or check in OF_REPLAYS else 4)
        return again.evening(check), again.faults.get(check), cost

    ways = _later_start, _fewer_hands, _fewer_requests, _fewer_players, _plainer_hands
    return shrink(sitting.evening(check), sitting.faults[check], ways, attempt)


def _follow(sitting: Sitting, steps: tuple[Step, ...], check: str) -> None:
    """Make the requests as nearly as a changed evening allows, until the check fails."""
    for step in steps:
        if check in sitting.faults:
            return
        if step.method == "start_hand":
            _play_until(sitting, None)
            _start(sitting, step)
        elif step.method == "restore":
            sitting.restore()
        elif step.method in PLAY:
            _play(sitting, step)
        else:
            sitting.make(step)
    if check not in sitting.faults:
        _play_until(sitting, None)


def _start(sitting: Sitting, step: Step) -> None:
    if sitting.make(step) and (coming := sitting.coming_hand(step.without_cards())):
        holes = step.options.get("hole_cards", {})
        kept = {name: cards for name, cards in holes.items() if name in coming[1]}
        if sitting.make(step._replace(options={**step.options, "hole_cards": kept})):
            sitting.make(step.without_cards())


def _play(sitting: Sitting, step: Step) -> None:
    table, name = sitting.table, step.arguments[0]
    if not (hand := table.hand) or name not in table.names or not table.to_act:
        return
    seat = table.names.index(name)
    if step.method == "chop":
        if hand.can_chop and seat in hand.live:
            sitting.make(step)
        return
    if seat in hand.live and seat not in hand.all_in:
        _play_until(sitting, name)
    if table.to_act != name:
        return
    if step.method == "time_out":
        sitting.make(step)
    elif answers(step.arguments[1], hand):
        sitting.ask("act", name, nearest(step.arguments[1], table.legal_actions))


def _play_until(sitting: Sitting, name: str | None) -> None:
    """The others check or fold."""
    table, raises = sitting.table, 0
    while table.hand and table.to_act not in (name, None):
        raises = check_end(raises, table.hand, table.legal_actions.default)
        sitting.ask("act", table.to_act, table.legal_actions.default)


def _hand_numbers(evening: Evening) -> list[int]:
    """For each request, how many hands have been started by then."""
    return list(accumulate(int(step.method == "start_hand") for step in evening.steps))


def _keeping(evening: Evening, places: list[int]) -> Evening:
    return replace(evening, steps=tuple(evening.steps[at] for at in sorted(places)))


def _later_start(evening: Evening) -> Iterator[Evening]:
    """Only the last few hands, with the players seated as they then were."""
    starts = [at for at, step in enumerate(evening.steps) if step.method == "start_hand"]
    for at in reversed(starts[1:][-3:]):
        with suppress(PokerError):
            table = replace(evening, steps=evening.steps[:at]).replay()
            sits = [
                Step("sit", (name, chips, table.seats.index(name)))
                for name, chips in table.stacks.items()
            ]
            evening.steps[at].make(table)
            yield replace(evening, button=table.button or 0, steps=(*sits, *evening.steps[at:]))


def _fewer_hands(evening: Evening) -> Iterator[Evening]:
    numbers, of_hands = _hand_numbers(evening), ("start_hand", "void_hand", *PLAY)
    for kept in map(set, shortened(range(1, max(numbers, default=0) + 1))):
        steps = enumerate(evening.steps)
        places = [at for at, step in steps if numbers[at] in kept or step.method not in of_hands]
        yield _keeping(evening, places)


def _fewer_requests(evening: Evening) -> Iterator[Evening]:
    steps = evening.steps
    of_hands = {at for at, step in enumerate(steps) if step.method in ("start_hand", *PLAY)}
    for kept in shortened([at for at in range(len(steps)) if at not in of_hands]):
        yield _keeping(evening, [*of_hands, *kept])


def _fewer_players(evening: Evening) -> Iterator[Evening]:
    for name in dict.fromkeys(step.arguments[0] for step in evening.steps if step.method == "sit"):
        others = (step for step in evening.steps if step.arguments[:1] != (name,))
        yield replace(evening, steps=tuple(others))


def _plainer_hands(evening: Evening) -> Iterator[Evening]:
    steps, numbers = evening.steps, _hand_numbers(evening)
    for at, step in enumerate(steps):
        if step.method == "start_hand":
            play = [
                n
                for n, each in enumerate(steps)
                if numbers[n] == numbers[at] and each.method in PLAY
            ]
            for kept in shortened(play):
                yield _keeping(evening, [*set(range(len(steps))) - {*play}, *kept])
        for plainer in step._replace(options={}), step.without_cards():
            if plainer != step and step.method != "restore":
                yield replace(evening, steps=(*steps[:at], plainer, *steps[at + 1 :]))
