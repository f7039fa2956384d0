"""The Python back end's loops: ``csrc/matchups.c`` and ``csrc/sample.c``, with their results."""

from __future__ import annotations

import math
import operator
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import accumulate, combinations, groupby
from typing import TypeAlias

from ..cards._internal import all_combos
from ..cards._plain import Tables, cards_in_mask

Cards: TypeAlias = tuple[int, ...]
Hand: TypeAlias = tuple[Cards, float]
Trial: TypeAlias = tuple[
    list[Cards], set[int], float
]  # what is dealt, as a set too, and its weight

_BLOCK = 128
_STEP, _WORD, _ONE = 0x9E3779B97F4A7C15, 2**64 - 1, 2**53


def _ranks(cards: Cards) -> Cards:
    return tuple(card >> 2 for card in cards)


def _ranks_in(suit: int, cards: Cards) -> Cards:
    return tuple([card >> 2 for card in cards if card & 3 == suit])


def _outcome(values: list[int]) -> int:
    best = max(values)
    if len(values) == 1:
        return best
    return sum([1 << player for player, value in enumerate(values) if value == best])


def _draws(cards: Sequence[int], count: int) -> list[tuple[Cards, int]]:
    """One draw for each set of ranks, and the number of draws that it stands for."""
    partial: list[tuple[Cards, int]] = [((), 1)]
    for _, group in groupby(cards, lambda card: card >> 2):
        alike = tuple(group)
        partial += [
            (drawn + alike[:copies], ways * math.comb(len(alike), copies))
            for drawn, ways in partial
            for copies in range(1, min(len(alike), count - len(drawn)) + 1)
        ]
    return [(drawn, ways) for drawn, ways in partial if len(drawn) == count]


def _deals(runs: Sequence[Sequence[Hand]]) -> list[tuple[tuple[Cards, ...], float]]:
    deals: list[tuple[tuple[Cards, ...], float]] = [((), 1.0)]
    for run in runs:
        deals = [
            ((*holes, hole), weight * part)
            for holes, weight in deals
            for hole, part in run
            if not any(hole[0] in other or hole[1] in other for other in holes)
        ]
    return deals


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


def _draw_from_all(hands: list[Hand], stream: Iterator[int], used: set[int]) -> Hand:
    while True:
        index, fraction = divmod(next(stream) * len(hands), _ONE)
        hole, weight = hands[index]
        if fraction / _ONE < weight:
            return hole, float(used.isdisjoint(hole))


def _draw_from_rest(hands: list[Hand], stream: Iterator[int], used: set[int]) -> Hand:
    # Not sum(), which rounds more carefully than C from Python 3.12 on.
    mean = reduce(operator.add, [weight for _, weight in hands]) / len(hands)
    totals = list(accumulate([(weight + mean) * used.isdisjoint(hole) for hole, weight in hands]))
    index = bisect(totals, next(stream) / _ONE * totals[-1])
    if index == len(hands):
        return (), 0.0
    hole, weight = hands[index]
    return hole, totals[-1] * weight / (weight + mean)


