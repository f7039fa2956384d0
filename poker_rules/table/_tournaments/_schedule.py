"""Making a blind schedule, and the rules that each of its levels is played by."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Literal

from ...rules import BadBeat, Rules, RulesError
from ...rules._internal import has_hook
from .._arguments import checked_chips, checked_flag, checked_minutes, checked_number, checked_rules
from .._errors import TableError
from ._clock import STAKES, Break, Level

# Everyone starts this many big blinds deep, and the end comes when all the chips make this many.
_FIRST_DEPTH, _LAST_DEPTH = 100, 20
_USUAL_RISE, _STEEPEST_RISE = 1.45, 2.0
_SPARE_LEVELS, _MOST_LEVELS = 4, 1000
_ROUND_TENTHS = 10, 15, 20, 25, 30, 40, 50, 60, 80


def blind_schedule(
    players: int,
    chips: int,
    minutes: float,
    *,
    level_minutes: float | None = None,
    smallest_chip: int | None = None,
    antes: bool | Literal["everyone"] = False,
    break_every: float | None = None,
    break_minutes: float = 10,
) -> tuple[Level | Break, ...]:
    """Rising levels in round numbers, with a few spare for a game that runs over.

    Stacks start about 100 big blinds deep, or less if time is short. When the time is up, all the
    chips in play make about 20 big blinds, so that the last stacks are soon all-in.

    :param players: how many play.
    :param chips: what each starts with.
    :param minutes: the playing time wanted, without breaks.
    :param level_minutes: the length of a level; by default, one that suits the rest.
    :param smallest_chip: every amount is a multiple of it; by default, one that suits the stacks.
    :param antes: whether there is a big-blind ante, from a third of the way through; or
        ``"everyone"`` for an ante from each player, of about an eighth of the big blind.
    :param break_every: the minutes of play between breaks; ``None`` for no breaks.
    :param break_minutes: the length of a break.
    """
    chips = checked_chips(chips, "chips")
    total = checked_number(players, "players", 2, 10**6) * chips
    minutes = checked_minutes(minutes, "minutes")
    rest, from_everyone = Break(break_minutes), isinstance(antes, str) and antes == "everyone"
    antes = from_everyone or checked_flag(antes, "antes")
    every = math.inf if break_every is None else checked_minutes(break_every, "break_every")
    chip = _usual_chip(chips) if smallest_chip is None else smallest_chip
    chip = checked_chips(chip, "smallest_chip")
    if chip > chips:
        message = f"a stack of {chips} cannot be made from chips of {chip}"
        raise TableError(TableError.Code.BAD_CHIPS, message)

    first = max(chips / _FIRST_DEPTH / 2, chip)
    ladder = _round_amounts(chip, total)
    top = _nearest(ladder, total / _LAST_DEPTH / 2)
    bottom = min(_nearest(ladder, first), top)
    if level_minutes is None:
        level_minutes = _usual_length(minutes, ladder[top] / ladder[bottom])
    length = checked_minutes(level_minutes, "level_minutes")
    if minutes / length > _MOST_LEVELS:
        message = f"{minutes} minutes in levels of {length} makes over {_MOST_LEVELS} levels"
        raise TableError(TableError.Code.BAD_SCHEDULE, message)
    steps = max(round(minutes / length), 1)
    spare = [small for small in ladder[top + 2 :: 2] if 2 * small <= total][:_SPARE_LEVELS]

    stages: list[Level | Break] = []
    played = 0.0
    for step, small in enumerate(_climb(ladder[bottom : top + 1], steps) + spare):
        if played and played + length / 2 > every:
            stages.append(rest)
            played = 0
        level = Level(small, 2 * small, minutes=length)
        if antes and 3 * step >= steps:
            if from_everyone:
                level = replace(level, ante=ladder[_nearest(ladder, small / 4)])
            else:
                level = replace(level, big_blind_ante=2 * small)
        stages.append(level)
        played += length
    return tuple(stages)


def rising_stakes(rules: Rules, total_chips: int, hands: int) -> Iterator[Level]:
    """The rules' own stakes, multiplied until they take every chip or the rules forbid it."""
    for times in (lead * 10**power for power in count() for lead in (1, 2, 3, 5, 7)):
        stakes = {name: getattr(rules, name) * times for name in STAKES}
        level = Level(**stakes, hands=hands)
        try:
            _rules_at(level, rules)
        except RulesError:  # a cap, or a limit with sizes of its own
            return
        yield level
        if sum(stakes.values()) >= total_chips:
            return


