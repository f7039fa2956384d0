"""House options, in small frozen groups. ``Rules`` checks them, so that it can report them all."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, field
from itertools import accumulate
from typing import Literal, final

from .._util import frozen
from ._fields import PAID, PAID_OR_ZERO, THRESHOLD, within
from ._variant import Variant


@final
@frozen(kw_only=True)
class Betting:
    """The points of betting on which rooms differ."""

    #: Whether a player may fold when they could check.
    free_fold: bool = True
    #: Whether a raise that nobody can call is accepted, and its excess returned.
    uncallable_raise: bool = False
    #: Whether an absent player's hand is dead even when a forced bet put them all-in.
    absent_all_in_folds: bool = False
    #: Whether the blinds may agree to take their chips back when everyone else has folded.
    chop: bool = False


@final
@frozen(kw_only=True)
class Showdown:
    """How hands are shown and tied pots are split."""

    #: Whether all hands are turned up once a player is all-in and the betting is over.
    all_in_face_up: bool = True
    #: Who gets the chips that do not divide: ``"one_each"`` to the tied winners from the button's
    #: left, ``"all_to_first"`` of them, or one each with the ``"button_first"``.
    odd_chips: Literal["one_each", "all_to_first", "button_first"] = "one_each"
    #: Whether the rest of the board may be seen after a hand that ended early.
    rabbit_hunt: bool = False


class _Unstated(int):
    """A default that can be told from the same number stated, in a copy or a pickle too."""

    def __reduce__(self) -> str:
        return "UNSTATED_SEATS"


UNSTATED_SEATS = _Unstated(10)


@final
@frozen(kw_only=True)
class Seating:
    """What a table does between hands."""

    #: A ``"moving"`` button goes to the next player. Under the ``"dead"`` button the big blind
    #: does, and the button and small blind follow it even onto empty seats (TDA 2024 rule 32).
    button: Literal["moving", "dead"] = "moving"
    #: Whether a newcomer, or a player who missed the blinds, comes in ``"free"``, may ``"post"``
    #: instead of waiting for the big blind, or must ``"wait"``.
    entry: Literal["free", "post", "wait"] = "free"
    #: Whether a player who owes blinds may come in on the button's left by posting both, the small
    #: one dead, and have the button next hand (WSOP 2026 live-action rule 158).
    buy_button: bool = False
    #: Which stack ranks players who bust on one hand: the one held at its ``"start"``, or
    #: ``"after_ante"``, less the big-blind ante.
    bust_order: Literal["start", "after_ante"] = "start"
    #: The most players dealt in. Left unstated, it is ten or as many as the deck serves.
    max_players: int = field(default=UNSTATED_SEATS, metadata=within(2, 10))
    #: The least that a player may sit down with.
    min_buy_in: int | None = field(default=None, metadata=THRESHOLD)
    #: The most that a player may sit down with, or top up to.
    max_buy_in: int | None = field(default=None, metadata=THRESHOLD)


@final
@frozen(kw_only=True)
class Straddle:
    """A live blind posted before the deal. It sets the price of entry and acts last."""

    #: Who may post the first: ``"under_the_gun"``, the ``"button"``, ``"either"`` of them, any
    #: seat but the blinds (``"mississippi"``), or ``"any"`` seat at all.
    position: Literal["under_the_gun", "button", "either", "mississippi", "any"] = "under_the_gun"
    #: Whether that seat must straddle whenever it has the chips.
    compulsory: bool = False
    #: The size of the first, which each re-straddle doubles; ``None`` lets the player choose.
    big_blinds: int | None = field(default=2, metadata=within(2))
    #: How many more may follow the first, from any other seat; ``None`` for any number.
    restraddles: int | None = field(default=0, metadata=within(0))
    #: Whether the smallest raise is to ``"double"`` the straddle, or by one ``"big_blind"``.
    min_raise: Literal["double", "big_blind"] = "double"

    def size(self, big_blind: int, after: int = 0) -> int:
        """The usual size of the first straddle, or of a re-straddle ``after`` one of that size."""
        return 2 * after or big_blind * (self.big_blinds or 2)


@final
@frozen()
class BombPot:
    """A hand with equal antes and no blinds, in which the betting starts on the flop."""

    #: What each player puts in, in place of every other forced bet.
    ante: int = field(metadata=PAID)
    _: KW_ONLY
    #: One board, or two that each win half of every pot.
    boards: int = field(default=1, metadata=within(1, 2))
    #: A table makes every so many hands a bomb pot; with ``None``, only those that are called.
    every: int | None = None
    #: The game that is dealt in a bomb pot, if it is not the usual one.
    variant: Variant | None = None

    def is_due(self, number: int) -> bool:
        """Whether the hand with this number, counted from 1, is a bomb pot without being called."""
        return self.every is not None and number % self.every == 0


@final
@frozen()
class Rake:
    """Chips that leave the table: once a hand, after refunds, from the main pot first."""

    #: The share of the pots, from 0 to 1. It is read as the decimal written, so 0.05 is exact.
    rate: float
    _: KW_ONLY
    #: The most that is taken from one hand.
    cap: int | None = field(default=None, metadata=PAID)
    #: How it is rounded to the smallest chip; ``"nearest"`` takes a half up.
    rounding: Literal["down", "nearest", "up"] = "down"
    #: Whether a hand that ends before the flop goes unraked.
    no_flop_no_drop: bool = True
    #: Lower caps for short tables, as ``(players, cap)``: the cap with at most so many dealt in.
    short_caps: Sequence[tuple[int, int]] = field(default=(), metadata=PAID_OR_ZERO)
    #: The pot is rounded to whole steps of this size first: 1 for each full 10 is a rate of 0.1
    #: with a step of 10.
    step: int | None = field(default=None, metadata=THRESHOLD)

    def taken(self, pots: Sequence[int], chip: int, players: int) -> list[int]:
        """The rake from each pot of a hand that is raked, main pot first.

        It is reckoned on the running total, so that it is rounded and capped once a hand.

        >>> Rake(0.1, cap=6).taken([45, 80], chip=1, players=6)
        [4, 2]
        """
        cap = next((cap for most, cap in sorted(self.short_caps) if players <= most), self.cap)
        taken: list[int] = []
        due = 0
        for amount, total in zip(pots, accumulate(pots), strict=True):
            due = self._due_on(total, chip)
            due = due if cap is None else min(due, cap)
            taken.append(min(due - sum(taken), amount))
        # Rounding can ask more of the last pot than it holds; the others make that up.
        for index, amount in enumerate(pots):
            taken[index] = min(taken[index] + due - sum(taken), amount)
        return taken

    def _due_on(self, total: int, chip: int) -> int:
        if self.step:
            return _divided(total, self.step, self.rounding) * per_step(self, chip)
        return _share(total, self.rate, chip, self.rounding)


def per_step(rake: Rake, chip: int) -> int:
    """What each step of the pot pays under a stepped rake."""
    return _share(rake.step or 0, rake.rate, chip, "nearest")


def _share(total: int, rate: float, chip: int, rounding: str) -> int:
    from decimal import Decimal  # costs milliseconds to import

    top, bottom = Decimal(repr(rate)).as_integer_ratio()
    return _divided(total * top, bottom * chip, rounding) * chip


def _divided(top: int, bottom: int, rounding: str) -> int:
    return (top + {"down": 0, "nearest": bottom // 2, "up": bottom - 1}[rounding]) // bottom
