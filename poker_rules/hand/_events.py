"""What happened, as frozen values.

A hand logs each event as a bare tuple, ``(class, *fields)``, and builds these only when asked.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeAlias, final

from .._util import printable
from ..cards import Card, HandRank
from ..cards._internal import spell
from ..rules import Street
from ..rules._internal import HandError
from ._action import Action, ActionKind
from ._plain import plain_fields

Entry: TypeAlias = tuple[Any, ...]
Names: TypeAlias = Sequence[str | None] | Mapping[int, str] | None
PostKind: TypeAlias = Literal[
    "ante", "big_blind_ante", "small_blind", "big_blind", "straddle", "live_blind", "dead_blind"
]


def name_of(seat: int, names: Names) -> str:
    if isinstance(names, str) or not isinstance(names, Sequence | Mapping | None):
        message = f"names must be a list or a mapping by seat, not a {type(names).__name__}"
        raise HandError(HandError.Code.WRONG_TYPE, message)
    try:
        name = None if names is None else names[seat]
    except LookupError:
        name = None
    return f"Seat {seat}" if name is None else printable(str(name))


def pot_name(index: int) -> str:
    return f"side pot {index}" if index else "the main pot"


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. Later releases may add kinds, so skip those that you do not know."""

    #: Its place in the hand, from 1; at a table, its place in the table's life.
    number: int

    def seen_by(self, seat: int | None) -> Self:
        """This event without what that seat may not know; ``None`` is a spectator."""
        return self

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON, with the class's name in snake case under ``"type"``."""
        kind = re.sub("(?<=.)(?=[A-Z])", "_", type(self).__name__).lower()
        return {"type": kind, **plain_fields(self)}

    def describe(self, names: Names = None) -> str:
        """One line of plain English. ``names`` gives the players' names by seat."""
        return repr(self)

    def __str__(self) -> str:
        return self.describe()


@final
@dataclass(frozen=True, slots=True)
class HandStarted(Event):
    """A hand began, with these stacks by seat."""

    button: int
    stacks: tuple[int, ...]

    def describe(self, names: Names = None) -> str:
        if not self.stacks[self.button]:
            return f"The button is dead, on seat {self.button}"
        return f"{name_of(self.button, names)} has the button"


@final
@dataclass(frozen=True, slots=True)
class Posted(Event):
    """A player put in a forced bet, or as much of it as he had."""

    seat: int
    kind: PostKind
    amount: int
    all_in: bool

    def describe(self, names: Names = None) -> str:
        what = self.kind.replace("_", " ")
        return f"{name_of(self.seat, names)} posts {what} {self.amount}{_all_in(self.all_in)}"


@final
@dataclass(frozen=True, slots=True, repr=False)
class HoleCardsDealt(Event):
    """A player was dealt in. ``cards`` is empty for others, and is kept out of the ``repr``."""

    seat: int
    cards: tuple[Card, ...]

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, cards=())

    def describe(self, names: Names = None) -> str:
        return f"{name_of(self.seat, names)} is dealt in"

    def __repr__(self) -> str:
        return f"HoleCardsDealt(number={self.number}, seat={self.seat})"


@final
@dataclass(frozen=True, slots=True)
class Acted(Event):
    """A player folded, checked, called, bet or raised, adding ``chips``.

    An ``Action.all_in()`` appears as the call, bet or raise that it amounted to.
    """

    seat: int
    action: Action
    chips: int
    all_in: bool
    street: Street

    def describe(self, names: Names = None) -> str:
        kind, to = self.action.kind, self.action.amount
        sizes = {ActionKind.CALL: f" {self.chips}", ActionKind.BET: f" {to}"}
        size = f" to {to}" if kind is ActionKind.RAISE else sizes.get(kind, "")
        return f"{name_of(self.seat, names)} {kind}s{size}{_all_in(self.all_in)}"


@final
@dataclass(frozen=True, slots=True)
class Forfeited(Event):
    """A player's hand was folded without waiting for his turn."""

    seat: int

    def describe(self, names: Names = None) -> str:
        return f"{name_of(self.seat, names)} is folded"


@final
@dataclass(frozen=True, slots=True)
class BetReturned(Event):
    """The part of a wager that nobody called went back."""

    seat: int
    amount: int

    def describe(self, names: Names = None) -> str:
        return f"{name_of(self.seat, names)} takes back {self.amount}, uncalled"


@final
@dataclass(frozen=True, slots=True)
class BoardDealt(Event):
    """A street's new cards were dealt to one board, counted from 0."""

    street: Street
    cards: tuple[Card, ...]
    board: int

    def describe(self, names: Names = None) -> str:
        which = f" of board {self.board + 1}" if self.board else ""
        return f"{self.street.capitalize()}{which}: {spell(self.cards)}"


@final
@dataclass(frozen=True, slots=True)
class RunsChosen(Event):
    """A player agreed to run the board up to so many times."""

    seat: int
    runs: int

    def describe(self, names: Names = None) -> str:
        times = ("once", "twice", "three times")[self.runs - 1]
        return f"{name_of(self.seat, names)} agrees to run it {times}"


@final
@dataclass(frozen=True, slots=True)
class Shown(Event):
    """A player turned cards up."""

    seat: int
    cards: tuple[Card, ...]

    def describe(self, names: Names = None) -> str:
        return f"{name_of(self.seat, names)} shows {spell(self.cards)}"


@final
@dataclass(frozen=True, slots=True)
class Mucked(Event):
    """A player gave up his hand at the showdown, unseen."""

    seat: int

    def describe(self, names: Names = None) -> str:
        return f"{name_of(self.seat, names)} mucks"


@final
@dataclass(frozen=True, slots=True)
class RakeTaken(Event):
    """Chips were raked from a pot; pot 0 is the main one."""

    pot: int
    amount: int

    def describe(self, names: Names = None) -> str:
        return f"The rake takes {self.amount} from {pot_name(self.pot)}"


@final
@dataclass(frozen=True, slots=True)
class PotAwarded(Event):
    """A player won chips from one pot on one board. ``rank`` is ``None`` if he won unseen."""

    pot: int
    board: int
    seat: int
    amount: int
    rank: HandRank | None

    def describe(self, names: Names = None) -> str:
        where = pot_name(self.pot) + (f" on board {self.board + 1}" if self.board else "")
        hand = "" if self.rank is None else f": {self.rank}"
        return f"{name_of(self.seat, names)} wins {self.amount} from {where}{hand}"


@final
@dataclass(frozen=True, slots=True)
class BonusPaid(Event):
    """One player paid another. ``bonus`` is the name of the plug-in's class."""

    payer: int
    payee: int
    amount: int
    bonus: str

    def describe(self, names: Names = None) -> str:
        payer, payee = name_of(self.payer, names), name_of(self.payee, names)
        return f"{payer} pays {payee} a bonus of {self.amount} ({printable(self.bonus)})"


@final
@dataclass(frozen=True, slots=True)
class HandEnded(Event):
    """The hand is over, with these stacks and net results by seat."""

    stacks: tuple[int, ...]
    payoffs: tuple[int, ...]

    def describe(self, names: Names = None) -> str:
        return "The hand is over"


def _all_in(all_in: bool) -> str:
    return " and is all-in" if all_in else ""
