"""What happens at a table around the hands. These events hold no secret."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any, Self, final

from .._util import frozen, printable
from ..cards import Card
from ..hand import Event
from ..hand._internal import Names, name_of
from ..rules import Rules
from ..rules._internal import STAKES, limit_name


class DealtIn(tuple[str | None, ...]):
    """A hand's players by seat, as the table gives them out.

    They are for that hand's events. The table's own may be of someone who has taken a seat since.
    """

    __slots__ = ()


def called(name: str, seat: int | None, names: Names | Mapping[str, str]) -> str:
    """What the caller calls this player, by their own name or by their seat."""
    given: Any = names
    if isinstance(given, Mapping) and name in given:
        return str(given[name])
    if seat is None or isinstance(given, DealtIn):
        return name
    by_seat = name_of(seat, given)
    return name if by_seat == name_of(seat, None) else by_seat


class TableEvent(Event):
    """An event of the table and not of a hand. It names its players itself."""

    # A kind that adds no field is a plain subclass: each dataclass slows the import.
    __slots__ = ()

    def describe(self, names: Names | Mapping[str, str] = None) -> str:
        """One line of plain English. ``names`` gives others to use, by seat or by name."""
        return printable((self if names is None else self._renamed(names))._words())

    def _renamed(self, names: Names | Mapping[str, str]) -> Self:
        return self

    def _words(self) -> str:
        return repr(self)


@frozen()
class OfPlayer(TableEvent):
    #: The player.
    name: str
    #: Their seat.
    seat: int

    def _renamed(self, names: Names | Mapping[str, str]) -> Self:
        return replace(self, name=called(self.name, self.seat, names))


@frozen()
class OfChips(OfPlayer):
    #: How many chips.
    chips: int


@final
class SatDown(OfChips):
    """A player took a seat with these chips."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} sits down in seat {self.seat} with {self.chips}"


@final
class ChipsAdded(OfChips):
    """A player bought these chips. If they are in a hand, these join their stack when it ends."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} adds {self.chips}"


@final
@frozen()
class StackCorrected(OfChips):
    """The host set a player's stack to these chips."""

    #: What that added to it, or below zero, took from it.
    change: int

    def _words(self) -> str:
        return f"The stack of {self.name} is corrected by {self.change:+} to {self.chips}"


@final
class Leaving(OfPlayer):
    """A player in the hand has gone. Their seat and chips stay until it ends."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} is leaving"


@final
class Left(OfChips):
    """A player gave up their seat, with these chips."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} leaves with {self.chips}"


@final
class SatOut(OfPlayer):
    """A player sits out from the next hand."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} sits out"


@final
class OutAtBigBlind(OfPlayer):
    """A player will sit out when the big blind reaches them."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} will sit out at the big blind"


@final
class SatIn(OfPlayer):
    """A player is back from the next hand, or has changed their mind about posting."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} sits in"


@final
class Moved(OfPlayer):
    """A player moved to this seat."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} moves to seat {self.seat}"


@final
class StraddleOffered(OfChips):
    """A player will straddle the next hand for these chips if they may; 0 withdraws the offer."""

    __slots__ = ()

    def _words(self) -> str:
        if not self.chips:
            return f"{self.name} will not straddle"
        return f"{self.name} offers to straddle for {self.chips}"


@final
class StraddleLapsed(OfChips):
    """The hand about to be dealt could not take up a player's offer to straddle."""

    __slots__ = ()

    def _words(self) -> str:
        return f"The offer of {self.name} to straddle for {self.chips} lapses"


