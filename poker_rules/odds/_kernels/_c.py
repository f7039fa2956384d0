"""The C back end's loops."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from itertools import accumulate

from ...cards._internal import ffi, lib
from .._spot import Spot
from .._tally import Tally, tally_size


def _mask(cards: Iterable[int]) -> int:
    return sum([1 << card for card in cards])


class Kernel:
    """The loops behind one question of odds. Each call releases the GIL and shares no state."""

    can_sweep = True
    longest_matchup = 1e8  # nanoseconds; Ctrl-C must wait for it

    def __init__(self, spot: Spot) -> None:
        combos, weights = array("H"), array("d")
        for held in spot.ranges:
            combos.fromlist(list(held))
            weights.fromlist(list(held.values()))
        variant = spot.variant
        # The struct only points at the arrays and the ranking, so they are kept here.
        self._fields = {
            "ranking": spot.evaluator.tables.pointer,
            "board": _mask(spot.board),
            "stub": _mask(spot.stub),
            "players": len(spot.ranges),
            "first": list(accumulate(map(len, spot.ranges), initial=0)),
            "combos": ffi.from_buffer("uint16_t[]", combos),
            "weights": ffi.from_buffer("double[]", weights),
            "hole_cards": variant.kept,
            "must_play": -1 if variant.must_play is None else variant.must_play,
            "qualifier": variant.low or 0,
            "known": list(map(_mask, spot.known)),
        }
        self._spot = ffi.new("pr_spot *", self._fields)
        self._size = tally_size(spot)
        #: Roughly how much longer than usual an exact count takes.
        self.slowness = 100 if spot.is_holdem and lib.pr_flush_can_hurt(self._spot.ranking) else 1

    def _count(self, function: Callable[..., int | None], *args: int) -> Tally:
        tally = ffi.new("double[]", self._size)
        if function(self._spot, *args, tally) == 0:
            raise MemoryError
        return list(ffi.unpack(tally, self._size))

    def count_matchups(self, run_limit: int, start: int, stop: int) -> Tally:
        return self._count(lib.pr_count_matchups, run_limit, start, stop)

    def sweep_boards(self) -> Tally:
        return self._count(lib.pr_sweep_boards)

    def sweep_combos(self, bins: int, start: int, stop: int, rows: array[float]) -> None:
        with ffi.from_buffer("double[]", rows) as target:
            if not lib.pr_sweep_combos(self._spot, bins, start, stop, target):
                raise MemoryError

    def count_deals(self, start: int, stop: int) -> Tally:
        return self._count(lib.pr_count_deals, start, stop)

    def count_by_triples(self) -> Tally:
        return self._count(lib.pr_count_by_triples)

    def sample(
        self, seed: int, start: int, stop: int, patience: int, in_turn: bool, runs: int = 1
    ) -> tuple[int, int, Tally]:
        """Trials played, deals that failed, and the sums: see ``Sampler``."""
        size, players = self._size, self._spot.players
        tally, left = ffi.new("double[]", 2 * size + players), ffi.new("uint64_t *", patience)
        squares = tally + size if in_turn else ffi.NULL
        played = lib.pr_sample(self._spot, seed, start, stop, runs, left, tally, squares)
        sums = ffi.unpack(tally, 2 * size) if in_turn else ffi.unpack(tally, size) * 2
        return played, patience - left[0], sums + ffi.unpack(tally + 2 * size, players)
