"""What happened, as frozen values."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cache
from importlib import import_module
from typing import Any, Literal, Self, TypeAlias, cast, final

from .. import wire
from .._util import frozen, printable, quoted
from ..cards import Card, HandRank, Ranking
from ..cards._internal import STANDARD, spell
from ..rules import Street
from ..rules._internal import HandError
from ._action import Action, ActionKind
from ._rendering._data import from_plain_fields, plain_fields

Names: TypeAlias = Sequence[str | None] | Mapping[int, str] | None
PostKind: TypeAlias = Literal[
    "ante",
    "big_blind_ante",
    "small_blind",
    "big_blind",
    "straddle",
    "live_blind",
    "dead_blind",
    "button_ante",
    "third_blind",
]
Half: TypeAlias = Literal["high", "low"]

#: The forced bets that count toward a call.
LIVE_POSTS = frozenset(["small_blind", "big_blind", "third_blind", "straddle", "live_blind"])

#: Every class of event, by its ``"type"``.
_KINDS: dict[str, type[Event]] = {}


def name_of(seat: int, names: Names) -> str:
    if isinstance(names, str) or not isinstance(names, Sequence | Mapping | None):
        message = f"names must be a list or a mapping by seat, not a {type(names).__name__}"
        raise HandError(HandError.Code.WRONG_TYPE, message)
    try:
        name = None if names is None else names[seat]
    except LookupError:
        name = None
    return f"Seat {seat}" if name is None else printable(str(name))


@cache
def _snake_case(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


def pot_name(index: int) -> str:
    return f"side pot {index}" if index else "the main pot"


@frozen()
class Event:
    """Something that happened. Later releases may add kinds, so skip those that you do not know."""

    #: Its place in the hand, from 1; at a table, its place in the table's life.
    number: int

    def __init_subclass__(cls) -> None:
        # A dataclass with slots is made twice. A user's class never displaces one of ours.
        name = _snake_case(cls.__name__)
        if _KINDS.get(name, cls).__module__ == cls.__module__:
            _KINDS[name] = cls

    def seen_by(self, seat: int | None) -> Self:
        """This event without what that seat may not know; ``None`` is a spectator."""
        return self

    def to_dict(self) -> wire.EventDict:
        """The fields, ready for JSON, with the class's name in snake case under ``"type"``."""
        data = {"type": _snake_case(type(self).__name__), **plain_fields(self)}
        return cast("wire.EventDict", data)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, ranking: Ranking = STANDARD) -> Self:
        """Read the form that :meth:`to_dict` gives, as an event of whichever class it names.

        :param ranking: the game's, if the event holds a rank and it is not the usual or short deck.
        """
        name = data.get("type") if isinstance(data, Mapping) else None
        if isinstance(name, str) and name not in _KINDS:
            # The events of tables and tournaments are not known until their classes are loaded.
            _ = import_module("poker_rules.table").Eliminated
        kind = _KINDS.get(name) if isinstance(name, str) else None
        if kind is None or not issubclass(kind, cls):
            message = f"{quoted(data)} has the type {quoted(name)}, which is no {cls.__name__}"
            raise HandError(HandError.Code.WRONG_TYPE, message)
        return from_plain_fields(kind, data, ranking)

    def describe(self, names: Names = None) -> str:
        """One line of plain English. ``names`` gives the players' names by seat."""
        return repr(self)

    def __str__(self) -> str:
        return self.describe()


@final
@frozen()
class HandStarted(Event):
    """A hand began, with these stacks by seat."""

    button: int
    stacks: tuple[int, ...]

    def describe(self, names: Names = None) -> str:
        if not any(self.stacks[self.button : self.button + 1]):
            return f"The button is dead, on seat {self.button}"
        return f"{name_of(self.button, names)} has the button"


@final
@frozen()
class Posted(Event):
    """A player put in a forced bet, or as much of it as they had."""

    seat: int
    kind: PostKind
    amount: int
    all_in: bool

    @property
    def is_live(self) -> bool:
        """Whether it counts toward the player's call."""
        return self.kind in LIVE_POSTS

    def describe(self, names: Names = None) -> str:
        what = self.kind.replace("_", " ")
        return f"{name_of(self.seat, names)} posts {what} {self.amount}{_all_in(self.all_in)}"


@final
@frozen()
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
@frozen()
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
@frozen()
class Forfeited(Event):
    """A player's hand was folded without waiting for their turn."""

    seat: int

    def describe(self, names: Names = None) -> str:
        return f"{name_of(self.seat, names)} is folded"


@final
@frozen()
class BetReturned(Event):
    """The part of a wager that nobody called went back."""

    seat: int
    amount: int

    def describe(self, names: Names = None) -> str:
        return f"{name_of(self.seat, names)} takes back {self.amount}, uncalled"