class Kernel:
    """The loops behind one question of odds."""

    can_sweep = False
    longest_matchup = 1e10  # nanoseconds; it can be interrupted, but its deals are held in memory
    slowness = 250  # truly up to a thousand, but an exact answer is worth a few seconds here

    def __init__(
        self, tables: Tables, board: int, stub: int, ranges: Sequence[Mapping[int, float]]
    ) -> None:
        self._tables = tables
        self._board, self._stub = cards_in_mask(board), cards_in_mask(stub)
        self._to_come = 5 - len(self._board)
        cards = all_combos()
        self._hands: list[list[Hand]] = [
            [(cards[combo], held[combo]) for combo in held] for held in ranges
        ]
        self._outcomes = 7463 if len(ranges) == 1 else 1 << len(ranges)

    def count_matchups(self, run_limit: int, start: int, stop: int) -> list[float]:
        players = [list(self._runs(hands, run_limit)) for hands in self._hands]
        tally = [0.0] * self._outcomes
        for number in range(start, stop):
            matchup: list[list[Hand]] = []
            for runs in reversed(players):
                number, digit = divmod(number, len(runs))
                matchup.insert(0, runs[digit])
            for counts, weight in self._count_matchup(matchup):
                for outcome, count in counts.items():
                    tally[outcome] += weight * count
        return tally

    @staticmethod
    def _runs(hands: list[Hand], limit: int) -> Iterator[list[Hand]]:
        for _, group in groupby(hands, lambda hand: _ranks(hand[0])):
            alike = list(group)
            yield from (alike[start : start + limit] for start in range(0, len(alike), limit))

    def _count_matchup(self, matchup: list[list[Hand]]) -> Iterator[tuple[Counter[int], float]]:
        deals = _deals(matchup)
        if deals:
            yield self._ignoring_suits(deals[0][0]), sum(weight for _, weight in deals)
        # Corrections are shared by deals, and by suits, that have the same ranks in the suit.
        alike: dict[tuple[Cards, ...], tuple[tuple[Cards, ...], int, float]] = {}
        for suit in range(4):
            common = _ranks_in(suit, self._board), _ranks_in(suit, self._stub)
            for holes, weight in deals:
                pattern = (*common, *[_ranks_in(suit, hole) for hole in holes])
                alike[pattern] = (
                    holes,
                    suit,
                    weight + (alike[pattern][2] if pattern in alike else 0),
                )
        for holes, suit, weight in alike.values():
            yield self._correction(holes, suit), weight

    def _unseen(self, holes: tuple[Cards, ...]) -> list[int]:
        return sorted(set(self._stub).difference(*holes))

    def _ignoring_suits(self, holes: tuple[Cards, ...]) -> Counter[int]:
        counts: Counter[int] = Counter()
        for drawn, ways in _draws(self._unseen(holes), self._to_come):
            board = self._board + drawn
            counts[_outcome([self._tables.unsuited(hole + board) for hole in holes])] += ways
        return counts

    def _correction(self, holes: tuple[Cards, ...], suit: int) -> Counter[int]:
        counts: Counter[int] = Counter()
        unseen = self._unseen(holes)
        most = max(sum(card & 3 == suit for card in hole + self._board) for hole in holes)
        for suited in range(max(5 - most, 0), self._to_come + 1):
            rests = _draws([card for card in unseen if card & 3 != suit], self._to_come - suited)
            for flush in combinations([card for card in unseen if card & 3 == suit], suited):
                for drawn, ways in rests:
                    hands = [hole + self._board + flush + drawn for hole in holes]
                    counts[_outcome(list(map(self._tables.unsuited, hands)))] -= ways
                    counts[_outcome(list(map(self._tables.rank, hands)))] += ways
        return counts

    def sample(
        self, seed: int, start: int, stop: int, patience: int, in_turn: bool
    ) -> tuple[int, int, list[float]]:
        """Trials played, deals that failed, and the tally followed by the tally of squares."""
        stream = _stream(seed + (start << 24) * _STEP)
        sums, played, failed = [0.0] * 2 * self._outcomes, 0, 0
        while played < stop - start and failed < patience:
            block: list[Trial] = []
            while len(block) < min(_BLOCK, stop - start - played) and failed < patience:
                if trial := self._deal_ranges(stream, in_turn):
                    block.append(trial)
                else:
                    failed += 1
            for choices in self._rounds:
                for dealt, used, _ in block:
                    dealt.append(_draw_unused(choices, stream, used))
            for dealt, _, weight in block:
                holes, board = (
                    dealt[: len(self._hands)],
                    sum(dealt[len(self._hands) :], self._board),
                )
                outcome = _outcome([self._tables.rank(hole + board) for hole in holes])
                sums[outcome] += weight
                sums[self._outcomes + outcome] += weight * weight
            played += len(block)
        return played, failed, sums

    @cached_property
    def _rounds(self) -> list[Sequence[Cards]]:
        """What each draw chooses among: random hands, then the board, two cards at a time."""
        pairs = [(high, low) for high in self._stub for low in self._stub if low < high]
        singles = [(card,) for card in self._stub]
        doubles = self._hands.count([]) + self._to_come // 2
        return [*[pairs] * doubles, *[singles] * (self._to_come % 2)]

    def _deal_ranges(self, stream: Iterator[int], in_turn: bool) -> Trial | None:
        ranges = list(filter(None, self._hands))
        holes: list[Cards] = []
        used: set[int] = set()
        weight = 1.0
        for hands in ranges:
            hole, part = (_draw_from_rest if in_turn else _draw_from_all)(hands, stream, used)
            weight *= part
            if not weight and (in_turn or len(ranges) > 3):
                break
            holes.append(hole)
            used.update(hole)
        return (holes, used, weight) if weight else None
