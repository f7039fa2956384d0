"""Cut a match into chunks, have them played, and add them up in order."""

from __future__ import annotations

import os
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, nullcontext
from typing import Literal, SupportsIndex

from ..._util import described, printable, replacing
from ...cards import Chance
from ...errors import PokerError
from ...hand import Hand
from ...history import HistoryError, record
from ...history._internal import entry, format_for, path_name
from ...rules import Rules
from .._bot import Bot
from .._errors import MatchError
from .._options import (
    bad_option,
    big_blind,
    check_players,
    checked_rules,
    checked_stacks,
    count,
    flag,
    seed_from,
)
from .._turns import named
from ._chunk import Plan, play_chunk
from ._report import Report, Tally
from ._result import MatchResult

Code = MatchError.Code

_LARGEST_CHUNK, _FEWEST_CHUNKS = 250, 50
#: Bots that learn and table rules forget everything between chunks, so theirs are long.
_DEALS_AN_EVENING = 1000
_TRIAL_HANDS = 10


def play_match(
    bots: Iterable[Bot] | Mapping[str, Bot],
    hands: int = 1000,
    *,
    rules: Rules | None = None,
    stacks: SupportsIndex | Iterable[SupportsIndex] | None = None,
    rng: Chance = None,
    duplicate: bool = False,
    on_fault: Literal["stop", "check_or_fold"] = "stop",
    histories: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    backlog: int = 128,
    progress: Callable[[float], object] | None = None,
    all_in_ev: bool = False,
    by_hand: bool = False,
) -> MatchResult:
    """Play bots against each other. Each hand starts from full stacks, with the seats moved on.

    :param bots: two to ten, as a list or by name. One that has a method ``hand_ended(view)`` is
        shown each finished hand.
    :param hands: how many to play. A duplicate match rounds it up to finish its last deal.
    :param rules: the game; no limit with blinds of 1 and 2 by default.
    :param stacks: one amount for all, or one for each seat from the button's left; 100 big blinds
        by default.
    :param rng: a seed, which fixes the cards and :func:`bot_rng`; or where to draw one, by default
        from the operating system. The result reports it.
    :param duplicate: play each deal once for each bot, so that all hold the same cards.
    :param on_fault: what follows when a bot raises an exception or plays illegally.
    :param histories: a file for the hands: ``.phhs`` for PHH, or ``.txt`` for PokerStars text.
        It is replaced only once the match is complete. A hand that the format cannot hold is left
        out, with a warning.
    :param executor: where to play the chunks; in this thread by default. The result is the same.
    :param chunk_size: the hands in a chunk. Each chunk is played by fresh copies of the bots, and
        table rules start it afresh.
    :param backlog: the most chunks handed to the executor at once.
    :param progress: called after each chunk, in this thread, with the fraction done.
    :param all_in_ev: score an all-in by its average over the cards to come, which narrows the
        margins.
    :param by_hand: keep each bot's result in every hand, as :attr:`Score.by_hand`.
    :raises BotError: at the first fault, unless ``on_fault`` is ``"check_or_fold"``.
    :raises MatchError: if an argument is wrong, or the executor fails.
    """
    rules, lineup = checked_rules(rules), named(bots)
    check_players(len(lineup), rules)
    _check_options(on_fault, executor, progress)
    path = None if histories is None else path_name(histories)
    plan = Plan(
        names=tuple(lineup),
        bots=tuple(lineup.values()),
        rules=rules,
        stacks=checked_stacks(stacks, len(lineup), rules),
        seed=seed_from(rng),
        rotations=len(lineup) if flag(duplicate, "duplicate") else 1,
        stop_at_fault=on_fault == "stop",
        all_in_ev=flag(all_in_ev, "all_in_ev"),
        by_hand=flag(by_hand, "by_hand"),
        anyone_reviews=any(hasattr(bot, "hand_ended") for bot in lineup.values()),
        form=None if path is None else format_for(path, None),
        nonce=os.urandom(16),
    )
    deals = -(-count("hands", hands) // plan.rotations)
    chunks = _chunks(plan, deals, chunk_size)
    if plan.form:
        _try_the_format(plan, plan.form, deals * plan.rotations)
    total = Report([Tally() for _ in lineup])
    reports = _reports(plan, chunks, executor, count("backlog", backlog))
    with replacing(path) if path else nullcontext() as file, closing(reports):
        for report in reports:
            _stop_at_fault(plan, report)
            if file:
                file.writelines(report.histories)
            total.add(report)
            if progress:
                progress(total.hands / (deals * plan.rotations))
    if total.left_out:
        lack = f"{path} lacks {total.left_out:,} of the {total.hands:,} hands"
        warnings.warn(printable(f"{lack}; the first: {total.why_left_out}"), stacklevel=2)
    return _result(plan, total)


def _check_options(on_fault: object, executor: object, progress: object) -> None:
    if on_fault not in ("stop", "check_or_fold"):
        raise bad_option("on_fault", "'stop' or 'check_or_fold'", on_fault)
    if executor is not None and not isinstance(executor, Executor):
        wanted = "a concurrent.futures.Executor, such as Dask's client.get_executor()"
        raise bad_option("executor", wanted, executor)
    if progress is not None and not callable(progress):
        raise bad_option("progress", "a function of one fraction", progress)


def _try_the_format(plan: Plan, form: str, last_number: int) -> None:
    """Find out before the match if the format cannot hold these names or this game at all.

    One trial hand would not do: it might be the rare one that pays a bonus.
    """
    for seed in range(_TRIAL_HANDS):
        hand = Hand(plan.rules, plan.stacks, rng=seed)
        while not hand.is_over:
            hand.act(hand.legal_actions.default)
        try:
            entry(record(hand, plan.names, id=1), form, last_number)
            return
        except HistoryError:
            if seed == _TRIAL_HANDS - 1:
                raise


def _chunks(plan: Plan, deals: int, size: int | None) -> Iterable[tuple[int, int]]:
    """The cuts never depend on the executor, because a bot that remembers would notice them."""
    if size is None and (plan.rules.table_rules or plan.anyone_reviews):
        size = _DEALS_AN_EVENING * plan.rotations
    elif size is None:
        size = min(deals * plan.rotations // _FEWEST_CHUNKS + 1, _LARGEST_CHUNK)
    step = -(-count("chunk_size", size) // plan.rotations)
    return ((first, min(first + step, deals)) for first in range(0, deals, step))


def _reports(
    plan: Plan, chunks: Iterable[tuple[int, int]], executor: Executor | None, backlog: int
) -> Generator[Report, None, None]:
    if executor is None:
        yield from (play_chunk(plan, *chunk) for chunk in chunks)
        return
    # Executor.map would submit every chunk at once, and memory would grow with the match.
    waiting: deque[Future[Report]] = deque()
    try:
        for chunk in chunks:
            waiting.append(executor.submit(play_chunk, plan, *chunk))
            if len(waiting) == backlog:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except PokerError:
        raise
    except Exception as error:
        if isinstance(error, BrokenExecutor):
            # It fails the rest itself, and Python 3.11's pool crashes on any that is cancelled.
            waiting.clear()
        cause = printable(described(error))
        hint = "; for a process pool, define each bot at the top level of a module"
        message = f"the executor failed with {cause}{hint * ('pickle' in cause.lower())}"
        raise MatchError(Code.EXECUTOR_FAILED, message) from error
    finally:
        for future in waiting:
            future.cancel()


def _stop_at_fault(plan: Plan, report: Report) -> None:
    if plan.stop_at_fault and report.faults:
        fault = report.faults[0]
        if fault.__cause__ is None:  # it was left behind in the worker
            fault.add_note(fault.traceback)
        raise fault


def _result(plan: Plan, total: Report) -> MatchResult:
    scores = [tally.score(total.hands, big_blind(plan.rules)) for tally in total.tallies]
    return MatchResult(
        scores=dict(zip(plan.names, scores, strict=True)),
        hands=total.hands,
        seed=plan.seed,
        duplicate=plan.rotations > 1,
        rake=total.rake,
        accounts=dict(total.accounts),
        faults=tuple(total.faults),
        all_in_ev=plan.all_in_ev,
        left_out=total.left_out,
    )
