"""Cut a failing hand down to a small one that fails the same check."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...hand import Action, ActionKind, Hand, Phase, Setup
from ._scenario import Move, Scenario
from ._trial import Predicates, Trial, may_forfeit, run_trial

# Counted in moves played and not in seconds, so that a seed gives one answer on every machine.
_BUDGET = 12_000


def shrink(trial: Trial, check: str, predicates: Predicates) -> Trial:
    budget, shrunk = _BUDGET, True
    while shrunk:
        shrunk = False
        for simpler in _fewer_seats, _plainer_setups, _fewer_moves, _smaller_stacks, _milder_moves:
            tries = simpler(trial.scenario)
            while budget > 0 and (scenario := next(tries, None)):
                if not scenario.is_allowed():
                    continue
                attempt = run_trial(scenario, _Script(scenario), predicates)
                budget -= 1 + len(attempt.scenario.moves)
                if check in attempt.faults and _size(attempt.scenario) < _size(trial.scenario):
                    trial, tries, shrunk = attempt, simpler(attempt.scenario), True
    return trial


def _size(scenario: Scenario) -> tuple[int, ...]:
    actions = [action for _, action in scenario.moves]
    return (
        len(scenario.stacks),
        len(repr(scenario.setup)) + scenario.manual_showdown,
        len(actions) + actions.count(None),
        sum(scenario.stacks),
        sum(action.amount for action in actions if action),
    )


class _Script:
    """Plays a scenario's moves as nearly as a changed hand allows, and then checks or folds."""

    def __init__(self, scenario: Scenario) -> None:
        self.moves = list(scenario.moves)

    def __call__(self, hand: Hand) -> Move:
        while self.moves and self.moves[0][1] is None:
            if may_forfeit(hand, (move := self.moves.pop(0))[0]):
                return move
        seat, legal = hand.to_act, hand.legal_actions
        assert seat is not None
        his = [(at, move[1]) for at, move in enumerate(self.moves) if move[0] == seat and move[1]]
        betting = hand.phase is Phase.BETTING
        at, action = next((each for each in his if betting or each[1] in legal), (0, None))
        if action is None:
            return seat, legal.default
        del self.moves[at]
        if action.kind in (ActionKind.BET, ActionKind.RAISE) and legal.can_raise:
            action = legal.bet_or_raise(min(max(action.amount, legal.min_to), legal.max_to))
        return seat, action if action in legal else legal.check_or_call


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
        Setup(),
        replace(setup, straddles=setup.straddles[:-1]),
        replace(setup, posts=setup.posts[:-1]),
        replace(setup, absent=setup.absent[:-1]),
        replace(setup, runs=None),
        replace(setup, dead_small_blind=False),
    ]
    yield from (replace(scenario, setup=each) for each in plainer if each != setup)
    if scenario.manual_showdown:
        yield replace(scenario, manual_showdown=False)


def _fewer_moves(scenario: Scenario) -> Iterator[Scenario]:
    moves = scenario.moves
    for seat, _ in moves[:2]:
        shove = (seat, Action.raise_to(scenario.stacks[seat]))
        calls = [(other, Action.call()) for other in range(len(scenario.stacks))]
        yield replace(scenario, moves=(shove, *calls))
    run = len(moves)
    while run:
        for at in range(0, len(moves), run):
            yield replace(scenario, moves=moves[:at] + moves[at + run :])
        run //= 2


def _lower(number: int) -> Iterator[int]:
    """Positive numbers below this one, from the lowest up in halving steps."""
    gap = number - 1
    while gap > 0:
        yield number - gap
        gap //= 2


def _smaller_stacks(scenario: Scenario) -> Iterator[Scenario]:
    stacks = scenario.stacks
    for most in _lower(max(stacks)):
        yield replace(scenario, stacks=tuple(min(stack, most) for stack in stacks))
    for seat, stack in enumerate(stacks):
        for less in _lower(stack):
            yield replace(scenario, stacks=(*stacks[:seat], less, *stacks[seat + 1 :]))


def _milder_moves(scenario: Scenario) -> Iterator[Scenario]:
    moves = scenario.moves
    for at, (seat, action) in enumerate(moves):
        amounts = _lower(action.amount if action else 0)
        for milder in Action.fold(), Action.call(), *map(Action.raise_to, amounts):
            if milder != action:
                yield replace(scenario, moves=(*moves[:at], (seat, milder), *moves[at + 1 :]))