def rules_by_level(rules: Rules, stages: Iterable[Level | Break]) -> tuple[Rules, ...]:
    """Built at once, so that a level that the rules cannot play is found before the first hand."""
    _refuse_cash_rules(checked_rules(rules))
    by_level = []
    for number, level in enumerate((each for each in stages if isinstance(each, Level)), 1):
        try:
            by_level.append(_rules_at(level, rules))
        except RulesError as error:
            message = f"level {number}, {level}, does not fit the rules: {error}"
            raise TableError(TableError.Code.BAD_SCHEDULE, message, level=number) from error
    return tuple(by_level)


def _rules_at(level: Level, rules: Rules) -> Rules:
    stakes = level._stakes()
    if rules.button_blind:
        # There is no small blind, so one schedule serves both games if it stands for the ante.
        stakes.update(small_blind=0, ante=level.ante or level.small_blind)
    free = replace(rules.seating, entry="free", buy_button=False, min_buy_in=None, max_buy_in=None)
    return rules.replace(seating=free, **stakes)


def _refuse_cash_rules(rules: Rules) -> None:
    code = TableError.Code.NOT_OFFERED
    if rules.rake:
        raise TableError(code, "a tournament's pots are not raked; set rake to None")
    for rule in (*rules.drops, *filter(_is_for_cash, rules.table_rules)):
        name = type(rule).__name__
        message = f"{name} is for cash games: in a tournament no chips are bought, cashed or raked"
        raise TableError(code, message, rule=name)


def _is_for_cash(rule: object) -> bool:
    hooks = "buy_in_bounds", "on_buy_in", "on_leave", "on_time"
    return isinstance(rule, BadBeat) or any(has_hook(rule, hook) for hook in hooks)


def _usual_chip(chips: int) -> int:
    """The largest usual denomination that can make the first small blind."""
    usual = [1, 5, 25, *(lead * 10**power for power in range(2, 80) for lead in (1, 5))]
    return int(max(chip for chip in usual if chip == 1 or chip * 2 * _FIRST_DEPTH <= chips))


def _usual_length(minutes: float, growth: float) -> float:
    length = minutes / max(math.log(growth, _USUAL_RISE), 1)
    return 5 * round(length / 5) if length >= 10 else round(length) or length


def _round_amounts(chip: int, most: int) -> list[int]:
    """The small blinds that players would call round, and that the chips can make."""
    powers = [10**power for power in range(len(str(most)))]
    amounts = {tenths * power // 10 for power in powers for tenths in _ROUND_TENTHS}
    if all(10 * power % chip for power in powers):
        amounts = {amount * chip for amount in amounts}
    return sorted({chip, 2 * chip, 3 * chip, *(each for each in amounts if each % chip == 0)})


def _nearest(ladder: list[int], amount: float) -> int:
    return min(range(len(ladder)), key=lambda rung: abs(math.log(ladder[rung] / amount)))


def _climb(ladder: list[int], steps: int) -> list[int]:
    """Even growth to the top of the ladder. A rung is repeated only if there are too few."""
    top = len(ladder) - 1
    if top <= steps:
        return [ladder[step * top // steps] for step in range(steps + 1)]
    rise = min((ladder[top] / ladder[0]) ** (1 / steps), _STEEPEST_RISE)
    rungs = [-1]
    for left in range(steps, -1, -1):
        rungs.append(
            min(max(_nearest(ladder, ladder[top] / rise**left), rungs[-1] + 1), top - left)
        )
    return [ladder[rung] for rung in rungs[1:]]
