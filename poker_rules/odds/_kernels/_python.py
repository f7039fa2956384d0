"""The Python back end's loops. They follow those of ``csrc/odds``, and give the same results."""

from __future__ import annotations

import math
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import Protocol, cast

from ...cards._internal import CARDS, all_combos
from .._spot import Spot
from .._tally import POT, Tally, holdem_entry, tally_size, variant_entries
from ._python_sampler import Cards, Dealer, Holding
from ._python_sweep import finish_rows, in_whole_numbers, sweep


class _Tables(Protocol):
    """What the Python back end's tables have, beyond the C one's."""

    def rank(self, cards: Sequence[int]) -> int: ...
    def unsuited(self, cards: Sequence[int]) -> int: ...


def _ranks(cards: Cards) -> Cards:
    return tuple(card >> 2 for card in cards)


def _ranks_in(suit: int, cards: Cards) -> Cards:
    return tuple([card >> 2 for card in cards if card & 3 == suit])


def _nth_draw(cards: Cards, count: int, number: int) -> Cards:
    drawn, place = [], len(cards)
    for left in range(count, 0, -1):
        while (ways := math.comb(place := place - 1, left)) > number:
            pass
        number -= ways
        drawn.append(cards[place])
    return tuple(drawn)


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


def _deals(runs: Sequence[Sequence[Holding]]) -> list[tuple[tuple[Cards, ...], float]]:
    deals: list[tuple[tuple[Cards, ...], float]] = [((), 1.0)]
    for run in runs:
        deals = [
            ((*holes, hole), weight * part)
            for holes, weight in deals
            for hole, part in run
            if not any(hole[0] in other or hole[1] in other for other in holes)
        ]
    return deals


def _best_of(players: list[dict[Cards, int]], triples: Sequence[Cards]) -> list[int]:
    return [max(map(values.__getitem__, triples)) for values in players]


