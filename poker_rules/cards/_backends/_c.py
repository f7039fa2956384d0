"""The C back end. ``csrc/api.h`` documents the calls, and ``csrc/direct`` the direct entries."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from functools import update_wrapper
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from typing import Any, TypeVar

from .._card import CARDS, Card
from .._compiled import __file__ as _library
from .._compiled import ffi, lib
from .._rankings import STANDARD
from ._ranked_hands import RankedHands

__all__ = ["Tables", "draw_cards", "ffi", "lib", "standard_example", "with_direct_entry"]

Function = TypeVar("Function", bound=Callable[..., object])

lib.pr_init()


def _load_direct_entries() -> Any:
    """They are a second module in cffi's library, since they share its tables (see PEP 489)."""
    loader = ExtensionFileLoader(f"{__package__}._direct", _library)
    module = loader.create_module(ModuleSpec(loader.name, loader, origin=loader.path))
    loader.exec_module(module)
    return module


_direct = _load_direct_entries()
draw_cards: Callable[[tuple[Any, ...], int, bytes], list[Any] | None] = _direct.draw


def standard_example(value: int) -> bytes:
    """Five cards that have this value in the standard ranking."""
    return bytes(lib.pr_standard_example(value)[0:5])


def with_direct_entry(evaluate: Function, ranks: Sequence[object]) -> Function:
    """A stand-in for ``evaluate`` that answers the usual calls in C, and passes on the rest."""
    entry: Function = _direct.evaluate_entry(evaluate, CARDS, ranks, STANDARD)
    update_wrapper(entry, evaluate)
    return entry


class Tables:
    """One ranking, ready to look up: by default the standard one."""

    high: Callable[[tuple[Card, ...], tuple[Card, ...], int | None], int]
    low: Callable[[tuple[Card, ...], tuple[Card, ...], int | None, int], int]

    def __init__(self, ranked: RankedHands | None = None) -> None:
        #: The ``pr_ranking`` that calls into C take.
        self.pointer = lib.pr_standard() if ranked is None else _compile(ranked)
        address = int(ffi.cast("uintptr_t", self.pointer))
        self.high, self.low = _direct.high_and_low(address, self.pointer, CARDS)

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


def _compile(ranked: RankedHands) -> Any:
    memory = ffi.new("uint64_t[]", lib.pr_ranking_size() // 8 + 1)
    # A cast owns nothing, so a destructor holds the memory for as long as the pointer lives.
    pointer = ffi.gc(ffi.cast("pr_ranking *", memory), lambda _: memory)
    deck = sum(1 << card for card in ranked.deck)
    lib.pr_compile(pointer, deck, b"".join(ranked.hands), ranked.values, len(ranked.hands))
    return pointer
