"""Deal one hand from each of several ranges, without bias.

A deal's chance must be proportional to the product of its weights. Dealing the players in turn,
each from what is left, would favour the first; so on any collision the whole deal starts again.
"""

from __future__ import annotations

import math
import random
from bisect import bisect
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import NamedTuple

from .._errors import CardError
from ._combos import all_combos
from ._range import Range, relative_weights

_FIRST_ATTEMPTS = 2_000
_LAST_ATTEMPTS = 300_000
_COUNTING_STEPS = 1_000_000


class _Hands(NamedTuple):
    masks: list[int]  # bit i is card i
    weights: list[float]
    totals: list[float]  # running


def deal_ranges(
    ranges: Sequence[Range], available: Collection[int], rng: random.Random
) -> list[tuple[int, int]]:
    """Two cards for each range, the higher first."""
    cards = set(available)
    weights = relative_weights(ranges, cards)
    hands = {key: _hands_of(held) for key, held in {id(held): held for held in weights}.items()}
    players = [hands[id(held)] for held in weights]
    if 2 * len(players) > len(cards):
        raise impossible_deal()
    masks = _by_rejection(players, _FIRST_ATTEMPTS, rng)
    if masks is None:
        masks = _Counter(players).deal(rng) or _by_rejection(players, _LAST_ATTEMPTS, rng)
    if masks is None:
        raise impossible_deal(", or so seldom that no way was found")
    return [(mask.bit_length() - 1, (mask & -mask).bit_length() - 1) for mask in masks]


def impossible_deal(doubt: str = "") -> CardError:
    message = f"the ranges need the same cards: they can never all be dealt at once{doubt}"
    return CardError(CardError.Code.IMPOSSIBLE_DEAL, message)


def _hands_of(weights: dict[int, float]) -> _Hands:
    if not weights:
        # The range is not spelled out, because the missing cards may be secret.
        message = "a range has no hand among the cards that are left"
        raise CardError(CardError.Code.IMPOSSIBLE_DEAL, message)
    masks = [1 << high | 1 << low for high, low in map(all_combos().__getitem__, weights)]
    return _Hands(masks, list(weights.values()), list(accumulate(weights.values())))


def _pick(totals: list[float], rng: random.Random) -> int:
    return bisect(totals, rng.random() * totals[-1], hi=len(totals) - 1)


def _by_rejection(players: list[_Hands], attempts: int, rng: random.Random) -> list[int] | None:
    for _ in range(attempts):
        used, dealt = 0, []
        for masks, _, totals in players:
            mask = masks[_pick(totals, rng)]
            if mask & used:
                break
            used |= mask
            dealt.append(mask)
        else:
            return dealt
    return None


class _TooWide(Exception):
    pass


class _Counter:
    """For narrow ranges that nearly always collide: weigh each hand by the deals that follow it."""

    def __init__(self, players: list[_Hands]) -> None:
        self._players = players
        self._known: dict[tuple[int, int], float] = {}
        self._steps = 0
        self._wanted = [0] * (len(players) + 1)  # the cards of this player and those after
        for seat in reversed(range(len(players))):
            self._wanted[seat] = self._wanted[seat + 1]
            for mask in players[seat].masks:
                self._wanted[seat] |= mask

    def _options(self, seat: int, used: int) -> list[tuple[int, float]]:
        masks, weights, _ = self._players[seat]
        self._steps += len(masks)
        return [
            (mask, weight * rest)
            for mask, weight in zip(masks, weights, strict=True)
            if not mask & used and (rest := self._total(seat + 1, used | mask))
        ]

    def _total(self, seat: int, used: int) -> float:
        waiting = len(self._players) - seat
        left = self._wanted[seat] & ~used
        if not waiting or left.bit_count() < 2 * waiting:
            return 0.0 if waiting else 1.0
        if (seat, left) not in self._known:
            if self._steps > _COUNTING_STEPS:
                raise _TooWide
            self._known[seat, left] = math.fsum(weight for _, weight in self._options(seat, used))
        return self._known[seat, left]

    def deal(self, rng: random.Random) -> list[int] | None:
        """A deal, or None if the ranges are too wide to count."""
        try:
            if not self._total(0, 0):
                raise impossible_deal()
        except _TooWide:
            return None
        dealt: list[int] = []
        for seat in range(len(self._players)):
            masks, weights = zip(*self._options(seat, sum(dealt)), strict=True)
            dealt.append(masks[_pick(list(accumulate(weights)), rng)])
        return dealt
