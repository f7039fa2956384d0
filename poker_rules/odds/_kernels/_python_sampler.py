"""The Python back end's random deals: those of ``csrc/odds/sample.c``, card for card."""

from __future__ import annotations

import operator
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from .._spot import Spot

Cards: TypeAlias = tuple[int, ...]
#: Two cards of a range, and their weight.
Holding: TypeAlias = tuple[Cards, float]

_BLOCK = 128
_STEP, _WORD, _ONE = 0x9E3779B97F4A7C15, 2**64 - 1, 2**53


class Trial(NamedTuple):
    dealt: list[Cards]  # to each player, and then to each board
    used: set[int]
    weight: float


def _stream(counter: int) -> Iterator[int]:
    while True:
        z = counter = counter + _STEP & _WORD
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        z = (z ^ z >> 27) * 0x94D049BB133111EB & _WORD
        yield z >> 11


def _draw_unused(choices: Sequence[Cards], stream: Iterator[int], used: set[int]) -> Cards:
    while not used.isdisjoint(cards := choices[next(stream) * len(choices) // _ONE]):
        pass
    used.update(cards)
    return cards


def _draw_from_all(hands: list[Holding], stream: Iterator[int], used: set[int]) -> Holding:
    while True:
        index, fraction = divmod(next(stream) * len(hands), _ONE)
        hole, weight = hands[index]
        if fraction / _ONE < weight:
            return hole, float(used.isdisjoint(hole))


def _draw_from_rest(hands: list[Holding], stream: Iterator[int], used: set[int]) -> Holding:
    # Not sum(), which rounds more carefully than C from Python 3.12 on.
    mean = reduce(operator.add, [weight for _, weight in hands]) / len(hands)
    totals = list(accumulate([(weight + mean) * used.isdisjoint(hole) for hole, weight in hands]))
    index = bisect(totals, next(stream) / _ONE * totals[-1])
    if index == len(hands):
        return (), 0.0
    hole, weight = hands[index]
    return hole, totals[-1] * weight / (weight + mean)


def _deal_to_each(
    block: list[Trial], known: Cards, draws: list[Sequence[Cards]], stream: Iterator[int]
) -> None:
    for dealt, _, _ in block:
        dealt.append(known)
    for choices in draws:
        for dealt, used, _ in block:
            dealt[-1] += _draw_unused(choices, stream, used)


class Dealer:
    """Deals the trials of one span. It gives up once ``patience`` deals have failed."""

    def __init__(self, spot: Spot, ranges: list[list[Holding]], in_turn: bool, runs: int) -> None:
        self._ranges, self._in_turn = list(filter(None, ranges)), in_turn
        stub = sorted(spot.stub)
        pairs = [(high, low) for high in stub for low in stub if low < high]
        singles = [(card,) for card in stub]
        # After the ranges, each player's cards and then the board's: those known, and the draws.
        self._rest: list[tuple[Cards, list[Sequence[Cards]]]] = []
        holes = [(known, spot.variant.kept) for known in spot.known[len(self._ranges) :]]
        for known, size in (*holes, (tuple(spot.board), 5)):
            doubles, odd = divmod(size - len(known), 2)
            self._rest.append((known, [*[pairs] * doubles, *[singles] * odd]))
        self._runs = runs
        self.played = self.failed = 0

    def trials(self, seed: int, start: int, stop: int, patience: int) -> Iterator[Trial]:
        stream = _stream(seed + (start << 24) * _STEP)
        while (left := stop - start - self.played) and self.failed < patience:
            block: list[Trial] = []
            while len(block) < min(_BLOCK, left) and self.failed < patience:
                if trial := self._deal_ranges(stream):
                    block.append(trial)
                else:
                    self.failed += 1
            *holes, board = self._rest
            for hole in holes:
                _deal_to_each(block, *hole, stream)
            for _ in range(self._runs):
                # Each run is dealt from the same stub, so the cards that it uses are forgotten.
                _deal_to_each([each._replace(used={*each.used}) for each in block], *board, stream)
            self.played += len(block)
            yield from block

    def _deal_ranges(self, stream: Iterator[int]) -> Trial | None:
        holes: list[Cards] = []
        used: set[int] = set()
        weight = 1.0
        for hands in self._ranges:
            hole, part = (_draw_from_rest if self._in_turn else _draw_from_all)(hands, stream, used)
            weight *= part
            if not weight and (self._in_turn or len(self._ranges) > 3):
                break
            holes.append(hole)
            used.update(hole)
        return Trial(holes, used, weight) if weight else None
