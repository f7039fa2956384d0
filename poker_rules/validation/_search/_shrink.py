"""Cut a failing hand down to a small one that fails the same check."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

from ...hand import Action, Setup
from ._faults import Faults, Predicates
from ._players import Script
from ._scenario import Decision, Scenario
from ._trial import run_trial

# Counted in moves played and not in seconds, so that a seed gives one answer on every machine.
_BUDGET = 12_000


class _Sized(Protocol):
    def size(self) -> tuple[int, ...]: ...


Case = TypeVar("Case", bound=_Sized)
T = TypeVar("T")


def shrink(
    case: Case,
    message: str,
    ways: Iterable[Callable[[Case], Iterator[Case]]],
    attempt: Callable[[Case], tuple[Case, str | None, int]],
) -> tuple[Case, str]:
    """Try each way of making the case simpler, for as long as one helps.

    :param attempt: plays a case, and gives it as played, its fault, and how many moves it took.
    """
    budget, shrunk = _BUDGET, True
    while shrunk:
        shrunk = False
        for simpler in ways:
            tries = simpler(case)
            while budget > 0 and (candidate := next(tries, None)):
                played, fault, moves = attempt(candidate)
                budget -= 1 + moves
                if fault and played.size() < case.size():
                    case, message, tries, shrunk = played, fault, simpler(played), True
    return case, message


def shortened(items: Sequence[T]) -> Iterator[list[T]]:
    """The items without a run of them, the longest runs first."""
    run = len(items)
    while run:
        for at in range(0, len(items), run):
            yield [*items[:at], *items[at + run :]]
        run //= 2


def shrink_hand(
    scenario: Scenario, check: str, message: str, claims: Predicates
) -> tuple[Scenario, str]:
    def attempt(simpler: Scenario) -> tuple[Scenario, str | None, int]:
        faults: Faults = {}
        if simpler.is_allowed():
            simpler, _, _, faults = run_trial(simpler, Script(simpler.moves), claims)
        return simpler, faults.get(check), len(simpler.moves)

    ways = _fewer_seats, _plainer_setups, _fewer_moves, _smaller_stacks, _milder_moves
    return shrink(scenario, message, ways, attempt)


def _fewer_seats(scenario: Scenario) -> Iterator[Scenario]:
    seats = range(len(scenario.stacks))
    for gone in seats:
        yield scenario.reseated([seat for seat in seats if seat != gone])
    # One seat fewer moves the blinds, which may spoil a hand that a pair could still play.
    for kept in ([one, other] for one in seats for other in seats if one != other):
        if len(seats) > 2:
            yield scenario.reseated(kept)


def _plainer_setups(scenario: Scenario) -> Iterator[Scenario]:
    setup = scenario.setup
    plainer = [
        Setup(bomb_pot=setup.bomb_pot),
        replace(setup, straddles=setup.straddles[:-1]),
        replace(setup, posts=setup.posts[:-1]),
        replace(setup, absent=setup.absent[:-1]),
        replace(setup, runs=None),
        replace(setup, dead_small_blind=False),
    ]
    if scenario.rules.variant_of(setup.bomb_pot) == scenario.rules.variant:
        plainer.insert(0, Setup())
    yield from (replace(scenario, setup=each) for each in plainer if each != setup)
    if scenario.manual_showdown:
        yield replace(scenario, manual_showdown=False)


def _fewer_moves(scenario: Scenario) -> Iterator[Scenario]:
    moves = scenario.moves
    for seat, _ in moves[:2]:
        shove = Decision(seat, Action.raise_to(scenario.stacks[seat]))
        calls = [Decision(other, Action.call()) for other in range(len(scenario.stacks))]
        yield replace(scenario, moves=(shove, *calls))
    yield from (replace(scenario, moves=tuple(fewer)) for fewer in shortened(moves))


def _lower(number: int) -> Iterator[int]:
    """Positive numbers below this one, from the lowest up in halving steps."""
    gap = number - 1
    while gap > 0:
        yield number - gap
        gap //= 2


def _smaller_stacks(scenario: Scenario) -> Iterator[Scenario]:
    stacks = scenario.stacks
    for unit in sorted({scenario.rules.smallest_chip, 1}, reverse=True):
        for most in _lower(max(stacks) // unit):
            yield replace(scenario, stacks=tuple(min(stack, most * unit) for stack in stacks))
        for seat, stack in enumerate(stacks):
            for less in _lower(stack // unit):
                yield replace(scenario, stacks=(*stacks[:seat], less * unit, *stacks[seat + 1 :]))


def _milder_moves(scenario: Scenario) -> Iterator[Scenario]:
    moves = scenario.moves
    for at, (seat, action) in enumerate(moves):
        amounts = _lower(moves[at].amount)
        for milder in Action.fold(), Action.call(), *map(Action.raise_to, amounts):
            if milder != action:
                yield replace(
                    scenario, moves=(*moves[:at], Decision(seat, milder), *moves[at + 1 :])
                )
