"""A blind schedule that ends a tournament in about the time wanted."""

from __future__ import annotations

import math

from .._arguments import checked_chips, checked_flag, checked_minutes, checked_number
from .._errors import TableError
from ._clock import Break, Level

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
    antes: bool = False,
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
    :param antes: whether there is a big-blind ante, from a third of the way through.
    :param break_every: the minutes of play between breaks; ``None`` for no breaks.
    :param break_minutes: the length of a break.
    """
    chips = checked_chips(chips, "chips")
    total = checked_number(players, "players", 2, 10**6) * chips
    minutes = checked_minutes(minutes, "minutes")
    rest, antes = Break(break_minutes), checked_flag(antes, "antes")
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
        ante = 2 * small if antes and 3 * step >= steps else 0
        stages.append(Level(small, 2 * small, big_blind_ante=ante, minutes=length))
        played += length
    return tuple(stages)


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
