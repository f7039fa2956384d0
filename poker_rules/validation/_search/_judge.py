"""Who holds the best hand, asked of the ranking itself and never of the evaluator's tables."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import TypeAlias

from ...cards import Card, ShortDeck, StandardRanking
from ...hand import Hand

Cards: TypeAlias = tuple[Card, ...]
#: The higher wins, and the empty one is no hand.
Strength: TypeAlias = tuple[int, ...]

# A built-in ranking looks only at the ranks and at whether they are suited, so it has few answers.
_answers: dict[object, dict[tuple[int, ...], Strength]] = {}


class Judge:
    def __init__(self, hand: Hand) -> None:
        self.ranking, self.variant, self.boards = hand.rules.ranking, hand.variant, hand.boards
        built_in = isinstance(self.ranking, StandardRanking | ShortDeck)
        self.answers = _answers.setdefault(self.ranking, {}) if built_in else None
        self.highs: dict[tuple[Cards, Cards], Strength] = {}

    def high(self, held: Cards, board: Cards) -> Strength:
        if (held, board) not in self.highs:
            self.highs[held, board] = max(map(self._high, self._fives(held, board)), default=())
        return self.highs[held, board]

    def low(self, held: Cards, board: Cards) -> Strength:
        """Five different ranks up to the qualifier, the ace low, compared from the top down."""
        best: Strength = ()
        for five in self._fives(held, board) if self.variant.low else ():
            ranks = {1 if card.rank == 14 else card.rank for card in five}
            if len(ranks) == 5 and max(ranks) <= (self.variant.low or 0):
                best = max(best, tuple(sorted(-rank for rank in ranks)))
        return best

    def is_no_better(self, held: Cards, than: Cards) -> bool:
        ways = self.high, self.low
        return all(way(held, board) <= way(than, board) for board in self.boards for way in ways)

    def _fives(self, held: Cards, board: Cards) -> Iterator[Cards]:
        must_play = self.variant.must_play
        for count in range(6) if must_play is None else [must_play]:
            for own in combinations(held, count):
                yield from (own + shared for shared in combinations(board, 5 - count))

    def _high(self, five: Cards) -> Strength:
        if self.answers is None:
            return self._asked(five)
        key = len({card.suit for card in five}) == 1, *sorted([card.rank for card in five])
        return self.answers.get(key) or self.answers.setdefault(key, self._asked(five))

    def _asked(self, five: Cards) -> Strength:
        strength = self.ranking.judge(tuple(sorted(five, reverse=True)))[1]
        return strength if isinstance(strength, tuple) else (strength,)
