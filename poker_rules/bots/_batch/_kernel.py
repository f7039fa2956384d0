"""A batch played in C. ``csrc/hands/api.h`` documents the calls."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from typing import Any, Literal

from ...cards import BACKEND
from ...cards._internal import ffi, lib
from ...hand import Hand
from ...rules import FixedLimit, NoLimit, PotLimit, Rules
from ...rules._internal import deck_of, evaluator_of
from ._actions import CHECK_OR_CALL, FOLD, play, played_in_slot
from ._buffers import Buffers
from ._deals import Deal, Game

#: The most chips at a batch's table. The largest pot-limit raise then still fits in 64 bits.
MOST_CHIPS = 10**18

_STAKES = "small_blind", "big_blind", "ante", "big_blind_ante"
#: The options that the kernel plays, and those that change nothing in a batch. Every other must be
#: at its default, so that an option added later goes to ``Hand`` until it is named here.
_KNOWN_RULES = *_STAKES, "ante_first", "min_bet", "ranking", "max_runs", "seating"
_KNOWN_GROUPS = {
    "betting": ("free_fold", "absent_all_in_folds"),
    "showdown": ("all_in_face_up", "rabbit_hunt"),
}
_KNOWN_LIMITS: dict[type, tuple[str, ...]] = {
    NoLimit: (),
    PotLimit: (),
    FixedLimit: ("small_bet", "big_bet", "cap", "uncapped_heads_up"),
}


def kernel_plays(rules: Rules) -> bool:
    limit = _KNOWN_LIMITS.get(type(rules.limit))
    return (
        BACKEND == "c"
        and limit is not None
        and _sets_only(rules.limit, limit)
        and _sets_only(rules, (*_KNOWN_RULES, *_KNOWN_GROUPS, "limit"))
        and all(_sets_only(getattr(rules, name), known) for name, known in _KNOWN_GROUPS.items())
        and rules.big_blind > 0
        and max(_amounts(rules).values()) <= MOST_CHIPS
    )


def _sets_only(options: Any, known: Sequence[str]) -> bool:
    plain, others = type(options)(), (each.name for each in fields(options))
    return all(name in known or getattr(options, name) == getattr(plain, name) for name in others)


def _amounts(rules: Rules) -> dict[str, int]:
    amounts = {name: getattr(rules, name) for name in _STAKES} | {"min_bet": rules.smallest_bet}
    if isinstance(rules.limit, FixedLimit):
        amounts["small_bet"], amounts["big_bet"] = rules.limit.sizes(rules)
        amounts["cap"] = rules.limit.cap or 0
    return amounts


class Kernel:
    name: Literal["kernel"] = "kernel"

    def __init__(self, game: Game, buffers: Buffers, threads: int) -> None:
        size = self._size = len(buffers.flat["done"])
        self._rules, self._threads = game.rules, min(threads, size)
        # The struct only points at the ranking and its memory, so they are kept here.
        self._evaluator = evaluator_of(game.rules)
        self._slots = ffi.gc(
            ffi.new("pr_slot[]", size), lambda slots: lib.pr_batch_free(slots, size)
        )
        # Not the memoryviews: Python 3.11 crashes if it collects one in a cycle with its borrower.
        self._buffers = {
            name: ffi.from_buffer(field.type.item.cname + "[]", buffers.flat[name].obj)
            for name, field in ffi.typeof("pr_batch").fields
            if name in buffers.flat
        }
        row = size + 4  # rows that lie a power of two apart would evict each other from the cache
        self._recent = ffi.new("pr_move[]", lib.PR_RECENT * row)
        memory = {"slots": self._slots, "recent": self._recent, **self._buffers}
        self._batch = ffi.new("pr_batch *", {"size": size, "row": row, **memory})
        self.set_game(game)

    def set_game(self, game: Game) -> None:
        rules, deck = game.rules, list(map(int, deck_of(game.rules)))
        limits = {NoLimit: lib.PR_NO_LIMIT, PotLimit: lib.PR_POT_LIMIT}
        self._batch.game = {
            "ranking": self._evaluator.tables.pointer,
            "cards": len(deck),
            "deck": deck,
            "seats": len(game.stacks),
            "button": -1 if game.button is None else game.button,
            "stacks": [(each.start, each.step, len(each)) for each in game.stacks],
            "ante_first": rules.ante_first,
            "free_fold": rules.betting.free_fold,
            "limit": limits.get(type(rules.limit), lib.PR_FIXED_LIMIT),
            "uncapped_heads_up": getattr(rules.limit, "uncapped_heads_up", False),
            **_amounts(rules),
        }

    def deal(self, index: int, chance: int) -> None:
        lib.pr_batch_deal(self._batch, index, chance)

    def load(self, index: int, deal: Deal, actions: Sequence[int]) -> None:
        known = ffi.new("pr_deal *", (deal.chance, deal.button, deal.cards, deal.stacks))
        lib.pr_batch_load(self._batch, index, known, len(actions))
        for action in actions:
            self._play(index, index + 1, [action])

    def story(self, index: int) -> tuple[Deal, Sequence[int]]:
        """A slot's deal, and the actions since."""
        slot, seats = self._batch.slots[index], self._batch.game.seats
        cards, stacks = tuple(slot.deal.cards[0 : 2 * seats + 5]), tuple(slot.deal.stacks[0:seats])
        actions = list(self._actions(index)) if slot.moves else []
        return Deal(slot.deal.chance, slot.deal.button, cards, stacks), actions

    def _actions(self, index: int) -> Iterator[int]:
        """The log has the chips that each added, and a wager is the street's total."""
        slot = self._batch.slots[index]
        codes = {lib.PR_FOLD: FOLD, lib.PR_CHECK: CHECK_OR_CALL, lib.PR_CALL: CHECK_OR_CALL}
        totals = Counter({(0, slot.small_blind): self._rules.small_blind})
        totals[0, slot.big_blind] = self._rules.big_blind
        for number in range(slot.moves):
            move = lib.pr_batch_move(self._batch, index, number)
            totals[move.street, move.seat] += move.chips
            yield codes.get(move.kind, totals[move.street, move.seat])

    def hand(self, index: int) -> Hand:
        deal, actions = self.story(index)
        return play(deal.hand(self._rules), actions)

    def step(self, actions: array[int]) -> None:
        codes = ffi.from_buffer("int64_t[]", actions)
        if (bad := lib.pr_batch_check(self._batch, codes)) < self._size:
            played_in_slot(self.hand(bad), actions[bad], bad)  # the hand says what is wrong
            raise AssertionError(f"the kernel refuses {actions[bad]} in slot {bad}; Hand does not")
        self._in_threads(lambda first, stop: self._play(first, stop, codes + first))

    def observe(
        self, history: int, fractions: Sequence[float], merge: bool, observations: Any, actions: Any
    ) -> None:
        """Fill a row of both arrays for each slot."""
        sizes = ffi.new("double[]", fractions)
        encoding = ffi.new("pr_encoding *", (history, len(fractions), sizes, merge))
        arrays = ffi.from_buffer("float[]", observations), ffi.from_buffer("int64_t[]", actions)
        self._in_threads(lambda *span: lib.pr_batch_observe(self._batch, *span, encoding, *arrays))

    def _play(self, first: int, stop: int, codes: Any) -> None:
        if not lib.pr_batch_step(self._batch, first, stop, codes):
            raise MemoryError

    def _in_threads(self, work: Callable[[int, int], None]) -> None:
        """Share the slots out. No thread outlives the call, so a batch survives a fork."""
        if self._threads == 1:
            return work(0, self._size)
        cuts = [self._size * part // self._threads for part in range(self._threads + 1)]
        with ThreadPoolExecutor(self._threads - 1) as pool:
            others = pool.map(work, cuts[1:-1], cuts[2:])
            work(0, cuts[1])
            list(others)
        return None
