"""Prizes and bounties are points: whole numbers with no currency, shared out with none lost."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from ..._util import checked_count, checked_list
from .._errors import TableError

refuse_prizes = partial(TableError, TableError.Code.BAD_PRIZES)

_MOST_PLAYERS = 10**6
# The n-th prize is the first divided by n to this power: about 50, 30, 20 for three places.
_STEEPNESS = 0.8


def prize_schedule(
    players: int, points: int, *, paid: int | None = None, round_to: int = 1
) -> tuple[int, ...]:
    """Prizes by place that add up to ``points``, falling steeply at first and then slowly.

    >>> prize_schedule(9, 900, round_to=10)
    (450, 260, 190)

    :param players: how many entered.
    :param points: the prize pool.
    :param paid: how many places win. By default 15% of the players, but at least two from four
        players and three from seven. A pool too small to go round pays fewer.
    :param round_to: each prize is a multiple of it; what is left over goes to the first.
    """
    players = checked_count(players, "players", refuse_prizes, 2, _MOST_PLAYERS)
    points = checked_count(points, "points", refuse_prizes, 1)
    unit = checked_count(round_to, "round_to", refuse_prizes, 1, points)
    if paid is None:
        paid = max(min((players + 2) // 3, 3), round(0.15 * players))
    places = range(1, checked_count(paid, "paid", refuse_prizes, 1, players) + 1)
    units = in_proportion(points // unit, [10**12 // place**_STEEPNESS for place in places])
    first, *rest = (unit * each for each in units if each)
    return first + points % unit, *rest


def checked_prizes(prizes: object) -> tuple[int, ...]:
    listed = checked_list(prizes, "prizes", refuse_prizes)
    return tuple(checked_count(each, "a prize", refuse_prizes) for each in listed)


def in_proportion(points: int, weights: Sequence[float]) -> list[int]:
    """Whole shares of the points. Those that lose most by rounding down get the odd ones."""
    exact = [int(weight * 2**64) for weight in weights]
    total = sum(exact) or 1
    shares = [points * weight // total for weight in exact]
    by_loss = sorted(range(len(exact)), key=lambda at: -(points * exact[at] % total))
    for at in by_loss[: points - sum(shares)]:
        shares[at] += 1
    return shares


def equal_shares(points: int, names: Iterable[str]) -> dict[str, int]:
    """Odd points go one each, in order of name."""
    names = sorted(names)
    share, odd = divmod(points, len(names))
    return {name: share + (at < odd) for at, name in enumerate(names)}
