from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, final

from ..._util import checked_count, checked_list
from ...cards import Chance
from ...cards._internal import below
from ...hand import Hand
from ...rules import Rules
from .._options import (
    bad_option,
    check_players,
    checked_rules,
    refuse,
    stack_range,
    without_table_rules,
)
from ._actions import read_actions
from ._buffers import Buffers
from ._deals import Game, SplitMix
from ._hands import Hands
from ._kernel import MOST_CHIPS, Kernel, kernel_plays

_MOST_SLOTS, _MOST_THREADS = 2**22, 1024


@final
class HandBatch:
    """Many hands, each advanced by one action in a call, and dealt again as soon as it ends.

    The buffers are read-only, have a row for each slot, and are updated in place.
    ``numpy.asarray`` makes no copy of one. They hold **every player's cards**.

    :param rules: the game.
    :param stacks: each seat's chips at the start of every deal: an amount, or a ``range`` from
        which each deal draws one. Together they are at most 10**18.
    :param size: how many hands, up to 2**22.
    :param rng: a seed, or where to draw one; by default the operating system.
    :param button: its seat, by default the last; or ``"random"``, to draw it for each deal.
    :param threads: how many share a step in the kernel. The hands are the same.
    :raises MatchError: if an argument is wrong.
    """

    #: The seat whose decision it is.
    to_act: memoryview[int]
    #: The chips that a call adds.
    to_call: memoryview[int]
    #: The smallest bet or raise as a street total; 0 if no wager is open.
    min_to: memoryview[int]
    #: The largest; 0 if no wager is open.
    max_to: memoryview[int]
    #: How many cards the player must discard now; 0 in the betting.
    to_discard: memoryview[int]
    #: Whether the slot's hand ended in the last step. It already holds the next.
    done: memoryview[bool]
    #: By slot and seat, the results of the hands that ended in the last step, and 0 elsewhere.
    payoffs: memoryview[int]
    #: Every chip put in, this street's bets included.
    pot: memoryview[int]
    #: From 0 before the flop to 3 on the river.
    street: memoryview[int]
    #: The button's seat.
    button: memoryview[int]
    #: By slot and seat, the chips held before the forced bets.
    starting_stacks: memoryview[int]
    #: By slot and seat, the chips behind.
    stacks: memoryview[int]
    #: By slot and seat, the chips put in on this street.
    bets: memoryview[int]
    #: By slot and seat, whether the player has not folded.
    live: memoryview[bool]
    #: By slot and seat, everyone's cards as ``int(card)``; -1 fills an unused place.
    hole_cards: memoryview[int]
    #: By slot and board, five cards as ``int(card)``; -1 for those still to come.
    boards: memoryview[int]

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[SupportsIndex | range],
        size: int = 4096,
        *,
        rng: Chance = None,
        button: int | Literal["random"] | None = None,
        threads: int = 1,
    ) -> None:
        rules = without_table_rules(checked_rules(rules), stacklevel=2)
        game = _checked_game(rules, stacks, button)
        size, threads = checked_size(size, threads)
        seeds = SplitMix(below(2**64, rng))
        self._allocate(game, size, threads)
        for index in range(size):
            self._engine.deal(index, seeds.draw())

    def _allocate(self, game: Game, size: int, threads: int) -> None:
        self._game, self._size, self._threads = game, size, threads
        self._buffers = buffers = Buffers(game, size)
        # The kernel runs without the GIL, and two steps at once would corrupt its memory.
        self._lock = threading.RLock()
        fast = kernel_plays(game.rules)
        self._engine = Kernel(game, buffers, threads) if fast else Hands(game, buffers)
        vars(self).update(buffers.shaped)

    @property
    def rules(self) -> Rules:
        """The game."""
        return self._game.rules

    @property
    def engine(self) -> Literal["kernel", "hand"]:
        """What plays the hands: the C ``"kernel"``, or else ``"hand"`` objects, far more slowly."""
        return self._engine.name

    def step(self, actions: Iterable[SupportsIndex]) -> None:
        """Play one action in every slot: -1 folds, 0 checks or calls, and n wagers to n.

        Where a discard is due, bit k of n throws away hole card k, and 0 the last cards dealt.

        :param actions: a list of integers, or an array; one of ``int64`` is the quickest.
        :raises IllegalActionError: naming the first slot whose action is not allowed, which is
            also its ``figures["slot"]``. No slot has changed.
        """
        codes = read_actions(actions, self._size)
        with self._lock:
            self._engine.step(codes)

    def hand(self, slot: SupportsIndex) -> Hand:
        """A copy of this slot's hand, with the same cards to come. It is free to play."""
        index = checked_count(slot, "a slot", refuse, most=self._size - 1)
        with self._lock:
            return self._engine.hand(index)

    def set_stacks(self, stacks: Iterable[SupportsIndex | range]) -> None:
        """Start later deals from these stacks. The hands under way are left alone."""
        seats, chips = len(self._game.stacks), checked_list(stacks, "stacks", refuse)
        if len(chips) != seats:
            raise bad_option("stacks", f"one for each of the {seats} seats", chips)
        game = _checked_stacks(self._game, chips)
        with self._lock:
            self._game = game
            self._engine.set_game(game)

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        where = "in the kernel" if self.engine == "kernel" else "on Hand objects"
        return f"<HandBatch: {self._size:,} hands of {len(self._game.stacks)} players, {where}>"

    def __getstate__(self) -> tuple[Any, ...]:
        """Each slot's deal and actions, which either engine can play again."""
        with self._lock:
            stories = [self._engine.story(index) for index in range(self._size)]
            results = {name: self._buffers.flat[name].tolist() for name in ("done", "payoffs")}
        return self._game, self._threads, stories, results

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        game, threads, stories, results = state
        self._allocate(game, len(stories), threads)
        for index, story in enumerate(stories):
            self._engine.load(index, *story)
        for name, values in results.items():
            for place, value in enumerate(values):
                self._buffers.flat[name][place] = value


def checked_size(size: object, threads: object) -> tuple[int, int]:
    slots = checked_count(size, "size", refuse, 1, _MOST_SLOTS)
    return slots, checked_count(threads, "threads", refuse, 1, _MOST_THREADS)


def _checked_game(rules: Rules, stacks: object, button: object) -> Game:
    chips = checked_list(stacks, "stacks", refuse)
    check_players(len(chips), rules)
    last = len(chips) - 1
    if isinstance(button, str) and button == "random":
        return _checked_stacks(Game(rules, (), None), chips)
    what = "the button, unless it is 'random',"
    seat = last if button is None else checked_count(button, what, refuse, most=last)
    return _checked_stacks(Game(rules, (), seat), chips)


def _checked_stacks(game: Game, chips: list[object]) -> Game:
    game = game._replace(stacks=tuple(map(stack_range, chips)))
    if sum(each[-1] for each in game.stacks) > MOST_CHIPS:
        raise bad_option("stacks", "at most 10**18 in all, to fit in 64 bits", chips)
    if not game.has_decisions():
        raise bad_option("stacks", "larger than the forced bets", chips)
    return game


def kernel_of(batch: HandBatch) -> Kernel | None:
    return batch._engine if isinstance(batch._engine, Kernel) else None