@final
class ChopOffered(OfPlayer):
    """One blind offered the other to take their chips back."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} offers to chop the blinds"


@final
@frozen()
class RunsAnswered(OfPlayer):
    """A player answered out of turn how often to run the board. The hand tells it again in turn."""

    #: The most runs that they agree to.
    runs: int

    def _words(self) -> str:
        return f"{self.name} asks for {self.runs} run{'s' * (self.runs > 1)}"


@final
class TimedOut(OfPlayer):
    """A player ran out of time. Their default action follows."""

    __slots__ = ()

    def _words(self) -> str:
        return f"{self.name} is out of time"


@final
@frozen()
class Paid(TableEvent):
    """A table rule moved chips between players, or to or from one of the house's accounts."""

    #: The player or the account that paid.
    payer: str
    #: The payer's seat; ``None`` for an account.
    payer_seat: int | None
    #: The player or the account that collected.
    payee: str
    #: The payee's seat; ``None`` for an account.
    payee_seat: int | None
    #: How many chips.
    amount: int
    #: The name of the rule's class.
    rule: str

    def _renamed(self, names: Names | Mapping[str, str]) -> Self:
        parties = (self.payer, self.payer_seat), (self.payee, self.payee_seat)
        payer, payee = (
            name if seat is None else called(name, seat, names) for name, seat in parties
        )
        return replace(self, payer=payer, payee=payee)

    def _words(self) -> str:
        payer = f"The {self.payer} account" if self.payer_seat is None else self.payer
        payee = f"the {self.payee} account" if self.payee_seat is None else self.payee
        return f"{payer} pays {self.amount} to {payee} ({self.rule})"


@final
@frozen()
class DrewForButton(OfPlayer):
    """A player drew a card for the first button."""

    #: The card, which goes back before the deal.
    card: Card

    def _words(self) -> str:
        return f"{self.name} draws {self.card} for the button"


@final
@frozen()
class NewHand(TableEvent):
    """A hand is about to be dealt. Its events speak of seats, and these are their names."""

    #: Which hand of the game it is, from 1. A voided hand's number is used again.
    hand_number: int
    #: Who is dealt in, by seat.
    names: tuple[str | None, ...]

    def _words(self) -> str:
        return f"Hand {self.hand_number}"


@final
class HandVoided(TableEvent):
    """A misdeal was called, and every chip went back."""

    __slots__ = ()

    def _words(self) -> str:
        return "The hand is void"


@final
@frozen()
class RulesChanged(TableEvent):
    """The rules were replaced, from the next hand. A save of format 1 has none of the fields."""

    #: The new small blind.
    small_blind: int = 0
    #: The new big blind.
    big_blind: int = 0
    #: The new ante from each player.
    ante: int = 0
    #: The new ante from the big blind.
    big_blind_ante: int = 0
    #: The new ante from the button.
    button_ante: int = 0
    #: The new blind from the button.
    third_blind: int = 0
    #: The new limit, as in :attr:`TableView.limit`.
    limit: str = ""
    #: The new game, as in :attr:`TableView.game`.
    game: str = ""
    #: All that differs from the old rules, as ``Rules.describe`` words it.
    changes: str = ""

    def _words(self) -> str:
        return "The rules change from the next hand"


def stakes_of(rules: Rules) -> dict[str, int]:
    return {name: getattr(rules, name) for name in STAKES}


def content_of(new: Rules, old: Rules) -> dict[str, Any]:
    """The fields of a :class:`RulesChanged`."""
    named = {"limit": limit_name(new.limit), "game": new.variant.name}
    return {**stakes_of(new), **named, "changes": new.describe(compared_to=old)}


@final
@frozen()
class GameEnded(TableEvent):
    """The game is over."""

    #: Who is in first place. A cash game can end in a tie.
    winners: tuple[str, ...]
    #: Their seats.
    seats: tuple[int, ...] = field(default=(), compare=False)

    def _renamed(self, names: Names | Mapping[str, str]) -> Self:
        seats = dict(zip(self.winners, self.seats, strict=False))
        return replace(self, winners=tuple(called(e, seats.get(e), names) for e in self.winners))

    def _words(self) -> str:
        return f"The game is over, won by {' and '.join(self.winners) or 'nobody'}"
