"""Play one hand, checking it at every step and then playing it again."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...errors import PokerError
from ...hand import AccountPaid, BonusPaid, Hand, Setup
from ...rules import BettingRound, Rules
from ...rules._internal import has_plugins, is_built_in
from . import _slips
from ._brief import Brief
from ._cards import LayoutPicker, disguised
from ._dice import Dice
from ._faults import Broken, Faults, Predicates, noting, refuted
from ._invariants import check_result, check_turn
from ._players import LONGEST_WAR, RandomPlayer, check_end
from ._scenario import Decision, Scenario, awkward_scenario

_WAR_CHEST = 25  # in big blinds or minimum bets


class Trial(NamedTuple):
    #: With the moves that were made, the one that failed included.
    scenario: Scenario
    #: ``None`` unless it was played to its end.
    hand: Hand | None
    #: The choices at each turn, and last the result: what a replay must reproduce.
    course: list[object]
    faults: Faults


def random_trial(rules: Rules, dice: Dice, dealer: LayoutPicker, brief: Brief) -> Trial:
    scenario, stayers = awkward_scenario(rules, dice, dealer, brief)
    # A predicate may count on what the table rules do, so then only a table's hands are shown.
    claims = {} if rules.table_rules else brief.of_hands
    if stayers or not dice.one_in(12):
        return run_trial(scenario, RandomPlayer(dice, stayers=stayers), claims)
    chest = rules.ante + _WAR_CHEST * max(rules.big_blind, rules.smallest_bet)
    stacks = tuple(stack and min(chest, brief.max_stack) for stack in scenario.stacks)
    scenario = replace(scenario, stacks=stacks, setup=Setup(bomb_pot=scenario.setup.bomb_pot))
    # A built-in limit's smallest raise is the house's stated choice, however small.
    raises = _WAR_CHEST if is_built_in("limit", rules.limit) else 2 * LONGEST_WAR
    return run_trial(scenario, RandomPlayer(dice, war=raises), claims)


def run_trial(scenario: Scenario, player: Callable[[Hand], Decision], claims: Predicates) -> Trial:
    """Play the scenario's deal with this player's moves. One fault does not hide another."""
    faults: Faults = {}
    moves: list[Decision] = []
    course: list[object] = []
    hand = None
    with noting(faults):
        hand, course = _play(scenario.start(), player, moves, faults)
    scenario = replace(scenario, moves=tuple(moves))
    if hand:
        with noting(faults):
            check_result(hand, scenario.manual_showdown)
        with noting(faults):
            _check_replays(scenario, course)
            _check_hidden_cards(scenario, hand, faults)
        faults.update(_slips.in_result(hand))
        faults.update(refuted(claims, lambda: (hand.copy(),)))
    return Trial(scenario, hand, course, faults)


def _play(
    hand: Hand, player: Callable[[Hand], Decision], moves: list[Decision], faults: Faults
) -> tuple[Hand, list[object]]:
    """Play to the end, noting the moves and any slips."""
    course: list[object] = []
    raises, watch = 0, _slips.BettingWatch()
    while not hand.is_over:
        check_turn(hand)
        faults.update(watch.slips(hand))
        course.append(str(hand.legal_actions))
        move = player(hand)
        raises = check_end(raises, hand, move.action)
        moves.append(move)
        move.make(hand)
    return hand, [*course, _result(hand)]


def _result(hand: Hand, shift: int = 0) -> object:
    payoffs = hand.payoffs[shift:] + hand.payoffs[:shift]
    return (*payoffs, dict(hand.accounts)) if hand.accounts else payoffs


def course_of(scenario: Scenario, shift: int = 0) -> list[object]:
    """The course of the hand with everyone moved on by so many seats, as far as it goes."""
    if shift:
        seats = list(range(len(scenario.stacks)))
        scenario = scenario.reseated(seats[-shift:] + seats[:-shift])
    course: list[object] = []
    with suppress(PokerError):
        hand = scenario.start()
        for move in scenario.moves:
            course.append(str(hand.legal_actions))
            move.make(hand)
        course.append(_result(hand, shift))
    return course


def _check_replays(scenario: Scenario, course: list[object]) -> None:
    rules = scenario.rules
    moved = course_of(scenario, shift=1)
    # A plug-in that answers by chance may happen to agree with itself a few times.
    for _ in range(20 if moved != course else has_plugins(rules)):
        if (again := course_of(scenario)) != course:
            cause = "a plug-in depends on more than its arguments: played again"
            raise Broken("impure_plugin", f"{cause}, {_difference(course, again)}")
    if moved != course:
        cause = "seat numbers matter: with everyone moved one seat on"
        raise Broken("seat_numbers", f"{cause}, {_difference(course, moved)}")
    if getattr(rules.limit, "steady", False) is True and not is_built_in("limit", rules.limit):
        asked = course_of(replace(scenario, rules=rules.replace(limit=_Unsteady(rules))))
        if asked != course:
            cause = f"{type(rules.limit).__name__} is not steady: asked at every turn"
            raise Broken("unsteady_limit", f"{cause}, {_difference(course, asked)}")


def _difference(course: list[object], other: list[object]) -> str:
    for at, (first, second) in enumerate(zip(course, other, strict=False), 1):
        if first != second:
            what = "the payoffs" if at == len(course) else f"the choices at move {at}"
            return f"{what} were {second!r}, not {first!r}"
    return f"move {len(other)} was refused"


def _check_hidden_cards(scenario: Scenario, hand: Hand, faults: Faults) -> None:
    events = hand.events
    if any(isinstance(event, BonusPaid | AccountPaid) for event in events):
        deal = disguised(hand, scenario.seed)
        with suppress(PokerError):
            twin = replace(scenario, hole_cards=deal.holes, board=deal.board).replay()
            faults.update(_slips.given_away(events, twin.events))


@dataclass(frozen=True)
class _Unsteady:
    """The limit of these rules, without its promise to be steady."""

    rules: Rules

    def bounds(self, round: BettingRound, /) -> tuple[int, int | None] | None:
        return self.rules.limit.bounds(replace(round, rules=self.rules))

    def effect(self, round: BettingRound, to: int, /) -> tuple[bool, int]:
        return self.rules.limit.effect(replace(round, rules=self.rules), to)
