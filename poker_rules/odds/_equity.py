"""Each player's share of the pot."""

from __future__ import annotations

import math
import numbers
import os
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, final

from .._util import quoted
from ..cards import BACKEND, CardsLike, Chance, Range, Ranking
from ..cards._internal import STANDARD, RangeLike, below, generator
from ._errors import OddsError, bad_option
from ._exact import Count
from ._jobs import Runner, Tally
from ._sampled import MAX_TRIALS, Sampler
from ._spot import Spot, spot_of

_QUICK, _ENDLESS = 1e9, 3e16  # nanoseconds: a second, and a year
_DEFAULT_TRIALS = 1_000_000 if BACKEND == "c" else 50_000


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class Equity:
    """What :func:`equity` found. Each tuple has a fraction from 0 to 1 for each player."""

    #: The share of the pot that each player wins on average. They add up to 1.
    equities: tuple[float, ...]
    #: How often each wins alone.
    wins: tuple[float, ...]
    #: How often each splits the pot.
    ties: tuple[float, ...]
    #: Whether every deal was counted.
    exact: bool
    #: The largest standard error among the equities; 0 when exact.
    standard_error: float
    #: The number of random deals played; 0 when exact.
    trials: int


def equity(
    hands: Iterable[RangeLike],
    board: CardsLike = "",
    *,
    dead: CardsLike = "",
    ranking: Ranking = STANDARD,
    exact: bool | None = None,
    trials: int | None = None,
    precision: float | None = None,
    rng: Chance = None,
    threads: int | None = 1,
    progress: Callable[[float], object] | None = None,
) -> Equity:
    """How two to ten hands or ranges fare when the board is dealt out.

    Unless told how, it counts every deal where that is quick, and otherwise plays a million
    random ones (50,000 on the Python back end).

    :param hands: For each player two cards, a :class:`~poker_rules.cards.Range` or its notation.
    :param board: Up to five cards.
    :param dead: Cards that nobody can be dealt.
    :param exact: ``True`` counts every deal however long it takes; ``False`` samples.
    :param trials: Sample this many deals; with ``precision``, at most this many.
    :param precision: Sample until the standard error is no greater than this.
    :param rng: The same seed gives the same result on any machine and number of threads.
    :param threads: How many cores to use; ``None`` for all.
    :param progress: Called now and then, in this thread, with the fraction done. It may raise to
        stop the run.
    :raises CardError: if a card or range cannot be read, or they cannot all be dealt.
    :raises OddsError: if the number of players or an option is wrong.
    """
    _check_method(exact, trials, precision)
    source = generator(rng)
    runner = _runner(threads, progress)
    spot = spot_of(_players(hands), board, dead, ranking)
    if exact is not False and trials is None and precision is None:
        count = Count(spot)
        if exact and count.time > _QUICK:
            Sampler(spot, seed=0)  # impossible ranges are refused before the wait, not after it
            if count.time > _ENDLESS:
                message = "counting every deal would take years; sample, or narrow the ranges"
                raise OddsError(OddsError.Code.TOO_MANY_DEALS, message)
        if exact or count.time <= _QUICK:
            tally = count.run(runner)
            return _summary(tally, [0.0] * len(tally), trials=0)
    return _sample(spot, below(2**64, source), trials, precision, runner)


def _sample(
    spot: Spot, seed: int, trials: int | None, precision: float | None, runner: Runner
) -> Equity:
    sampler = Sampler(spot, seed)
    if precision is None:
        trials = int(trials or _DEFAULT_TRIALS)
        return _summary(*sampler.extend_to(trials, runner, trials), trials)
    limit = int(trials or MAX_TRIALS)
    # No share varies by more than a half, which bounds the work for the sake of the progress bar.
    goal = min(limit, math.ceil(max(0.5 / precision, 100) ** 2 * 1.1))
    # Enough at first that an outcome which matters at this precision has come up.
    wanted = max(10_000, 5 / precision)
    while True:
        played = min(limit, math.ceil(wanted))
        goal = max(goal, played)
        result = _summary(*sampler.extend_to(played, runner, goal), played)
        if result.standard_error <= precision or played == limit:
            runner.report(1.0)
            return result
        wanted = played * (result.standard_error / precision) ** 2 * 1.02


def _summary(tally: Tally, squares: Tally, trials: int) -> Equity:
    total, all_squares = math.fsum(tally), math.fsum(squares)
    outcomes = [winners for winners, weight in enumerate(tally) if weight]
    equities, wins, ties, errors = [], [], [], []
    for player in range(len(tally).bit_length() - 1):
        won = [(tally[w], squares[w], w.bit_count()) for w in outcomes if w >> player & 1]
        mean = math.fsum([weight / ways for weight, _, ways in won]) / total
        equities.append(mean)
        wins.append(tally[1 << player] / total)
        ties.append(math.fsum([weight for weight, _, ways in won if ways > 1]) / total)
        # The sum of (share - mean) squared, multiplied out so that lost deals need no visit.
        spread = math.fsum([square / ways * (1 / ways - 2 * mean) for _, square, ways in won])
        errors.append(math.sqrt(max(spread + all_squares * mean * mean, 0)) / total)
    return Equity(
        equities=tuple(equities),
        wins=tuple(wins),
        ties=tuple(ties),
        exact=not trials,
        standard_error=max(errors),
        trials=trials,
    )


def _players(hands: Iterable[RangeLike]) -> list[RangeLike]:
    try:
        if isinstance(hands, str | bytes | Range | Mapping | Set):
            raise TypeError
        each = iter(hands)
    except TypeError:
        message = f"give a list of hands, such as ['AhKh', 'QQ+'], not {quoted(hands)}"
        raise OddsError(OddsError.Code.PLAYER_COUNT, message) from None
    players = list(each)
    if not 2 <= len(players) <= 10:
        message = f"equity needs 2 to 10 hands or ranges, not {len(players)}; 'random' is any hand"
        raise OddsError(OddsError.Code.PLAYER_COUNT, message)
    return players


def _is_within(value: Any, kind: type, low: float, high: float) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool) and low <= value <= high  # type: ignore[operator]


def _check_method(exact: bool | None, trials: int | None, precision: float | None) -> None:
    if exact is not None and not isinstance(exact, bool):
        raise bad_option("exact", "True, False or None", exact)
    if trials is not None and not _is_within(trials, numbers.Integral, 1, MAX_TRIALS):
        raise bad_option("trials", f"a whole number from 1 to {MAX_TRIALS:,}", trials)
    if precision is not None and not _is_within(precision, numbers.Real, 1e-6, 1):
        raise bad_option("precision", "a standard error from 0.000001 to 1", precision)
    if exact and (trials is not None or precision is not None):
        message = "an exact count takes no trials or precision; those are for sampling"
        raise OddsError(OddsError.Code.BAD_OPTION, message)


def _runner(threads: int | None, progress: Callable[[float], object] | None) -> Runner:
    if threads is not None and not _is_within(threads, numbers.Integral, 1, math.inf):
        raise bad_option("threads", "a whole number from 1 up, or None for every core", threads)
    if progress is not None and not callable(progress):
        raise bad_option("progress", "a function of one fraction", progress)
    # Python's own loops hold the GIL, so more threads would only delay Ctrl-C.
    cores = (os.cpu_count() or 1) if BACKEND == "c" and threads != 1 else 1
    return Runner(min(int(threads or cores), cores), progress)
