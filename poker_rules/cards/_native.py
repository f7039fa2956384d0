"""The C back end: the only module that touches cffi. ``csrc/api.h`` documents the calls."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from ._compiled import ffi, lib

if TYPE_CHECKING:
    from ._chart import Chart

lib.pr_init()

standard_rank_seven_bits: Callable[[float], int] = lib.pr_standard_rank_seven_bits
standard_rank_bits: Callable[[float, int], int] = lib.pr_standard_rank_bits
standard_rank_text: Callable[[bytes, int], int] = lib.pr_standard_rank_text


def standard_example(value: int) -> bytes:
    return bytes(lib.pr_standard_example(value, place) for place in range(5))


class Tables:
    """One ranking, ready to look up; without a chart, the standard one."""

    rank7: Callable[[int, int, int, int, int, int, int], int]

    def __init__(self, chart: Chart | None = None) -> None:
        if chart is None:
            self.pointer = lib.pr_standard()
            self.rank7 = lib.pr_standard_rank7
            return
        memory = ffi.new("uint64_t[]", lib.pr_ranking_size() // 8 + 1)
        # A cast owns nothing, so a destructor holds the memory for as long as the pointer lives.
        self.pointer = ffi.gc(ffi.cast("pr_ranking *", memory), lambda _: memory)
        deck = sum(1 << card for card in chart.deck)
        lib.pr_compile(self.pointer, deck, b"".join(chart.hands), chart.values, len(chart.hands))
        self.rank7 = partial(lib.pr_rank7, self.pointer)

    def rank(self, cards: bytes) -> int:
        value: int = lib.pr_rank_one(self.pointer, cards, len(cards))
        return value

    def rank_many(
        self, hands: memoryview, width: int, values: array[int], vector: bool = True
    ) -> int:
        rows = min(len(values), hands.nbytes // width)
        with (
            ffi.from_buffer("uint8_t[]", hands) as source,
            ffi.from_buffer("uint16_t[]", values) as target,
        ):
            done: int = lib.pr_rank_many(self.pointer, source, width, rows, target, vector)
        return done


STANDARD_TABLES = Tables()


class Kernel:
    """The loops behind one question of odds. Each call releases the GIL and shares no state."""

    can_sweep = True
    longest_matchup = 1e8  # nanoseconds; Ctrl-C must wait for it

    def __init__(
        self, tables: Tables, board: int, stub: int, ranges: Sequence[Mapping[int, float]]
    ) -> None:
        combos, weights = array("H"), array("d")
        for held in ranges:
            combos.fromlist(list(held))
            weights.fromlist(list(held.values()))
        first = list(accumulate(map(len, ranges), initial=0))
        # The struct only points at these, so they are kept here.
        self._memory = ffi.from_buffer("uint16_t[]", combos), ffi.from_buffer("double[]", weights)
        self._tables = tables
        fields = (tables.pointer, board, stub, len(ranges), first, *self._memory)
        self._spot = ffi.new("pr_spot *", fields)
        self._outcomes = 7463 if len(ranges) == 1 else 1 << len(ranges)
        #: Roughly how much longer than usual an exact count takes.
        self.slowness = 100 if lib.pr_flush_can_hurt(tables.pointer) else 1

    def _count(self, function: Callable[..., int], *args: int) -> list[float]:
        tally = ffi.new("double[]", self._outcomes)
        if not function(self._spot, *args, tally):
            raise MemoryError
        return list(ffi.unpack(tally, self._outcomes))

    def count_matchups(self, run_limit: int, start: int, stop: int) -> list[float]:
        return self._count(lib.pr_count_matchups, run_limit, start, stop)

    def sweep_boards(self) -> list[float]:
        return self._count(lib.pr_sweep_boards)

    def sample(
        self, seed: int, start: int, stop: int, patience: int, in_turn: bool
    ) -> tuple[int, int, list[float]]:
        """Trials played, deals that failed, and the tally followed by the tally of squares."""
        size = self._outcomes
        tally, left = ffi.new("double[]", 2 * size), ffi.new("uint64_t *", patience)
        squares = tally + size if in_turn else ffi.NULL
        played = lib.pr_sample(self._spot, seed, start, stop, left, tally, squares)
        sums = ffi.unpack(tally, 2 * size) if in_turn else ffi.unpack(tally, size) * 2
        return played, patience - left[0], sums