class Kernel:
    """The loops behind one question of odds."""

    can_sweep = False
    longest_matchup = 1e10  # nanoseconds; it can be interrupted, but its deals are held in memory
    slowness = 250  # truly up to a thousand, but an exact answer is worth a few seconds here

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._tables = cast(_Tables, spot.evaluator.tables)
        self._board, self._stub = tuple(sorted(spot.board)), tuple(sorted(spot.stub))
        self._to_come = spot.to_come
        cards = all_combos()
        self._hands: list[list[Holding]] = [
            [(cards[combo], held[combo]) for combo in held] for held in spot.ranges
        ]
        self._size = tally_size(spot)

    def count_matchups(self, run_limit: int, start: int, stop: int) -> Tally:
        players = [list(self._runs(hands, run_limit)) for hands in self._hands]
        tally = [0.0] * self._size
        for number in range(start, stop):
            matchup: list[list[Holding]] = []
            for runs in reversed(players):
                number, digit = divmod(number, len(runs))
                matchup.insert(0, runs[digit])
            for counts, weight in self._count_matchup(matchup):
                for outcome, count in counts.items():
                    tally[outcome] += weight * count
        return tally

    @staticmethod
    def _runs(hands: list[Holding], limit: int) -> Iterator[list[Holding]]:
        for _, group in groupby(hands, lambda hand: _ranks(hand[0])):
            alike = list(group)
            yield from (alike[start : start + limit] for start in range(0, len(alike), limit))

    def _count_matchup(self, matchup: list[list[Holding]]) -> Iterator[tuple[Counter[int], float]]:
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
            counts[holdem_entry([self._tables.unsuited(hole + board) for hole in holes])] += ways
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
                    counts[holdem_entry(list(map(self._tables.unsuited, hands)))] -= ways
                    counts[holdem_entry(list(map(self._tables.rank, hands)))] += ways
        return counts

    def sweep_combos(self, bins: int, start: int, stop: int, rows: array[float]) -> None:
        mine, theirs = dict(self._hands[0]), in_whole_numbers(dict(self._hands[1]))
        holes, unit, width = mine.keys() | theirs.keys(), max(theirs.values(), default=1), bins or 2
        for number in range(start, stop):
            board = self._board + _nth_draw(self._stub, self._to_come, number)
            live = filter(set(board).isdisjoint, holes)
            values = {hole: self._tables.rank(hole + board) for hole in live}
            for (high, low), won, met in sweep(values, theirs):
                row = (high * (high - 1) // 2 + low) * width
                if not met or (high, low) not in mine:
                    continue
                if bins:
                    rows[row + min(int(won / met * bins + 1e-7), bins - 1)] += met / unit
                else:
                    rows[row] += won / unit
                    rows[row + 1] += (met - won) / unit
        if stop == self._spot.run_outs:
            finish_rows(rows, width)

    def _high_and_low(self, hole: Cards, board: Cards) -> tuple[int, int]:
        evaluator, variant = self._spot.evaluator, self._spot.variant
        own, shared = (tuple([CARDS[card] for card in cards]) for cards in (hole, board))
        low = evaluator.low(own, shared, variant.must_play, variant.low) if variant.low else 0
        return evaluator.high(own, shared, variant.must_play), low

    def _show_down(self, holes: Sequence[Cards], board: Cards) -> list[int]:
        """The entries of the tally that a deal adds to."""
        if self._spot.is_holdem:
            return [holdem_entry([self._tables.rank(hole + board) for hole in holes])]
        highs, lows = zip(*[self._high_and_low(hole, board) for hole in holes], strict=True)
        return variant_entries(highs, lows)

    def count_deals(self, start: int, stop: int) -> Tally:
        tally, kept = [0.0] * self._size, self._spot.variant.kept
        for number in range(start, stop):
            holes, weight = list(self._spot.known), 1.0
            for player in reversed(range(len(holes))):
                if hands := self._hands[player]:
                    number, digit = divmod(number, len(hands))
                    holes[player], weight = hands[digit][0], weight * hands[digit][1]
                elif not holes[player]:
                    number, digit = divmod(number, math.comb(len(self._stub), kept))
                    holes[player] = _nth_draw(self._stub, kept, digit)
            board = self._board + _nth_draw(self._stub, self._to_come, number)
            if len(set(board).union(*holes)) == 5 + kept * len(holes):
                for entry in self._show_down(holes, board):
                    tally[entry] += weight
        return tally

    def count_by_triples(self) -> Tally:
        triples: list[Cards] = list(combinations(self._board + self._stub, 3))
        highs, lows = [], []
        for hole in self._spot.known:
            values = [self._high_and_low(hole, triple) for triple in triples]
            high, low = (
                dict(zip(triples, half, strict=True)) for half in zip(*values, strict=True)
            )
            highs.append(high)
            lows.append(low)
        tally, no_lows = [0.0] * self._size, [0] * len(lows)
        for run_out in combinations(self._stub, self._to_come):
            ten = list(combinations(self._board + run_out, 3))
            for entry in variant_entries(
                _best_of(highs, ten), _best_of(lows, ten) if self._spot.variant.low else no_lows
            ):
                tally[entry] += 1
        return tally

    def sample(
        self, seed: int, start: int, stop: int, patience: int, in_turn: bool, runs: int = 1
    ) -> tuple[int, int, Tally]:
        """Trials played, deals that failed, and the sums: see ``Sampler``."""
        dealer, sums = Dealer(self._spot, self._hands, in_turn, runs), [0.0] * 2 * self._size
        players = len(self._hands)
        winnings = [0.0] * players
        for dealt, _, weight in dealer.trials(seed, start, stop, patience):
            holes, boards = dealt[:players], dealt[players:]
            entries = [entry for board in boards for entry in self._show_down(holes, board)]
            for entry in entries:
                sums[entry] += weight
                sums[self._size + entry] += weight * weight
            for player in range(players if runs > 1 else 0):
                won = sum([POT // each.bit_count() for each in entries if each >> player & 1])
                winnings[player] += won * won
        return dealer.played, dealer.failed, sums + winnings
