"""Play one hand, checking it at every step and then playing it again."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from ..._util import MOST_CHIPS, quoted
from ...errors import PluginError, PokerError
from ...hand import Action, Hand, IllegalActionError, Phase, Setup
from ...rules import BettingRound, Rules
from ...rules._internal import BUILT_IN, has_plugins
from ._invariants import Broken, check_result, check_turn
from ._scenario import Dice, Move, Scenario, awkward_scenario, make_move

Player: TypeAlias = Callable[[Hand], Move]
Predicates: TypeAlias = Mapping[str, Callable[[Hand], object]]

#: Betting counts as endless if a raising war outlasts this many raises.
LONGEST_WAR = 200
_DEEPEST = MOST_CHIPS // 100  # so that a whole table's chips are still an amount
_WAR_CHEST = 25  # in big blinds or minimum bets


class Trial(NamedTuple):
    #: With the moves that were made, the one that failed included.
    scenario: Scenario
    #: As far as it got; ``None`` if it could not be started.
    hand: Hand | None
    #: What each broken check has to say.
    faults: dict[str, str]


def random_trial(
    rules: Rules,
    rng: random.Random,
    predicates: Predicates | None = None,
    max_stack: int | None = None,
) -> Trial:
    """Play and check one awkward hand."""
    dice, most = Dice(rng), min(max_stack or _DEEPEST, _DEEPEST)
    scenario = awkward_scenario(rules, dice, most)
    if war := dice.one_in(15):
        chest = rules.ante + _WAR_CHEST * max(rules.big_blind, rules.smallest_bet)
        stacks = tuple(stack and min(chest, most) for stack in scenario.stacks)
        scenario = replace(scenario, stacks=stacks, setup=Setup())
    return run_trial(scenario, _RandomPlayer(rules, dice, war=war), predicates or {})


def run_trial(scenario: Scenario, player: Player, predicates: Predicates) -> Trial:
    """Play the scenario's deal with this player's moves."""
    hand, faults = None, {}
    moves: list[Move] = []
    try:
        hand = scenario.start()
        course = _play(hand, player, moves)
        check_result(hand, scenario.manual_showdown)
        _check_replays(replace(scenario, moves=tuple(moves)), course)
        faults = _refuted(predicates, hand)
    except Broken as broken:
        faults[broken.check] = broken.message
    except PluginError as error:
        faults[f"{error.plugin}: {error.code}"] = str(error)
    except Exception as error:
        faults["crash"] = f"playing the hand raised {quoted(error, 200)}"
    return Trial(replace(scenario, moves=tuple(moves)), hand, faults)


def _play(hand: Hand, player: Player, moves: list[Move]) -> list[object]:
    """Play to the end, noting the moves. Returns what a replay must reproduce."""
    course: list[object] = []
    raises = 0
    while not hand.is_over:
        check_turn(hand)
        course.append(_bounds(hand))
        seat, action = move = player(hand)
        raises += action is not None and hand.phase is Phase.BETTING and action.amount > 0
        if raises > LONGEST_WAR:
            message = f"after {LONGEST_WAR} bets and raises, seat {seat} can still {action}"
            raise Broken("endless_betting", message)
        moves.append(move)
        make_move(hand, move)
    return [*course, hand.payoffs]


def _bounds(hand: Hand) -> tuple[int, int]:
    return hand.legal_actions.min_to, hand.legal_actions.max_to


def _replayed(scenario: Scenario, shift: int = 0) -> list[object]:
    """The course of the hand with everyone moved on by so many seats, as far as it goes."""
    seats = list(range(len(scenario.stacks)))
    if shift:
        scenario = scenario.reseated(seats[-shift:] + seats[:-shift])
    hand = scenario.start()
    course: list[object] = []
    for move in scenario.moves:
        course.append(_bounds(hand))
        try:
            make_move(hand, move)
        except IllegalActionError:
            return course
    return [*course, hand.payoffs[shift:] + hand.payoffs[:shift]]


def _check_replays(scenario: Scenario, course: list[object]) -> None:
    rules = scenario.rules
    moved = _replayed(scenario, shift=1)
    # A plug-in that answers by chance may happen to agree with itself a few times.
    for _ in range(20 if moved != course else has_plugins(rules)):
        if (again := _replayed(scenario)) != course:
            cause = "a plug-in depends on more than its arguments: played again"
            raise Broken("impure_plugin", f"{cause}, {_difference(course, again)}")
    if moved != course:
        cause = "seat numbers matter: with everyone moved one seat on"
        raise Broken("seat_numbers", f"{cause}, {_difference(course, moved)}")
    if getattr(rules.limit, "steady", False) is True and not _has_built_in_limit(rules):
        asked = _replayed(replace(scenario, rules=rules.replace(limit=_Unsteady(rules))))
        if asked != course:
            cause = f"{type(rules.limit).__name__} is not steady: asked at every turn"
            raise Broken("unsteady_limit", f"{cause}, {_difference(course, asked)}")


def _difference(course: list[object], other: list[object]) -> str:
    for at, (first, second) in enumerate(zip(course, other, strict=False), 1):
        if first != second:
            what = "the payoffs" if at == len(course) else f"the least and most wager at move {at}"
            return f"{what} were {second}, not {first}"
    return f"move {len(other)} was refused"


@dataclass(frozen=True)
class _Unsteady:
    """The limit of these rules, without its promise to be steady."""

    rules: Rules

    def bounds(self, round: BettingRound, /) -> tuple[int, int | None] | None:
        return self.rules.limit.bounds(replace(round, rules=self.rules))

    def effect(self, round: BettingRound, to: int, /) -> tuple[bool, int]:
        return self.rules.limit.effect(replace(round, rules=self.rules), to)


def _has_built_in_limit(rules: Rules) -> bool:
    return type(rules.limit) in BUILT_IN["limit"].values()


def _refuted(predicates: Predicates, hand: Hand) -> dict[str, str]:
    faults = {}
    for name, predicate in predicates.items():
        try:
            if not (answer := predicate(hand.copy())):
                faults[name] = f"the predicate returned {quoted(answer)}"
        except (Exception, SystemExit) as error:  # an exit must not pass for a verdict
            faults[name] = f"the predicate raised {quoted(error, 200)}"
    return faults


def may_forfeit(hand: Hand, seat: int) -> bool:
    try:
        hand.copy().forfeit(seat)
    except PokerError as error:
        return isinstance(error, PluginError)
    return True


class _RandomPlayer:
    """Plays all the seats in one mood, from timid to wild. In a war, all raise the least."""

    def __init__(self, rules: Rules, dice: Dice, *, war: bool) -> None:
        self.dice, self.war = dice, war
        self.fold_one_in = dice.pick([2, 5, 20])
        self.raise_one_in = dice.pick([1.5, 3, 8])
        # A built-in limit's smallest raise is the house's stated choice, however small.
        self.raises_left = 2 * LONGEST_WAR if war and not _has_built_in_limit(rules) else 30

    def __call__(self, hand: Hand) -> Move:
        dice, seat = self.dice, hand.to_act
        assert seat is not None
        if not self.war and dice.one_in(50) and may_forfeit(hand, quitter := dice.pick(hand.live)):
            return quitter, None
        return seat, self._action(hand)

    def _action(self, hand: Hand) -> Action:
        dice, legal = self.dice, hand.legal_actions
        if hand.phase is not Phase.BETTING:
            answers = legal.choices()
            eager = answers[-1] if hand.phase is Phase.CONSENT else answers[0]
            return dice.pick(answers) if dice.one_in(3) else eager
        if legal.can_raise and self.raises_left and (self.war or dice.one_in(self.raise_one_in)):
            self.raises_left -= 1
            least, most = legal.min_to, legal.max_to
            between = least + legal.step * dice.between(0, (most - least) // legal.step)
            sizes = [least, least, legal.pot_wager().amount, between, most]
            return legal.bet_or_raise(least if self.war else dice.pick(sizes))
        odds = self.fold_one_in * (1 if legal.to_call else 10)
        if legal.can_fold and not self.war and dice.one_in(odds):
            return Action.fold()
        return legal.check_or_call
