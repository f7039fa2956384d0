"""Each player's share of the pot."""

from __future__ import annotations

import math
import numbers
import os
import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any

from .._util import checked_count, checked_flag, checked_list, quoted
from ..cards import BACKEND, Card, CardsLike, Chance, Range, Ranking, parse_cards
from ..cards._internal import STANDARD, RangeLike, below, generator, is_one_card, wrong_count
from ..rules import Variant
from ..rules._internal import HOLDEM
from ._errors import OddsError, bad_option, refuse_option
from ._exact import quickest_count
from ._jobs import Runner
from ._result import Equity, equity_of, on_both_boards
from ._sampled import MAX_TRIALS, Sampler
from ._spot import Spot, checked_variant, read_hand, spot_of

_QUICK = 1e9  # nanoseconds
_DEFAULT_TRIALS = 1_000_000 if BACKEND == "c" else 50_000


def equity(
    hands: Iterable[RangeLike],
    board: CardsLike | Sequence[CardsLike] = "",
    *,
    dead: CardsLike = "",
    ranking: Ranking = STANDARD,
    variant: Variant = HOLDEM,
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
        Where a player holds more than two cards, all of them or ``"random"``.
    :param board: Up to five cards. In a game of two boards, a pair of boards.
    :param dead: Cards that nobody can be dealt.
    :param variant: The game, if it is not hold'em. Where it has discards, give the cards kept.
    :param exact: ``True`` counts every deal however long it takes; ``False`` samples.
    :param trials: Sample this many deals; with ``precision``, at most this many.
    :param precision: Sample until the standard error is no greater than this.
    :param rng: The same seed gives the same result on any machine and number of threads.
    :param threads: How many cores to use; ``None`` for all.
    :param progress: Called now and then, in this thread, with the fraction done. It may raise to
        stop the run.
    :raises CardError: if a card or range cannot be read, or they cannot all be dealt.
    :raises OddsError: if the number of players or an option is wrong, or the game has no ranges.
    """
    _check_method(exact, trials, precision)
    source = generator(rng)
    runner = _runner(threads, progress)
    variant, dead = checked_variant(variant), parse_cards(dead)
    players = [read_hand(hand, variant) for hand in _players(hands)]
    boards = _boards(board, variant)
    spots = [spot_of(players, own, dead + other, ranking, variant) for own, other in boards]
    results = [
        _equity(spot, exact, trials, precision, source, runner.part(index, len(spots)))
        for index, spot in enumerate(spots)
    ]
    return results[0] if len(results) == 1 else on_both_boards(*results)


def _boards(board: Any, variant: Variant) -> list[tuple[tuple[Card, ...], tuple[Card, ...]]]:
    """Each board that has odds of its own, with the other board's cards."""
    if variant.boards == 1:
        return [(parse_cards(board), ())]
    if isinstance(board, str):
        board = re.split("[/|]", board)
    parts = checked_list(board, "board", refuse_option)
    boards = list(map(parse_cards, parts))
    if not any(boards):
        return [((), ())]
    if len(boards) != 2 or all(map(is_one_card, parts)):
        message = f"{variant.name} has two boards: give both, as in '2c7d9h / AsKd3c'"
        raise wrong_count(message)
    return [(boards[0], boards[1]), (boards[1], boards[0])]


def _equity(
    spot: Spot,
    exact: bool | None,
    trials: int | None,
    precision: float | None,
    source: random.Random,
    runner: Runner,
) -> Equity:
    if exact is not False and trials is None and precision is None:
        count = quickest_count(spot)
        if exact and count.time > _QUICK:
            Sampler(spot, seed=0)  # impossible ranges are refused before the wait, not after it
        if exact or count.time <= _QUICK:
            tally = count.run(runner)
            return equity_of(spot, range(len(spot.ranges)), tally, [0.0] * len(tally), trials=0)
    return _sample(spot, below(2**64, source), trials, precision, runner)


def _sample(
    spot: Spot, seed: int, trials: int | None, precision: float | None, runner: Runner
) -> Equity:
    sampler = Sampler(spot, seed, may_rerun=precision is not None and trials is None)
    if precision is None:
        trials = int(trials or _DEFAULT_TRIALS)
        return sampler.extend_to(trials, runner, trials)
    limit = int(trials or MAX_TRIALS)
    # No share varies by more than a half, which bounds the work for the sake of the progress bar.
    goal = min(limit, math.ceil(max(0.5 / precision, 100) ** 2 * 1.1))
    # Enough at first that an outcome which matters at this precision has come up.
    wanted = max(10_000, 5 / precision) / sampler.runs
    while True:
        played = min(limit, math.ceil(wanted))
        goal = max(goal, played)
        result = sampler.extend_to(played, runner, goal)
        if result.standard_error <= precision or played == limit:
            runner.report(1.0)
            return result
        wanted = played * (result.standard_error / precision) ** 2 * 1.02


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


def _is_within(value: Any, low: float, high: float) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool) and low <= value <= high  # type: ignore[operator]


def _check_method(exact: bool | None, trials: int | None, precision: float | None) -> None:
    if exact is not None:
        checked_flag(exact, "exact", refuse_option)
    if trials is not None:
        checked_count(trials, "trials", refuse_option, 1, MAX_TRIALS)
    if precision is not None and not _is_within(precision, 1e-6, 1):
        raise bad_option("precision", "a standard error from 0.000001 to 1", precision)
    if exact and (trials is not None or precision is not None):
        raise refuse_option("an exact count takes no trials or precision; those are for sampling")


def _runner(threads: int | None, progress: Callable[[float], object] | None) -> Runner:
    if threads is not None:
        checked_count(threads, "threads", refuse_option, 1)
    if progress is not None and not callable(progress):
        raise bad_option("progress", "a function of one fraction", progress)
    # Python's own loops hold the GIL, so more threads would only delay Ctrl-C.
    cores = (os.cpu_count() or 1) if BACKEND == "c" and threads != 1 else 1
    return Runner(min(int(threads or cores), cores), progress)