@final
@frozen()
class BoardDealt(Event):
    """A street's new cards were dealt to one board, counted from 0."""

    street: Street
    cards: tuple[Card, ...]
    board: int

    def describe(self, names: Names = None) -> str:
        which = f" of board {self.board + 1}" if self.board else ""
        return f"{self.street.capitalize()}{which}: {spell(self.cards)}"


@final
@frozen()
class RunsChosen(Event):
    """A player agreed to run the board up to so many times."""

    seat: int
    runs: int

    def describe(self, names: Names = None) -> str:
        times = {1: "once", 2: "twice", 3: "three times"}.get(self.runs, f"{self.runs} times")
        return f"{name_of(self.seat, names)} agrees to run it {times}"


@final
@frozen()
class Shown(Event):
    """A player turned cards up."""

    seat: int
    cards: tuple[Card, ...]

    def describe(self, names: Names = None) -> str:
        return f"{name_of(self.seat, names)} shows {spell(self.cards)}"


@final
@frozen()
class Mucked(Event):
    """A player gave up their hand at the showdown, unseen."""

    seat: int

    def describe(self, names: Names = None) -> str:
        return f"{name_of(self.seat, names)} mucks"


@final
@frozen()
class RakeTaken(Event):
    """Chips were raked from a pot; pot 0 is the main one."""

    pot: int
    amount: int

    def describe(self, names: Names = None) -> str:
        return f"The rake takes {self.amount} from {pot_name(self.pot)}"


@final
@frozen()
class PotAwarded(Event):
    """A player won chips from one pot on one board. ``rank`` is ``None`` if they won unseen."""

    pot: int
    board: int
    seat: int
    amount: int
    rank: HandRank | None
    #: ``"high"`` or ``"low"`` where the pot was halved between the two.
    half: Half | None = field(default=None, repr=False)

    def describe(self, names: Names = None) -> str:
        where = f"the {self.half} half of " if self.half else ""
        where += pot_name(self.pot) + (f" on board {self.board + 1}" if self.board else "")
        hand = "" if self.rank is None else f": {self.rank}"
        return f"{name_of(self.seat, names)} wins {self.amount} from {where}{hand}"


@final
@frozen()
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
@frozen()
class Discarded(Event):
    """A player threw cards away. ``cards`` is empty for others, and is kept out of the ``repr``."""

    seat: int
    cards: tuple[Card, ...]

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, cards=())

    def describe(self, names: Names = None) -> str:
        return f"{name_of(self.seat, names)} discards"

    def __repr__(self) -> str:
        return f"Discarded(number={self.number}, seat={self.seat})"


@final
@frozen()
class Splashed(Event):
    """One of the house's accounts put chips into the main pot."""

    account: str
    amount: int

    def describe(self, names: Names = None) -> str:
        return f"{self.amount} goes into the pot from {_party(self.account, names)}"


@final
@frozen()
class DropTaken(Event):
    """Chips went from a pot to one of the house's accounts."""

    pot: int
    account: str
    amount: int

    def describe(self, names: Names = None) -> str:
        return f"{self.amount} goes from {pot_name(self.pot)} to {_party(self.account, names)}"


@final
@frozen()
class AccountPaid(Event):
    """A bonus was paid from or to one of the house's accounts. A number is a seat."""

    payer: int | str
    payee: int | str
    amount: int
    bonus: str

    def describe(self, names: Names = None) -> str:
        payer, payee = _party(self.payer, names), _party(self.payee, names)
        return f"{self.amount} goes from {payer} to {payee} ({printable(self.bonus)})"


@final
@frozen()
class Chopped(Event):
    """The blinds agreed to take their chips back."""

    def describe(self, names: Names = None) -> str:
        return "The blinds chop"


@final
@frozen()
class RabbitHunted(Event):
    """After the hand, the cards that one board would have had were turned up."""

    cards: tuple[Card, ...]
    board: int

    def describe(self, names: Names = None) -> str:
        which = f"Board {self.board + 1}" if self.board else "The board"
        return f"{which} would have had {spell(self.cards)}"


@final
@frozen()
class HandEnded(Event):
    """The hand is over, with these stacks and net results by seat."""

    stacks: tuple[int, ...]
    payoffs: tuple[int, ...]

    def describe(self, names: Names = None) -> str:
        return "The hand is over"


def _all_in(all_in: bool) -> str:
    return " and is all-in" if all_in else ""


def _party(party: int | str, names: Names) -> str:
    return name_of(party, names) if isinstance(party, int) else f"the {printable(party)} account"
